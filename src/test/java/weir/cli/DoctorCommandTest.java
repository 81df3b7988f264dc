package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.db.libpq.Source;
import weir.testing.Cli;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;

class DoctorCommandTest {
    static final TestDatabase DATABASE = TestDatabase.empty().withParseJobs(10_000, 100, Index.NONE);
    static final Source READER = DATABASE.reader();

    @TempDir
    Path home;

    @AfterAll
    static void drop() {
        DATABASE.close();
    }

    @Test
    void printsFindingsThenWhatItCannotSeeThenWhatPassed() {
        Cli run = Cli.run(home, "doctor", TestDatabase.url(READER));

        assertThat(run.exitCode()).as(run.err()).isZero();
        assertThat(run.out())
                .containsSubsequence(
                        "WARNING  No index finds the queued jobs of public.parse_jobs",
                        "10,160",
                        "CREATE INDEX CONCURRENTLY ON public.parse_jobs",
                        "NOTICE",
                        "CANNOT SEE",
                        "What holds vacuum back",
                        "PASSED",
                        "Crash safety")
                .doesNotContain(READER.password());
        assertThat(DATABASE.count("SELECT count(*) FROM pg_indexes WHERE tablename = 'parse_jobs'"))
                .as("it builds nothing itself")
                .isOne();
    }

    @Test
    void givesScriptsNumbersAndAStatusForEachCheck() {
        JsonNode report =
                Cli.run(home, "doctor", TestDatabase.url(READER), "--json").json();

        JsonNode finding = about("claim_index", report.path("findings")).getFirst();
        assertThat(finding.path("severity").asString()).isEqualTo("warning");
        assertThat(finding.path("evidence").path("rows_estimated").longValue()).isEqualTo(10_160);
        assertThat(finding.path("evidence").path("size_bytes").longValue()).isGreaterThan(500_000);
        assertThat(finding.path("sql").asString()).startsWith("CREATE INDEX CONCURRENTLY");
        assertThat(about("locks", report.path("checks"))
                        .getFirst()
                        .path("status")
                        .asString())
                .isEqualTo("passed");
        assertThat(about("vacuum_horizon", report.path("checks"))
                        .getFirst()
                        .path("cannot_see")
                        .asString())
                .contains(READER.user());
    }

    @Test
    void aRoleThatMayNotReadTheQueueIsToldTheGrant() {
        Cli run = Cli.run(home, "doctor", TestDatabase.url(DATABASE.role()));

        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).contains("GRANT SELECT ON");
    }

    private static List<JsonNode> about(String check, JsonNode list) {
        return list.valueStream()
                .filter(node -> node.path("check").asString().equals(check))
                .toList();
    }
}
