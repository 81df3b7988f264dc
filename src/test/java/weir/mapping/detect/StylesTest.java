package weir.mapping.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import weir.db.Database;
import weir.mapping.QueueConnection;
import weir.model.Answers;
import weir.testing.TestDatabase;

class StylesTest {
    @TestFactory
    Stream<DynamicTest> readsEachStyle() throws IOException {
        TestDatabase owner = TestDatabase.empty();
        Database database = Database.open(owner.owner());
        try (InputStream file = StylesTest.class.getResourceAsStream("styles.sql")) {
            return Stream.of(new String(file.readAllBytes(), StandardCharsets.UTF_8).split("\n\n-- "))
                    .skip(1)
                    .map(style -> style.split(": |\n", 3))
                    .map(style -> DynamicTest.dynamicTest(style[0], () -> {
                        owner.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public; " + style[2]);
                        assertThat(facts(database)).as(style[0]).contains(style[1].split(" "));
                    }))
                    .onClose(database::close)
                    .onClose(owner::close);
        }
    }

    private static List<String> facts(Database database) {
        TableRanking survey = new TableRanking(database);
        RankedTable best = survey.ranking().getFirst();
        if (best.standing() != RankedTable.Standing.QUEUE) {
            return List.of(best.standing() == RankedTable.Standing.UNLIKELY ? "none" : "perhaps", best.why());
        }
        Proposal proposal = survey.examine(survey.choose(null).orElseThrow()).propose(Answers.NONE);
        List<String> facts = new ArrayList<>();
        proposal.columns().forEach((field, found) -> facts.add(fact(field.word(), "=" + found.value(), found)));
        proposal.settings().forEach((setting, found) -> facts.add(fact(setting.word(), "=" + found.value(), found)));
        proposal.meanings()
                .forEach(found ->
                        facts.add(fact(found.value(), ">" + found.state().word(), found.finding())));
        if (proposal.mapping() != null) {
            facts.add(QueueConnection.fit(database, proposal.mapping(), null).readOnly() == null ? "writes" : "reads");
        }
        return facts;
    }

    private static String fact(String name, String value, Guess<?> found) {
        return found.isUnsure() ? "?" + name : name + value;
    }
}
