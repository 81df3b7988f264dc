package weir.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import weir.db.Database;
import weir.testing.TestDatabase;

class NamedParametersTest {
    private static final List<String> PIECES = List.of(
            "'", "\"", "\\", ":", ":bound", "::", "?", "??", "--", "/*", "*/", "$$", "<a>", "{x}", " ", "\n", "é", "E");

    @Test
    void onlyWhatIsOutsideQuotesIsBound() {
        Random random = new Random(7);
        try (TestDatabase server = TestDatabase.empty();
                Database database = Database.open(server.owner())) {
            for (int round = 0; round < 300; round++) {
                String text = random.ints(random.nextInt(1, 8), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining("", "x", ""));
                String sql = "SELECT " + Sql.literal(text) + "::text AS " + Sql.identifier(text)
                        + ", :bound::int + :bound AS twice, '{\"a\": 1}'::jsonb ?? 'a' AS has";

                Map<String, Object> row = database.read(transaction ->
                        transaction.query(sql).bind("bound", 21).mapToMap().one());

                assertThat(row.values()).as(sql).containsExactly(text, 42, true);
            }
        }
    }
}
