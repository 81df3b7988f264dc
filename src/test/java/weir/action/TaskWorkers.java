package weir.action;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.Handle;
import weir.testing.TestDatabase;

/** Workers of fixtures/tasks.sql, each in a session of its own. Every claim is entered in the table {@code runs}. */
final class TaskWorkers implements AutoCloseable {
    private static final String FINISH = """
            UPDATE tasks SET status = CASE kind WHEN 'poison' THEN 'dead' ELSE 'succeeded' END,
                             finished_at = now(), locked_until = NULL
            WHERE id = ? AND status = 'running'""";

    private final List<CompletableFuture<Void>> workers = new ArrayList<>();
    private volatile boolean stopped;

    /** They take only the tasks of which that SQL is true, and fail those of the kind "poison". */
    TaskWorkers(TestDatabase database, int count, int millisPerTask, String which) {
        database.execute("CREATE TABLE IF NOT EXISTS runs"
                + " (number serial, task bigint, due timestamptz, at timestamptz DEFAULT clock_timestamp())");
        for (int i = 0; i < count; i++) {
            workers.add(CompletableFuture.runAsync(
                    () -> work(database, claim(which), millisPerTask), Thread::startVirtualThread));
        }
    }

    private static String claim(String which) {
        return """
                WITH next AS (
                    SELECT id, run_at FROM tasks WHERE status = 'pending' AND run_at <= now() AND %s
                    ORDER BY priority DESC, run_at LIMIT 1 FOR UPDATE SKIP LOCKED
                ), claimed AS (
                    UPDATE tasks t SET status = 'running', attempts = attempts + 1, started_at = now(),
                           locked_until = now() + interval '5 minutes'
                    FROM next WHERE t.id = next.id RETURNING t.id, t.run_at
                )
                INSERT INTO runs (task, due) SELECT id, run_at FROM claimed RETURNING task""".formatted(which);
    }

    private void work(TestDatabase database, String claim, int millis) {
        try (Handle session = database.open()) {
            while (!stopped) {
                Optional<Long> task =
                        session.createQuery(claim).mapTo(Long.class).findOne();
                LockSupport.parkNanos(millis * 1_000_000L);
                task.ifPresent(id -> session.execute(FINISH, id));
            }
        }
    }

    @Override
    public void close() {
        stopped = true;
        workers.forEach(CompletableFuture::join);
    }
}
