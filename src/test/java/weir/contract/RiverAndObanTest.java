package weir.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;
import static weir.contract.PlayedLibrary.OBAN;
import static weir.contract.PlayedLibrary.RIVER;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In both fixtures, job 9 runs, 10 is stuck, 11 is done, 15 and 16 have failed and 17 is cancelled. */
class RiverAndObanTest {
    @TempDir
    Path home;

    @Test
    void riverIsSignalledAndKeepsItsUniqueKeys() throws SQLException {
        try (PlayedQueue river = PlayedQueue.open(home, RIVER, """
                UPDATE river_job SET attempt = 25 WHERE state = 'discarded';
                UPDATE river_job SET unique_key = 'k', unique_states = B'11110001' WHERE id IN (1, 16)""")) {
            assertThat(river.heard("public.river_insert", () -> river.change(RETRY, "id = 15")))
                    .containsExactly("{\"queue\":\"emails\"}");
            assertThat(river.text("SELECT max_attempts FROM river_job WHERE id = 15"))
                    .isEqualTo("26");
            assertThat(river.skips(RETRY, "id = 16")).containsOnly("conflict");

            // With the mark of its cancel left in, River would cancel it again at its next error.
            river.change(CANCEL, "id = 1");
            assertThat(river.text("SELECT metadata FROM river_job WHERE id = 1"))
                    .contains("cancel_attempted_at");
            river.change(REQUEUE, "id = 1");
            assertThat(river.text("SELECT metadata FROM river_job WHERE id = 1"))
                    .isEqualTo("{}");

            river.contract().sparesRunningJobs("9");
            assertThat(river.skips(REQUEUE, "id = 10")).containsOnly("left to River");
            assertThat(river.heard("public.river_control", () -> river.change(CANCEL, "id = 10")))
                    .containsExactly("{\"action\":\"cancel\",\"job_id\":10,\"queue\":\"emails\"}");

            river.database().execute("UPDATE river_job SET metadata = '{\"unique_key_conflict\": \"x\"}'");
            assertThat(river.skips(RETRY, "id = 16")).containsOnly("twin");
        }
    }

    @Test
    void obanIsSignalledInItsOwnSchemaAndALiveProducerKeepsItsJob() throws SQLException {
        try (PlayedQueue oban = PlayedQueue.open(home, OBAN, """
                UPDATE oban_jobs SET attempt = 20, meta = '{"uniq_bmp": [0, 1]}' WHERE id = 15;
                UPDATE oban_jobs SET attempted_by = ARRAY['node', md5('p')::uuid::text] WHERE id = 10;
                ALTER SCHEMA public RENAME TO "My Jobs";
                DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET search_path = "My Jobs"', current_database()); END $$""")) {
            assertThat(oban.preview(RETRY, "id = 15").notes()).anyMatch(note -> note.contains("no longer be unique"));
            assertThat(oban.heard("My Jobs.oban_insert", () -> oban.change(RETRY, "id = 15")))
                    .containsExactly("{\"queue\":\"emails\"}");
            assertThat(oban.text(
                            "SELECT concat_ws(' ', max_attempts, discarded_at, meta) FROM oban_jobs WHERE id = 15"))
                    .isEqualTo("21 {\"uniq_bmp\": []}");

            oban.contract().sparesRunningJobs("9");
            assertThat(oban.skips(REQUEUE, "id = 10")).isEmpty();
            oban.database().execute("""
                    CREATE TABLE IF NOT EXISTS oban_producers (uuid uuid, node text, queue text, meta jsonb, updated_at timestamp);
                    INSERT INTO oban_producers (uuid, node, queue, updated_at)
                    VALUES (md5('p')::uuid, 'node', 'emails', timezone('UTC', now()))""");
            assertThat(oban.skips(REQUEUE, "id = 10")).containsOnly("producer alive");
            assertThat(oban.skips(CANCEL, "id = 10")).containsOnly("producer alive");

            oban.database().execute("UPDATE oban_producers SET updated_at = updated_at - interval '1 hour'");
            assertThat(oban.heard("My Jobs.oban_signal", () -> oban.change(CANCEL, "id = 10")))
                    .containsExactly("{\"action\":\"pkill\",\"job_id\":10}");
        }
    }
}
