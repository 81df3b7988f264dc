package weir.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import weir.action.AuditTrail;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.demo.ControlledServer;
import weir.model.JobState;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

/** Retries 10,000 of a million jobs, against one bare UPDATE of the same rows; then reads a journal of years. */
public final class ActionBenchmark {
    private static final int ROWS = 10_000;
    private static final int ROUNDS = 9;
    private static final int SMALL_ACTIONS = 48_000;
    private static final int BULK_ACTIONS = 2_000;

    private ActionBenchmark() {}

    public static void main(String[] args) throws IOException {
        Path home = Files.createTempDirectory("weir-benchmark");
        try (ControlledServer server =
                TestServer.start(Map.of("fsync", "on", "synchronous_commit", "on", "shared_buffers", "512MB"))) {
            TestDatabase database = TestDatabase.on(server.superuser())
                    .withParseJobs(1_000_000, 0, TestDatabase.Index.COMPOSITE)
                    .execute("UPDATE parse_jobs SET state = 'failed' WHERE id IN"
                            + " (SELECT md5('job' || n)::uuid FROM generate_series(100, 1000000, 200) n)");
            try (Operator weir = new Operator(home, database.owner());
                    Handle bare = database.open()) {
                compare("journal only", weir, bare);
                ActionResult small = weir.act(ActionType.REQUEUE, Operator.jobs(database, 1));
                weir.undo(small);
                multiply(home.resolve("journal"), small.entry().id());
                readJournal(home, database);
                database.execute(weir.actions.audit().installScript());
                compare("with the audit table", weir, bare);
            }
        } finally {
            try (Stream<Path> files = Files.walk(home)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    private static void compare(String name, Operator weir, Handle bare) {
        List<Double> updates = new ArrayList<>();
        List<Double> previews = new ArrayList<>();
        List<Double> applies = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            reset(bare);
            updates.add(millis(() -> require(bare.execute(
                    "UPDATE parse_jobs SET state = 'queued', lease_expires = NULL WHERE state = 'failed'"))));
            reset(bare);
            Preview[] preview = new Preview[1];
            previews.add(millis(() -> preview[0] = weir.preview(ActionType.RETRY, Operator.all(JobState.FAILED))));
            applies.add(millis(() -> require(weir.apply(preview[0]).outcome().changed())));
        }
        System.out.printf(
                "%s: bare UPDATE %.0f ms; changed and journalled %.0f ms = %.1fx (first round %.1fx); preview %.0f ms%n",
                name,
                median(updates),
                median(applies),
                median(applies) / median(updates),
                applies.getFirst() / updates.getFirst(),
                median(previews));
    }

    /** Repeats a real small action and a real bulk one in the index, under new ids. */
    private static void multiply(Path journal, String smallId) {
        try (Handle index = Jdbi.open("jdbc:sqlite:" + journal.resolve("index.db"))) {
            index.createUpdate("""
                            WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :all)
                            INSERT INTO actions
                            SELECT 1000 + n, printf('20250101-000000-%08x', n), began - n, iif(part = 0, 0, 1000 + n),
                                   replace(entry, id, printf('20250101-000000-%08x', n))
                            FROM copies JOIN actions ON iif(n <= :bulk, number = 1, id = :small)""")
                    .bind("all", SMALL_ACTIONS + BULK_ACTIONS)
                    .bind("bulk", BULK_ACTIONS)
                    .bind("small", smallId)
                    .execute();
            index.execute("""
                    INSERT INTO changed SELECT copy.part, hash, copy.number FROM actions copy CROSS JOIN changed
                    WHERE copy.part > 1000 AND changed.part = 1""");
        }
    }

    private static void readJournal(Path home, TestDatabase database) {
        try (Operator later = new Operator(home, database.owner())) {
            AuditTrail audit = later.actions.audit();
            double first = millis(() -> audit.search("", 500));
            List<Double> lists = new ArrayList<>();
            List<Double> searches = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                lists.add(millis(() -> audit.search("", 500)));
                searches.add(millis(() -> audit.touching(List.of("no such job"), 20)));
            }
            System.out.printf(
                    "a journal of %,d actions, %,d of them of %,d jobs: first listing %.0f ms, later ones %.0f ms,"
                            + " one job's actions %.0f ms%n",
                    SMALL_ACTIONS + BULK_ACTIONS, BULK_ACTIONS, ROWS, first, median(lists), median(searches));
        }
    }

    private static void reset(Handle bare) {
        bare.execute("UPDATE parse_jobs SET state = 'failed' WHERE state = 'queued'");
        bare.execute("VACUUM ANALYZE parse_jobs");
    }

    private static void require(int changed) {
        if (changed != ROWS) {
            throw new AssertionError(changed + " rows changed");
        }
    }

    private static double millis(Runnable work) {
        long began = System.nanoTime();
        work.run();
        return (System.nanoTime() - began) / 1e6;
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
