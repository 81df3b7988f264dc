package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.demo.ControlledServer;
import weir.model.JobState;
import weir.scan.Progress;
import weir.testing.Presets;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

/** A cancel deletes db-scheduler's rows, so no row tells which server took it. */
class SameServerTest {
    private static final String REFUSED = "only to the server that took the action";
    private static final ActionTarget LATER = Operator.all(JobState.SCHEDULED);

    @TempDir
    Path home;

    @Test
    void anEarlierCopyIsRefusedAndARestartOrAPromotedStandbyIsNot() throws IOException {
        try (ControlledServer server = TestServer.start(Map.of())) {
            TestDatabase database = TestDatabase.on(server.superuser()).execute(TestDatabase.fixture("db-scheduler"));
            Source role = database.role("ALL ON scheduled_tasks");
            database.execute("REVOKE EXECUTE ON FUNCTION pg_control_system() FROM PUBLIC");
            try (ControlledServer copy = server.startStandby();
                    ControlledServer standby = server.startStandby()) {
                run(copy, database, "SELECT pg_promote()");
                ActionResult cancel;
                try (Operator weir = new Operator(home, role)) {
                    cancel = weir.act(ActionType.CANCEL, LATER);
                }
                // The copy runs those jobs, and hands out the action's transaction ids again.
                run(copy, database, "DELETE FROM scheduled_tasks");
                run(
                        copy,
                        database,
                        "DO 'BEGIN FOR i IN 1..200 LOOP PERFORM pg_current_xact_id(); COMMIT; END LOOP; END'");
                try (Operator weir =
                        new Operator(home, role.with("port", copy.superuser().port()))) {
                    assertThatThrownBy(() -> weir.undo(cancel)).hasMessageContaining("a copy taken earlier");

                    // As if Weir had died before it heard of the commit.
                    String id = cancel.entry().id();
                    Path log = home.resolve("journal/actions/" + id + ".jsonl");
                    Files.write(log, Files.readAllLines(log).subList(0, 3));
                    Files.createFile(home.resolve("journal/open/" + id));
                    assertThat(weir.actions.settle()).isEmpty();
                }

                await().until(() -> database.count(
                                "SELECT count(*) FROM pg_stat_replication WHERE flush_lsn >= pg_current_wal_flush_lsn()")
                        == 1);
                server.stop();
                server.resume();
                run(standby, database, "SELECT pg_promote()");
                try (Operator restarted = new Operator(home, role);
                        Operator promoted = new Operator(
                                home, role.with("port", standby.superuser().port()))) {
                    assertThat(restarted.actions.settle().getFirst().outcome().describe())
                            .isEqualTo("3 jobs changed");
                    Preview preview =
                            restarted.actions.previewUndo(cancel.entry().id(), Progress.NONE);
                    assertThat(preview.changing()).isEqualTo(3);
                    assertThatThrownBy(() -> promoted.apply(preview)).hasMessageContaining("Preview it again");
                    assertThat(promoted.undo(cancel).outcome().changed()).isEqualTo(3);
                }
            }
        }
    }

    @Test
    void aTableOrAnAuditTableThatWasRestoredIsRefused() {
        try (TestDatabase database = Presets.load("db-scheduler");
                Operator weir = new Operator(home, database.owner());
                Operator colleague = new Operator(home.resolve("colleague"), database.owner())) {
            database.execute(weir.actions.audit().installScript());
            ActionResult cancel = weir.act(ActionType.CANCEL, LATER);
            assertThat(colleague
                            .actions
                            .previewUndo(cancel.entry().id(), Progress.NONE)
                            .changing())
                    .isEqualTo(3);

            database.execute("WITH dump AS (DELETE FROM weir_audit RETURNING *) INSERT INTO weir_audit TABLE dump");
            assertThatThrownBy(() -> colleague.undo(cancel)).hasMessageContaining(REFUSED);

            database.execute("DROP TABLE scheduled_tasks").execute(TestDatabase.fixture("db-scheduler"));
            try (Operator later = new Operator(home, database.owner())) {
                assertThatThrownBy(() -> later.undo(cancel)).hasMessageContaining("made anew");
            }
        }
    }

    private static void run(ControlledServer server, TestDatabase database, String sql) {
        Source there = database.owner().with("port", server.superuser().port());
        Jdbi.create(() -> TestDatabase.connect(there)).useHandle(handle -> handle.execute(sql));
    }
}
