package weir.benchmark;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import weir.db.libpq.Source;
import weir.demo.ControlledServer;
import weir.history.FullStore;
import weir.history.History;
import weir.team.TestTeam;
import weir.testing.Jobs;
import weir.testing.TestDatabase;
import weir.testing.TestServer;

/**
 * What one recorder of 50 queues costs and how soon a second takes over ("recorder"), and how long the charts take to
 * read any range of a full history from a team's store ("ranges"). The variable QUEUES sets another number.
 */
public final class TeamBenchmark {
    private static final int QUEUES = Integer.parseInt(System.getenv().getOrDefault("QUEUES", "50"));
    private static final int JOBS_A_SECOND = 5;
    private static final int SETTLING_SECONDS = 30;
    private static final int MEASURED_SECONDS = 60;

    private TeamBenchmark() {}

    public static void main(String[] cases) throws Exception {
        Path folder = Files.createTempDirectory(Path.of("target"), "team-benchmark");
        try (ControlledServer server = TestServer.start(Map.of("max_connections", "400"));
                TestTeam team = new TestTeam(TestDatabase.on(server.superuser()))) {
            if (BenchmarkServer.isPicked("recorder", cases)) {
                recorder(server.superuser(), team, folder);
            }
            if (BenchmarkServer.isPicked("ranges", cases)) {
                ranges(team, folder);
            }
        }
    }

    private static void recorder(Source server, TestTeam team, Path folder) throws IOException, InterruptedException {
        List<TestDatabase> queues = Stream.generate(
                        () -> TestDatabase.on(server).withParseJobs(2000, 100, TestDatabase.Index.COMPOSITE))
                .limit(QUEUES)
                .toList();
        List<String> urls =
                queues.stream().map(queue -> TestDatabase.url(queue.reader())).toList();
        List<Handle> workers = queues.stream().map(TestDatabase::open).toList();
        try (Launch first = record(urls, team, folder.resolve("first"))) {
            waitFor(() -> team.database.count("SELECT count(read) FROM weir.leaders") == QUEUES);
            System.out.printf(
                    "Leads all %d queues after %.0f s%n", QUEUES, first.soFar().wall());
            work(workers, SETTLING_SECONDS);
            Launch.Time before = first.soFar();
            work(workers, MEASURED_SECONDS);
            Launch.Time after = first.soFar();
            System.out.printf(
                    "Over %.0f s: %.2f of a core. At most %d MB resident%n",
                    after.wall() - before.wall(),
                    (after.cpu() - before.cpu()) / (after.wall() - before.wall()),
                    first.peakMegabytes());
            takeOver(first, urls, team, folder.resolve("second"));
        } finally {
            workers.forEach(Handle::close);
        }
    }

    private static void takeOver(Launch first, List<String> urls, TestTeam team, Path home) throws IOException {
        try (Launch _ = record(urls, team, home)) {
            waitFor(() -> Files.readAllLines(logOf(home)).stream()
                            .filter(line -> line.contains("stands by"))
                            .count()
                    >= QUEUES);
            team.database.execute("CREATE TABLE public.led_before AS SELECT recorder FROM weir.leaders");
            long killed = System.nanoTime();
            first.kill();
            waitFor(() ->
                    team.database.count("SELECT count(*) FROM weir.leaders JOIN public.led_before USING (recorder)")
                            == 0);
            System.out.printf("A second leads them all %.1f s after SIGKILL%n", (System.nanoTime() - killed) / 1e9);
        }
    }

    private static Launch record(List<String> urls, TestTeam team, Path home) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@packaging/java.options",
                "-cp",
                System.getProperty("java.class.path"),
                "weir.Launcher",
                "record",
                "--team",
                team.url("recorder")));
        command.addAll(urls);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(logOf(home).toFile());
        builder.environment().put("WEIR_HOME", home.toString());
        // As the installed launcher does.
        builder.environment().put("MALLOC_ARENA_MAX", "2");
        return new Launch(builder);
    }

    private static Path logOf(Path home) {
        return Path.of(home + ".log");
    }

    /** Each second, jobs arrive in every queue and as many finish. */
    private static void work(List<Handle> workers, int seconds) throws InterruptedException {
        Instant next = Instant.now();
        for (int second = 0; second < seconds; second++) {
            for (Handle worker : workers) {
                worker.execute(Jobs.arrive(JOBS_A_SECOND) + Jobs.work(JOBS_A_SECOND, "done"));
            }
            next = next.plusSeconds(1);
            Thread.sleep(Duration.between(Instant.now(), next));
        }
    }

    private static void waitFor(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2))
                .pollInterval(Duration.ofMillis(200))
                .until(condition);
    }

    private static void ranges(TestTeam team, Path folder) throws IOException {
        Instant now = Instant.now().truncatedTo(ChronoUnit.HOURS);
        Path file = folder.resolve("full.db");
        FullStore.write(file, now);
        try (History full = History.at(file);
                History teams = new History(team.newQueue());
                History window = History.inMemory()) {
            long began = System.nanoTime();
            full.copyTo(teams, _ -> {});
            System.out.printf(
                    "Importing a full history: %.0f s, and the database has %d MB%n",
                    (System.nanoTime() - began) / 1e9,
                    team.database.count("SELECT pg_database_size(current_database()) / 1000000"));
            team.database.execute("ANALYZE");
            HistoryBenchmark.readRanges(window.alsoReading(teams), now);
        } finally {
            Files.delete(file);
        }
    }
}
