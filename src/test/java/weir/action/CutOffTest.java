package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.REQUEUE;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.Test;
import weir.Main;
import weir.action.journal.ActionOutcome;
import weir.action.journal.JournalEntry;
import weir.action.preview.Preview;
import weir.action.write.ActionResult;
import weir.testing.Cli;
import weir.testing.Link;
import weir.testing.TestDatabase;

/** A connection that breaks and a Weir that is killed, at the worst moments. */
class CutOffTest extends PipelineFixture {
    /**
     * Holds a COMMIT up on the server for as long as the test keeps advisory lock 1. Weir runs deferred triggers early,
     * so the first defers a second.
     */
    private static final String GATE = """
            CREATE TABLE arrivals ();
            CREATE FUNCTION gate() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
                AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON arrivals INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION gate();
            CREATE FUNCTION arrive() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
                AS 'BEGIN SET CONSTRAINTS gate DEFERRED; INSERT INTO arrivals DEFAULT VALUES; RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER arrive AFTER UPDATE ON parse_jobs INITIALLY DEFERRED FOR EACH ROW
                WHEN (NEW.id = md5('job1')::uuid) EXECUTE FUNCTION arrive()""";

    @Test
    void aCutBetweenTheJobAndItsPagesLeavesBothUntouched() throws IOException {
        String before = contents();

        ActionOutcome outcome = cutAt("UPDATE \"public\".\"parse_pages\"", false);

        assertThat(outcome.describeWithStatus()).isEqualTo("Interrupted: 0 jobs changed, 1 skipped (1 interrupted)");
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void aCommitThatNeverArrivedIsFoundOutAndNotRepeated() throws IOException {
        String before = contents();

        ActionOutcome outcome = cutAt("COMMIT\0", false);

        assertThat(outcome.describeWithStatus()).isEqualTo("Interrupted: 0 jobs changed, 1 skipped (1 interrupted)");
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void aCommitWhoseAnswerWasLostIsFoundOut() throws IOException {
        ActionOutcome outcome = cutAt("COMMIT\0", true);

        assertThat(outcome.describeWithStatus()).isEqualTo("1 job and 34 pages changed");
        assertThat(pageStates()).isEqualTo("queued 212");
    }

    @Test
    void whileTheServerCannotBeAskedTheJobIsInDoubtAndTheNextStartTells() throws Exception {
        database.execute(GATE);
        ActionResult result;
        try (Handle gate = closedGate();
                Link link = new Link(role);
                Operator far = new Operator(home, link.source())) {
            Preview preview = far.preview(REQUEUE, jobs(1));
            Thread outage = Thread.startVirtualThread(() -> {
                awaitCommitAtGate();
                link.silence();
                link.cut();
                gate.execute("SELECT pg_advisory_unlock(1)");
            });
            result = far.apply(preview);
            outage.join();
        }
        assertThat(result.outcome().describeWithStatus()).isEqualTo("Interrupted: 0 jobs changed, 1 in doubt");
        // The server's word decides, since no row shows any more what happened.
        database.execute("UPDATE parse_jobs SET state = 'done' WHERE id = " + job(1));

        assertThat(weir.actions.settle()).hasSize(1);

        assertThat(weir.journal().getFirst().outcome().describe()).isEqualTo("1 job and 34 pages changed");
        assertThat(weir.actions.settle()).isEmpty();
    }

    @Test
    void aWeirKilledDuringACommitThatWentThrough() throws Exception {
        killAtCommit("SELECT pg_advisory_unlock(1)");

        assertThat(nextStart().err()).contains("had been cut off: 3 jobs and 34 pages changed.");
        assertThat(pageStates()).isEqualTo("queued 212");
    }

    @Test
    void aWeirKilledDuringACommitThatDidNot() throws Exception {
        String before = contents();
        killAtCommit("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '" + role.user()
                + "' AND wait_event = 'advisory'");

        Cli next = nextStart();

        assertThat(next.err()).contains("had been cut off: 2 jobs changed, 1 skipped (1 interrupted).");
        Cli undo = Cli.run(
                home,
                "undo",
                TestDatabase.url(role),
                next.json().get(0).get("action_id").asString(),
                "--reason=a test",
                "--yes");
        assertThat(undo.exitCode()).isZero();
        assertThat(contents()).isEqualTo(before);
    }

    private ActionOutcome cutAt(String text, boolean delivered) throws IOException {
        try (Link link = new Link(role);
                Operator far = new Operator(home, link.source())) {
            Preview preview = far.preview(REQUEUE, jobs(1));
            link.cutAt(text, delivered);
            ActionOutcome outcome = far.apply(preview).outcome();
            assertThat(far.journal()).extracting(JournalEntry::outcome).containsExactly(outcome);
            return outcome;
        }
    }

    /** Has a real process requeue jobs 4 and 5 in one batch, and kills it during the commit of job 1 in the next. */
    private void killAtCommit(String afterwards) throws Exception {
        database.execute(GATE);
        try (Handle gate = closedGate()) {
            ProcessBuilder command = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-cp",
                    System.getProperty("java.class.path"),
                    Main.class.getName(),
                    "requeue",
                    TestDatabase.url(role),
                    "--reason=a test",
                    "--pace=2",
                    "--yes");
            List.of(1, 4, 5).forEach(n -> command.command().add("--job=" + Operator.id(database, "job" + n)));
            command.environment().put("WEIR_HOME", home.toString());
            Process child = command.redirectErrorStream(true)
                    .redirectOutput(home.resolve("child.log").toFile())
                    .start();
            try {
                awaitCommitAtGate();
                assertThat(weir.actions.settle())
                        .as("another process's running action")
                        .isEmpty();
            } finally {
                child.destroyForcibly().waitFor();
            }
            assertThat(weir.journal().getFirst().outcome().describeWithStatus())
                    .isEqualTo("Interrupted: 2 jobs changed, 1 in doubt");
            gate.execute(afterwards);
        }
    }

    private Handle closedGate() {
        Handle gate = database.open();
        gate.execute("SELECT pg_advisory_lock(1)");
        return gate;
    }

    private void awaitCommitAtGate() {
        await().atMost(Duration.ofSeconds(90))
                .until(() -> database.count("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'advisory'"
                                + " AND usename = '" + role.user() + "'")
                        == 1);
    }

    private Cli nextStart() {
        return Cli.run(home, "audit", TestDatabase.url(role), "--json");
    }
}
