package weir.incident;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import weir.contract.NodeScript;
import weir.testing.TestDatabase;

/** A database with producers and workers at work on it, and the knobs that a scenario turns. */
final class Stage implements AutoCloseable {
    static final List<String> QUEUES = List.of("ocr", "extract", "webhooks");

    private static final int WORKERS = 3;
    private static final int TENANTS = 6;
    private static final int IDLE_MILLIS = 400;

    record Job(long id, String queue, String kind, String tenant, int attempt, String worker) {}

    final TestDatabase database;

    /** Jobs a second, by named queue. */
    final Map<String, Double> arrivals = new ConcurrentHashMap<>();

    /** A worker that this refuses takes no job. */
    volatile Function<String, Boolean> isUp = _ -> true;

    volatile Function<Job, Integer> millis = _ -> 100;

    /** The chance that an attempt fails. */
    volatile Function<Job, Double> failing = _ -> 0.0;

    /** SQL that is true of the jobs that the workers can run. */
    volatile String handled = "true";

    volatile int leaseSeconds = 300;
    volatile boolean deletesOnSuccess;

    /** Workers hold their job's lock, and write nothing until it is done. */
    volatile boolean onlyLocks;

    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final List<Throwable> failures = new CopyOnWriteArrayList<>();
    private final Random random = new Random(1);
    private final Handle session;
    private volatile boolean closed;
    private NodeScript pgBoss;

    Stage(TestDatabase database) {
        this.database = database;
        session = database.open();
    }

    /** Loads fixtures/tasks.sql, whose three queues each get four jobs a second and three workers. */
    Stage withTasks() {
        database.withTasks(3_000, 0, 300);
        for (String queue : QUEUES) {
            arrivals.put(queue, 4.0);
            repeat(() -> produce(queue));
            for (int number = 1; number <= WORKERS; number++) {
                String worker = queue + "-" + number;
                repeat(() -> work(queue, worker));
            }
        }
        return this;
    }

    /** Starts the real pg-boss, which does what src/test/node/pg-boss-incident.mjs says on {@link #cue}. */
    Stage withPgBoss(String trouble) {
        try {
            pgBoss = new NodeScript("pg-boss-incident.mjs", "pg-boss-12", database, trouble);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return this;
    }

    void cue() {
        try {
            pgBoss.cue();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The threads share a session, so that many stages fit on one server. Each statement commits by itself. */
    synchronized List<Map<String, Object>> query(String sql) {
        return session.createQuery(sql).mapToMap().list();
    }

    synchronized void run(String sql) {
        session.execute(sql);
    }

    /** Adds jobs of one kind. The tenant and the ready time are SQL, in which n numbers the jobs. */
    void add(String queue, int jobs, String tenant, String due) {
        run(
                "INSERT INTO tasks (queue, kind, tenant, created_at, run_at) SELECT '%1$s', '%1$s.a', %2$s, least(now(), %3$s), %3$s FROM generate_series(1, %4$d) n"
                        .formatted(queue, tenant, due, jobs));
    }

    private void produce(String queue) throws InterruptedException {
        double rate = arrivals.get(queue);
        Thread.sleep(Math.round(1000 * (rate == 0 ? 1 : random.nextExponential() / rate)));
        if (rate > 0) {
            run("INSERT INTO tasks (queue, kind, tenant) VALUES ('%1$s', '%1$s.%2$s', 'tenant-%3$d')"
                    .formatted(queue, random.nextBoolean() ? "a" : "b", random.nextInt(TENANTS)));
        }
    }

    private void work(String queue, String worker) throws InterruptedException {
        String next = """
            SELECT id FROM tasks WHERE queue = '%s' AND status = 'pending' AND run_at <= now() AND %s
            ORDER BY priority DESC, run_at LIMIT 1 FOR UPDATE SKIP LOCKED""".formatted(queue, handled);
        if (onlyLocks) {
            workUnderLock(next, queue, worker);
            return;
        }
        List<Map<String, Object>> claimed =
                !isUp.apply(worker) ? List.of() : query("""
            UPDATE tasks SET status = 'running', attempts = attempts + 1, started_at = now(), worker = '%s',
                locked_until = now() + interval '%d s'
            WHERE id = (%s) RETURNING id, kind, tenant, attempts""".formatted(worker, leaseSeconds, next));
        if (claimed.isEmpty()) {
            Thread.sleep(IDLE_MILLIS);
            return;
        }
        Map<String, Object> row = claimed.getFirst();
        Job job = new Job(
                (Long) row.get("id"),
                queue,
                (String) row.get("kind"),
                (String) row.get("tenant"),
                (Integer) row.get("attempts"),
                worker);
        Thread.sleep(Math.round(millis.apply(job) * random.nextDouble(0.7, 1.3)));
        String outcome = "UPDATE tasks SET status = 'succeeded', finished_at = now(), locked_until = NULL";
        if (random.nextDouble() < failing.apply(job)) {
            outcome = """
                UPDATE tasks SET status = 'pending', locked_until = NULL, run_at = now() + interval '3 s' * 2 ^ attempts,
                    last_error = 'HTTP 503 from the receiver, request ' || id""";
        } else if (deletesOnSuccess) {
            outcome = "DELETE FROM tasks";
        }
        run(outcome + " WHERE id = " + job.id());
    }

    private void workUnderLock(String next, String queue, String worker) throws InterruptedException {
        try (Handle own = database.open()) {
            own.begin();
            try {
                Long id = own.createQuery(next).mapTo(Long.class).findOne().orElse(null);
                Thread.sleep(id == null ? 5 * IDLE_MILLIS : millis.apply(new Job(id, queue, "", "", 1, worker)));
                own.execute(
                        "UPDATE tasks SET status = 'succeeded', attempts = 1, finished_at = clock_timestamp() WHERE id = "
                                + id);
            } finally {
                own.commit();
            }
        }
    }

    private interface Step {
        void take() throws InterruptedException;
    }

    private void repeat(Step step) {
        threads.add(Thread.ofPlatform().daemon().start(() -> {
            try {
                while (!closed) {
                    step.take();
                }
            } catch (InterruptedException stopped) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException failure) {
                failures.add(failure);
            }
        }));
    }

    /** Throws if a producer or a worker broke, since the scenario was then another one. */
    @Override
    public void close() {
        List<Throwable> broken = List.copyOf(failures);
        closed = true;
        threads.forEach(Thread::interrupt);
        if (pgBoss != null) {
            pgBoss.close();
        }
        synchronized (this) {
            session.close();
        }
        database.close();
        if (!broken.isEmpty()) {
            throw new IllegalStateException(broken.getFirst());
        }
    }
}
