package weir.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Parent;
import weir.db.saved.Profile;
import weir.model.ChartSample;
import weir.model.Count;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.Timeline;
import weir.model.Verdict;
import weir.testing.LoneOverview;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;

/**
 * What the Overview costs with a whole day of noisy samples in view: the FX thread's time for one refresh, and the
 * process's share of a core at one refresh a second. It renders in software, which a graphics card would spare.
 */
public final class OverviewBenchmark {
    private static final int DAY = 86_400;
    private static final int REFRESHES = 300;
    private static final int IDLE_SECONDS = 30;

    private final Random random = new Random(1);
    private final TestWindow window;
    private final ObjectProperty<Snapshot> snapshots;
    private Timeline timeline = Timeline.EMPTY;

    private OverviewBenchmark(TestWindow window) {
        this.window = window;
        window.awaitText("tenant-0");
        snapshots = new SimpleObjectProperty<>(window.context().snapshot().getValue());
        long now = snapshots.get().at().toEpochMilli();
        for (int second = DAY; second > 0; second--) {
            timeline = timeline.append(sample(now - 1000L * second));
        }
        LoneOverview _ = new LoneOverview(window, snapshots);
        window.clickOn("#range-24h");
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        System.setProperty("headless.geometry", "1600x1000-32");
        Path home = Files.createTempDirectory(Path.of("target"), "overview");
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            new OverviewBenchmark(window).run();
            window.savePicture(Path.of("target", "overview-benchmark.png"));
        }
        System.exit(0);
    }

    private void run() throws InterruptedException {
        // The first round warms the compiler up, as a day of watching would have.
        refreshes();
        double[][] millis = refreshes();
        System.out.printf("%,d samples in view, %d refreshes%n", timeline.size(), REFRESHES);
        report("FX thread, elapsed", millis[0]);
        report("FX thread, processor", millis[1]);
        Duration before = processorTime();
        long started = System.nanoTime();
        for (int second = 0; second < IDLE_SECONDS; second++) {
            Snapshot next = next();
            window.get(() -> {
                snapshots.set(next);
                return next;
            });
            Thread.sleep(1000);
        }
        System.out.printf(
                "Whole process, left alone: %.1f%% of a core%n",
                100.0 * processorTime().minus(before).toNanos() / (System.nanoTime() - started));
    }

    /** Each from the snapshot's arrival until styling, layout and the canvases' drawing are done. */
    private double[][] refreshes() throws InterruptedException {
        double[][] millis = new double[2][REFRESHES];
        for (int round = 0; round < REFRESHES; round++) {
            Snapshot next = next();
            double[] took = window.get(() -> {
                long elapsed = System.nanoTime();
                long processor = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                snapshots.set(next);
                Parent root = window.stage().getScene().getRoot();
                root.applyCss();
                root.layout();
                return new double[] {
                    (System.nanoTime() - elapsed) / 1e6,
                    (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - processor) / 1e6
                };
            });
            millis[0][round] = took[0];
            millis[1][round] = took[1];
            Thread.sleep(60);
        }
        return millis;
    }

    private static void report(String what, double[] millis) {
        Arrays.sort(millis);
        System.out.printf(
                "%s: median %.1f ms, p95 %.1f ms%n", what, millis[millis.length / 2], millis[millis.length * 95 / 100]);
    }

    private static Duration processorTime() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private Snapshot next() {
        Snapshot last = snapshots.get();
        timeline = timeline.append(sample(last.at().toEpochMilli() + 1000));
        return new Snapshot(
                last.at().plusSeconds(1),
                changed(last.reading()),
                null,
                Verdict.DRAINING,
                last.at(),
                600.0,
                5,
                timeline,
                List.of());
    }

    /** Every count moves, so that each label is laid out again as on a busy queue. */
    private Reading changed(Reading last) {
        Map<JobState, Count> counts = new EnumMap<>(JobState.class);
        Map<Integer, Map<JobState, Long>> attempts = new TreeMap<>();
        for (JobState state : last.states()) {
            counts.put(state, new Count(random.nextLong(5_000, 10_000), true, last.at()));
            for (int attempt = 0; attempt < 5; attempt++) {
                attempts.computeIfAbsent(attempt, _ -> new EnumMap<>(JobState.class))
                        .put(state, random.nextLong(1000));
            }
        }
        return new Reading(
                last.at(),
                last.server(),
                last.states(),
                counts,
                last.otherValues(),
                attempts,
                last.backlog(),
                last.hasOutbox(),
                last.unpublished(),
                last.tenants(),
                last.breakdown(),
                last.flow(),
                1,
                null,
                null,
                last.notes(),
                List.of());
    }

    private ChartSample sample(long millis) {
        float burst = (float) Math.pow(Math.max(0, Math.sin(millis / 3e6)), 6);
        float wait = 400 * burst + random.nextFloat(10);
        return new ChartSample(
                millis,
                false,
                80 * burst + random.nextFloat(10),
                40 * burst + random.nextFloat(10),
                random.nextFloat(2),
                0,
                9000 * burst + random.nextInt(200),
                100 + random.nextInt(40),
                0,
                15,
                wait,
                0.9f * wait,
                0.5f * wait,
                random.nextFloat(2));
    }
}
