package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.journal.JournalEntry;
import weir.action.preview.Preview;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.testing.Cli;
import weir.testing.Link;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** Both kinds of switch: a column in the row of each queue, and a row for each pause. */
class PauseTest {
    private static final String ROW_PER_PAUSE = """
            {"version": 1, "name": "rows", "delivery": "poll",
             "jobs": {"table": "pgboss.job", "columns": {"key": ["name", "id"], "queue": "name", "state": "state"},
                      "states": {"queued": "created", "failed": "failed"}},
             "actions": {"pause_switch": {"table": "queue", "queue": "name", "paused_at": "paused_on", "row_per_pause": true}}}""";

    @TempDir
    Path home;

    private final TestDatabase database = Presets.load("pg-boss");
    private String mapping;

    @AfterEach
    void drop() {
        database.close();
    }

    private Operator open(boolean rowPerPause, Source source) throws IOException {
        if (rowPerPause) {
            database.execute("DELETE FROM pgboss.queue WHERE paused_on IS NULL");
            mapping =
                    Files.writeString(home.resolve("rows.json"), ROW_PER_PAUSE).toString();
        }
        return new Operator(home, Profile.of(source).withQueue(null, mapping).withActions(true));
    }

    private String paused() {
        return Operator.text(database, "SELECT name FROM pgboss.queue WHERE paused_on IS NOT NULL ORDER BY 1");
    }

    private static ActionResult set(Operator weir, String queue, boolean pause) {
        return weir.apply(weir.actions.previewSwitch(queue, pause));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPauseIsJournalledAndUndoneOnceEvenIfTheLibraryHasWrittenTheRow(boolean rowPerPause) throws IOException {
        try (Operator weir = open(rowPerPause, database.owner())) {
            database.execute(weir.actions.audit().installScript());
            ActionResult pause = set(weir, "reports/100%", true);
            assertThat(paused()).isEqualTo("paused, reports/100%");
            assertThat(set(weir, "reports/100%", true).outcome().skips()).containsOnlyKeys("already paused");
            database.execute("UPDATE pgboss.queue SET name = name");

            ActionResult undo = weir.undo(pause);

            assertThat(paused()).isEqualTo("paused");
            assertThat(weir.journal().getLast().outcome().describe()).isEqualTo("1 queue changed");
            assertThat(database.count("SELECT count(*) FROM pgboss.weir_audit")).isEqualTo(2);
            weir.undo(undo);
            assertThat(paused()).isEqualTo("paused, reports/100%");
            assertThat(weir.undo(pause).outcome().skips()).containsOnlyKeys("already undone");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void someoneElsesPauseStands(boolean rowPerPause) throws IOException {
        try (Operator weir = open(rowPerPause, database.owner())) {
            Preview stale = weir.actions.previewSwitch("emails", true);
            ActionResult mine = set(weir, "emails", true);
            assertThat(weir.apply(stale).outcome().skips()).containsOnlyKeys("moved");

            database.execute("UPDATE pgboss.queue SET paused_on = now() WHERE name = 'emails'");
            assertThat(weir.undo(mine).outcome().skips()).containsOnlyKeys("moved");

            try (Handle other = database.open()) {
                other.begin().execute("SELECT FROM pgboss.queue FOR UPDATE");
                assertThat(set(weir, "emails", false).outcome().skips()).containsOnlyKeys("locked");
                other.rollback();
            }
            assertThat(paused()).isEqualTo("emails, paused");
        }
    }

    @ParameterizedTest
    @CsvSource({"false, true", "false, false", "true, true", "true, false"})
    void aCutAtTheCommitIsFoundOut(boolean rowPerPause, boolean delivered) throws IOException {
        try (Link link = new Link(database.owner());
                Operator far = open(rowPerPause, link.source())) {
            Preview preview = far.actions.previewSwitch("emails", true);
            link.cutAt("COMMIT\0", delivered);
            ActionResult result = far.apply(preview);

            assertThat(result.outcome().changed()).isEqualTo(delivered ? 1 : 0);
            assertThat(paused().contains("emails")).isEqualTo(delivered);
            assertThat(far.journal()).extracting(JournalEntry::outcome).containsExactly(result.outcome());
        }
    }

    @Test
    void theNamedGrantIsEnough() throws IOException {
        try (Operator weir = open(false, Presets.reader(database))) {
            Preview preview = weir.actions.previewSwitch("emails", true);
            assertThatThrownBy(() -> weir.apply(preview)).hasMessageContaining("GRANT UPDATE (\"paused_on\")");

            database.execute(weir.actions.obstacle(preview).orElseThrow().replaceFirst(".*GRANT", "GRANT"));
            assertThat(weir.apply(preview).outcome().changed()).isOne();
        }
    }

    @Test
    void theCommands() {
        String url = TestDatabase.url(database.owner());
        assertThat(Cli.run(home, "pause", url, "--reason=x").err()).contains("--queue NAME");
        assertThat(Cli.run(home, "pause", url, "--queue=email", "--reason=x", "--yes")
                        .err())
                .contains("emails");
        assertThat(Cli.run(home, "pause", url, "--queue=EMAILS", "--reason=x", "--yes")
                        .exitCode())
                .isEqualTo(2);
        assertThat(Cli.run(home, "pause", url, "--queue=emails", "--reason=x").out())
                .contains("Pause the queue \"emails\": 1 queue will change.");
        assertThat(paused()).isEqualTo("paused");

        assertThat(Cli.run(home, "resume", url, "--queue=paused", "--reason=x", "--yes")
                        .exitCode())
                .isZero();
        assertThat(paused()).isEmpty();
        assertThat(Cli.run(home, "sql", url).out()).contains("= Pause =", "= Resume =");

        database.execute("ALTER TABLE pgboss.queue DROP paused_on");
        assertThat(Cli.run(home, "pause", url, "--queue=emails", "--reason=x").err())
                .contains("no queue.paused_on");
    }
}
