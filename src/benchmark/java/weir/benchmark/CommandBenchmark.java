package weir.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import org.apache.commons.io.FileUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import weir.db.libpq.Source;
import weir.testing.Cli;
import weir.testing.TestDatabase;

/** Times each command, in a new process, against the SQL that a person would write for the same job, on 3M rows. */
public final class CommandBenchmark {
    private static final int ROWS = 3_000_000;
    private static final int ROUNDS = 3;
    private static final Pattern ACTION = Pattern.compile("Action (\\S+) finished");

    private static final String PARTITION = """
            ALTER TABLE tasks SET SCHEMA whole;
            CREATE TABLE tasks (LIKE whole.tasks INCLUDING DEFAULTS INCLUDING CONSTRAINTS) PARTITION BY RANGE (created_at);
            DO $$ BEGIN FOR n IN 0..199 LOOP
                EXECUTE format('CREATE TABLE tasks_%s PARTITION OF tasks FOR VALUES FROM (%L) TO (%L)',
                               n, now() - (n + 1) * interval '217 min', now() - n * interval '217 min');
            END LOOP; END $$;
            INSERT INTO tasks SELECT * FROM whole.tasks;
            DROP SCHEMA whole CASCADE;
            ALTER TABLE tasks ADD PRIMARY KEY (id, created_at);
            CREATE INDEX ON tasks (queue, priority DESC, run_at) WHERE status = 'pending'""";
    private static final String DUE = "status = 'pending' AND run_at <= now()";
    private static final String CANCEL = "UPDATE tasks SET status = 'cancelled', finished_at = now() WHERE " + DUE;
    private static final String UNCANCEL =
            "UPDATE tasks SET status = 'pending', finished_at = NULL WHERE status = 'cancelled'";
    private static final String DEAD = "status = 'dead' AND queue = 'ocr'";
    private static final String RETRY =
            "UPDATE tasks SET status = 'pending', run_at = now(), finished_at = NULL, max_attempts = attempts + 1 WHERE "
                    + DEAD;
    private static final String UNRETRY =
            "UPDATE tasks SET status = 'dead', max_attempts = 8 WHERE status = 'pending' AND attempts = 8";
    private static final String BY_HOUR = """
            SELECT date_trunc('hour', created_at), tenant, count(*), count(*) FILTER (WHERE status = 'dead'),
                   avg(started_at - run_at), max(started_at - run_at), avg(finished_at - started_at)
            FROM tasks WHERE created_at > now() - interval '7 days' GROUP BY 1, 2""";
    private static final String HEALTH = """
            SELECT (SELECT max(age(backend_xmin)) FROM pg_stat_activity), n_dead_tup, last_autovacuum, pg_total_relation_size(relid)
            FROM pg_stat_user_tables WHERE relname = 'tasks'""";

    private final TestDatabase database;
    private final Source role;
    private final Handle byHand;
    private final Path folder;
    private final String classPath;
    private String lastAction = "";

    /** Runs the commands while the JVM records a start-up cache, as the packaged Weir has one. */
    public static final class Training {
        private Training() {}

        public static void main(String[] arguments) {
            Path home = Path.of(arguments[0]);
            String url = arguments[1];
            Cli.run(home, "find", url, "scan-17");
            Cli.run(home, "retry", url, "--state", "failed", "--reason", "training", "--delivery", "poll");
            Cli.run(home, "retry", url, "--state", "failed", "--reason", "training", "--delivery", "poll", "--yes");
            Cli.run(home, "doctor", url);
        }
    }

    private CommandBenchmark(TestDatabase database, Source role, Handle byHand, Path folder) {
        this.database = database;
        this.role = role;
        this.byHand = byHand;
        this.folder = folder;
        // A start-up cache takes classes only from jars.
        List<String> jars = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            String jar = Files.isDirectory(Path.of(entry))
                    ? folder.resolve(jars.size() + ".jar").toString()
                    : entry;
            if (!jar.equals(entry)) {
                ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, "cf0", jar, "-C", entry, ".");
            }
            jars.add(jar);
        }
        classPath = String.join(File.pathSeparator, jars);
    }

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createTempDirectory("weir-benchmark");
        try (BenchmarkServer server = new BenchmarkServer()) {
            TestDatabase database = server.tasks(ROWS, 10_000, 50_000);
            Source role = database.role("pg_read_all_data", "pg_write_all_data", "pg_monitor");
            try (Handle byHand = Jdbi.open(() -> TestDatabase.connect(database.owner()))) {
                byHand.execute("SET max_parallel_workers_per_gather = 0; SET jit = off");
                CommandBenchmark benchmark = new CommandBenchmark(database, role, byHand, folder);
                benchmark.train(server.tasks(2000, 100, 0));
                benchmark.run();
            }
            SlowLinkTimes.print(server, folder);
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private void train(TestDatabase small) throws IOException {
        java(
                "-XX:AOTCacheOutput=",
                List.of(
                        Training.class.getName(),
                        folder.resolve("training").toString(),
                        TestDatabase.url(small.owner())),
                folder);
    }

    private void run() throws IOException {
        String act = " --reason benchmark --delivery poll";
        System.out.println(
                "| Command | SQL by hand | Weir | Ratio | Weir in the database | Ratio |\n|---|--:|--:|--:|--:|--:|");
        compare("`find` an id", "find 1234567", "SELECT * FROM tasks WHERE id = 1234567", "", "");
        compare(
                "`find` words of a payload",
                "find scan-1234567",
                "SELECT * FROM tasks WHERE payload::text ILIKE '%scan-1234567%'",
                "",
                "");
        compare(
                "`queues`",
                "queues",
                "SELECT queue, count(*), min(run_at) FROM tasks WHERE status = 'pending' GROUP BY 1",
                "",
                "");
        compare("`doctor`", "doctor", HEALTH, "", "");
        compare("`report`, the first", "report --out " + folder.resolve("report.html"), BY_HOUR, "", "");
        compare("`cancel` 10,000, preview", "cancel --state queued" + act, "SELECT id FROM tasks WHERE " + DUE, "", "");
        compare("`cancel` 10,000", "cancel --state queued --yes" + act, CANCEL, UNCANCEL, "");
        compare("`undo` that", "undo LAST --yes" + act, UNCANCEL, "", "cancel --state queued --yes" + act);
        String retry = "retry --state failed --queue ocr" + act;
        compare("`retry` 5,000, preview", retry, "SELECT id FROM tasks WHERE " + DEAD, "", "");
        compare("`retry` 5,000", retry + " --yes", RETRY, UNRETRY, "");
        database.execute("CREATE SCHEMA whole; " + PARTITION)
                .execute("VACUUM ANALYZE tasks")
                .execute("CHECKPOINT");
        compare("`retry` 5,000 on 200 partitions", retry + " --yes", RETRY, UNRETRY, "");
        System.out.println(
                "\nLoad average: " + Files.readString(Path.of("/proc/loadavg")).substring(0, 14));
    }

    /**
     * Runs the two sides in turn, and prints their medians.
     *
     * @param reset SQL that takes back what either side changed
     * @param first a command that must come before each side
     */
    private void compare(String title, String command, String sql, String reset, String first) throws IOException {
        List<Double> hand = new ArrayList<>();
        List<Double> weir = new ArrayList<>();
        List<Double> inDatabase = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            // A new home for each round, so that no report finds the history of an earlier one.
            Path home = Files.createTempDirectory(folder, "home");
            weir(home, first);
            long began = System.nanoTime();
            byHand.execute(sql);
            hand.add((System.nanoTime() - began) / 1e6);
            database.execute(reset);

            weir(home, first);
            double before = BenchmarkServer.databaseMillis(database, role);
            began = System.nanoTime();
            weir(home, command.replace("LAST", lastAction));
            weir.add((System.nanoTime() - began) / 1e6);
            inDatabase.add(BenchmarkServer.databaseMillis(database, role) - before);
            database.execute(reset);
        }
        System.out.printf(
                "| %s | %,.0f ms | %,.0f ms | %,.1f | %,.0f ms | %,.1f |%n",
                title,
                median(hand),
                median(weir),
                median(weir) / median(hand),
                median(inDatabase),
                median(inDatabase) / median(hand));
    }

    private void weir(Path home, String command) throws IOException {
        if (command.isEmpty()) {
            return;
        }
        List<String> words = new ArrayList<>(List.of(command.split(" ", -1)));
        words.add(1, TestDatabase.url(role));
        words.addFirst("weir.Launcher");
        Matcher action = ACTION.matcher(java("-XX:AOTCache=", words, home));
        lastAction = action.find() ? action.group(1) : lastAction;
    }

    private String java(String cacheOption, List<String> arguments, Path home) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "@packaging/java.options",
                cacheOption + folder.resolve("commands.aot"),
                "-cp",
                classPath);
        command.redirectErrorStream(true).command().addAll(arguments);
        command.environment().put("WEIR_HOME", home.toString());
        Process process = command.start();
        String output = String.join("\n", process.inputReader().lines().toList());
        // The doctor's status tells of its findings, and is no failure.
        if (process.onExit().join().exitValue() != 0 && !arguments.contains("doctor")) {
            throw new IllegalStateException(output);
        }
        return output;
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
