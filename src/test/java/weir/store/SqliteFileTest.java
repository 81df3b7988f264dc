package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.sql.Sql;

/** Migrations. The second format doubles the one number that the first holds. */
class SqliteFileTest {
    @TempDir
    Path folder;

    private SqliteFile open(String name, String... formats) {
        return new SqliteFile(
                folder.resolve(name),
                Stream.of(formats).map(format -> Sql.load(getClass(), format)).toList(),
                50_000_000);
    }

    private static int number(SqliteFile file) {
        return file.read(handle ->
                handle.createQuery("SELECT n FROM numbers").mapTo(Integer.class).one());
    }

    @BeforeEach
    void writeTheFirstFormat() {
        try (SqliteFile file = open("a.db", "one")) {
            assertThat(number(file)).isEqualTo(21);
        }
    }

    @Test
    void ofSeveralThatOpenItAtOnceOneMigratesIt() {
        List<Integer> read = IntStream.range(0, 8)
                .boxed()
                .gather(Gatherers.mapConcurrent(8, _ -> {
                    try (SqliteFile file = open("a.db", "one", "double")) {
                        return number(file);
                    }
                }))
                .toList();

        assertThat(read).containsOnly(42);
    }

    @Test
    void aMigrationThatFailsLeavesTheOldFormatWhole() {
        try (SqliteFile file = open("a.db", "one", "double", "one")) {
            assertThatThrownBy(() -> number(file)).hasMessageContaining("already exists");
        }
        try (SqliteFile file = open("a.db", "one")) {
            assertThat(number(file)).isEqualTo(21);
        }
    }

    @Test
    void aMigrationThatIsKilledIsDoneAgain() throws IOException {
        try (Handle killed = Jdbi.open("jdbc:sqlite:" + folder.resolve("a.db").toUri())) {
            killed.execute("PRAGMA cache_size = 1");
            killed.execute("BEGIN IMMEDIATE");
            killed.execute("UPDATE numbers SET n = 2 * n");
            killed.execute("PRAGMA user_version = 2");
            killed.execute("CREATE TABLE spilt AS SELECT zeroblob(1000000)");
            // The files as a kill would leave them.
            Files.copy(folder.resolve("a.db"), folder.resolve("b.db"));
            assertThat(Files.copy(folder.resolve("a.db-wal"), folder.resolve("b.db-wal")))
                    .isNotEmptyFile();
            killed.execute("ROLLBACK");
        }
        try (SqliteFile file = open("b.db", "one", "double")) {
            assertThat(number(file)).isEqualTo(42);
        }
    }

    @Test
    void oneThatHasItOpenStopsWhenANewerWeirMigratesIt() {
        try (SqliteFile older = open("a.db", "one");
                SqliteFile newer = open("a.db", "one", "double")) {
            number(older);
            number(newer);

            assertThatThrownBy(() -> number(older)).hasMessageContaining("newer Weir");
        }
    }
}
