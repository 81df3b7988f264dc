package weir.incident;

import java.util.List;
import java.util.function.Consumer;

/** The incident suite: what goes wrong with queues, and what only looks as if it did. */
public final class Scenarios {
    private static final String ANY_TENANT = "'tenant-' || n % 6";

    public static final List<Scenario> INCIDENTS = List.of(
            tasks(
                    "A receiver answers 503 to every webhook",
                    "failing queue webhooks",
                    stage -> stage.failing = job -> job.queue().equals("webhooks") ? 1.0 : 0),
            tasks("Six in ten attempts fail in every queue", "failing", stage -> stage.failing = _ -> 0.6),
            tasks(
                    "A release breaks one kind of job",
                    "failing queue ocr, kind ocr.b",
                    stage -> stage.failing = job -> job.kind().equals("ocr.b") ? 1.0 : 0),
            tasks(
                    "One tenant's credentials expire",
                    "failing tenant tenant-2",
                    stage -> stage.failing = job -> job.tenant().equals("tenant-2") ? 1.0 : 0),
            tasks(
                    "One worker's disk is full",
                    "failing worker extract-2",
                    stage -> stage.failing = job -> job.worker().equals("extract-2") ? 1.0 : 0),
            tasks(
                    "One queue's workers stop",
                    "unserved queue extract",
                    stage -> stage.isUp = worker -> !worker.startsWith("extract")),
            tasks(
                    "Jobs go to a queue that has no worker",
                    "unserved queue billing",
                    stage -> stage.add("billing", 40, ANY_TENANT, "now()")),
            tasks(
                    "Workers lose the handler of one kind",
                    "unserved queue ocr, kind ocr.b",
                    stage -> stage.handled = "kind <> 'ocr.b'"),
            tasks("All workers stop", "stalled", stage -> stage.isUp = _ -> false),
            tasks(
                    "One queue's workers hang",
                    "stalled queue ocr",
                    stage -> stage.millis = job -> job.queue().equals("ocr") ? 200_000 : 100),
            tasks("Eight old jobs are never claimed", "late queue ocr", stage -> {
                stage.handled = "created_at > now() - interval '1 day'";
                stage.add("ocr", 8, ANY_TENANT, "now() + interval '1 s'");
                stage.run(
                        "UPDATE tasks SET created_at = now() - interval '30 days', run_at = now() - interval '30 days' WHERE run_at BETWEEN now() AND now() + interval '1 s'");
            }),
            new Scenario(
                    "One queue gets twice what its workers can do",
                    "falling_behind queue ocr",
                    stage -> stage.withTasks().millis = job -> job.queue().equals("ocr") ? 400 : 100,
                    stage -> stage.arrivals.put("ocr", 16.0)),
            tasks("A worker goes silent with a job in hand", "dead_worker worker ocr-2", stage -> {
                stage.leaseSeconds = 10;
                stage.millis = job -> job.worker().equals("ocr-2") ? 200_000 : 100;
            }),
            tasks("One worker takes six times as long", "slow_worker worker ocr-2", stage -> {
                stage.arrivals.put("ocr", 10.0);
                stage.millis = job -> job.worker().equals("ocr-2") ? 600 : 100;
            }),
            new Scenario(
                    "A service that one queue calls slows down",
                    "slower queue ocr",
                    stage -> stage.withTasks().arrivals.put("ocr", 12.0),
                    stage -> stage.millis = job -> job.queue().equals("ocr") ? 500 : 100),
            tasks("Small tenants wait behind one's 2,000 jobs", "starved queue ocr", stage -> {
                stage.add("ocr", 2_000, "'tenant-big'", "now() - interval '50 s'");
                stage.add("ocr", 12, ANY_TENANT, "now() - interval '45 s'");
            }),
            tasks("The application writes a new state", "unsure", stage -> stage.run("""
                ALTER TABLE tasks DROP CONSTRAINT tasks_status_check;
                INSERT INTO tasks (queue, kind, tenant, status) SELECT 'ocr', 'ocr.a', 'tenant-1', 'snoozed' FROM generate_series(1, 7)""")),
            pgBoss("pg-boss: a handler throws", "failing queue mail", "throw"),
            pgBoss("pg-boss: a queue is paused", "paused queue mail", "pause"),
            pgBoss("pg-boss: a failed job heads a strict key", "blocked queue ledger", "block"));

    static final Scenario URGENT_JOBS_PASS_A_RARE_KIND =
            tasks("Urgent jobs pass a burst in which one kind is rare", "", stage -> {
                stage.add("ocr", 1_500, ANY_TENANT, "now() - interval '30 s'");
                stage.run("""
                INSERT INTO tasks (queue, kind, tenant, run_at) VALUES ('ocr', 'ocr.rare', 'tenant-1', now() - interval '20 s');
                ALTER TABLE tasks ALTER priority SET DEFAULT 1""");
            });

    static final Scenario A_FLOOD_COMES_LAST = tasks("One tenant's burst joins the end of a line", "", stage -> {
        stage.add("ocr", 600, ANY_TENANT, "now() - interval '70 s'");
        stage.add("ocr", 2_500, "'tenant-big'", "now()");
    });

    public static final List<Scenario> LOOK_ALIKES = List.of(
            tasks("A usual burst of 500 jobs", "", stage -> stage.add("ocr", 500, ANY_TENANT, "now()")),
            tasks("One attempt in twenty is retried", "", stage -> stage.failing = _ -> 0.05),
            tasks("Two jobs fail again and again", "", stage -> {
                stage.failing = job -> job.tenant().equals("tenant-odd") ? 1.0 : 0;
                stage.add("ocr", 2, "'tenant-odd'", "now()");
            }),
            tasks("Every attempt fails for two seconds", "", stage -> {
                long end = System.currentTimeMillis() + 2_000;
                stage.failing = _ -> System.currentTimeMillis() < end ? 1.0 : 0;
            }),
            new Scenario(
                    "Jobs of 20 s, with more waiting",
                    "",
                    stage -> {
                        stage.millis = job -> job.queue().equals("ocr") ? 20_000 : 100;
                        stage.withTasks().arrivals.put("ocr", 0.0);
                    },
                    stage -> stage.add("ocr", 12, ANY_TENANT, "now()")),
            new Scenario(
                    "Workers hold a job's lock for 15 s and write nothing",
                    "",
                    stage -> {
                        stage.onlyLocks = true;
                        stage.millis = _ -> 15_000;
                        stage.withTasks();
                        Stage.QUEUES.forEach(queue -> stage.arrivals.put(queue, 0.0));
                    },
                    stage -> stage.add("ocr", 12, ANY_TENANT, "now()")),
            tasks(
                    "400 reminders fall due at once",
                    "",
                    stage -> stage.add("webhooks", 400, ANY_TENANT, "now() + interval '3 s'")),
            tasks(
                    "A nightly purge",
                    "",
                    stage -> stage.run("DELETE FROM tasks WHERE finished_at < now() - interval '1 day'")),
            tasks(
                    "The reminders are cancelled",
                    "",
                    stage -> stage.run(
                            "UPDATE tasks SET status = 'cancelled', finished_at = now() WHERE status = 'pending' AND run_at > now()")),
            tasks(
                    "Old failures are retried",
                    "",
                    stage -> stage.run(
                            "UPDATE tasks SET status = 'pending', run_at = now(), finished_at = NULL WHERE status = 'dead'")),
            tasks("A release restarts the workers in 5 s", "", stage -> {
                long end = System.currentTimeMillis() + 5_000;
                stage.isUp = _ -> System.currentTimeMillis() > end;
            }),
            tasks(
                    "Traffic ends for the night",
                    "",
                    stage -> Stage.QUEUES.forEach(queue -> stage.arrivals.put(queue, 0.0))),
            tasks("Workers begin to delete on success", "", stage -> stage.deletesOnSuccess = true),
            URGENT_JOBS_PASS_A_RARE_KIND,
            A_FLOOD_COMES_LAST,
            pgBoss("pg-boss: a usual burst", "", "burst"));

    private Scenarios() {}

    private static Scenario tasks(String name, String expected, Consumer<Stage> event) {
        return new Scenario(name, expected, Stage::withTasks, event);
    }

    private static Scenario pgBoss(String name, String expected, String trouble) {
        return new Scenario(name, expected, stage -> stage.withPgBoss(trouble), Stage::cue);
    }
}
