package weir.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Parent;
import weir.db.saved.Profile;
import weir.model.Dimension;
import weir.model.Snapshot;
import weir.testing.LoneOverview;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.ui.breakdown.BreakdownScreen;
import weir.ui.breakdown.RecentDetails;

/** The FX thread's time for one refresh of the Breakdown, with 2,000 tenants whose numbers and order all change. */
public final class BreakdownBenchmark {
    private static final int REFRESHES = 200;

    private BreakdownBenchmark() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        System.setProperty("headless.geometry", "1600x1000-32");
        Path home = Files.createTempDirectory(Path.of("target"), "breakdown");
        try (TestDatabase database = TestDatabase.empty().withTasks(0, 0, 0);
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            List<Snapshot> readings = List.of(afterMoreJobs(database, window), afterMoreJobs(database, window));
            ObjectProperty<Snapshot> snapshots = new SimpleObjectProperty<>(readings.getFirst());
            RecentDetails trails = new RecentDetails();
            readings.forEach(trails::take);
            LoneOverview _ = new LoneOverview(window, snapshots, context -> new BreakdownScreen(context, trails));
            window.clickOn("#by-tenant");
            double[] millis = new double[REFRESHES];
            // The first round warms the compiler up.
            for (int round = 0; round < 2 * REFRESHES; round++) {
                Snapshot next = readings.get((round + 1) % 2);
                millis[round % REFRESHES] = window.get(() -> {
                    long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
                    snapshots.set(next);
                    Parent root = window.stage().getScene().getRoot();
                    root.applyCss();
                    root.layout();
                    return (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began) / 1e6;
                });
                Thread.sleep(40);
            }
            Arrays.sort(millis);
            System.out.printf(
                    "%,d rows, FX thread's processor time: median %.1f ms, p95 %.1f ms%n",
                    readings.getLast()
                            .reading()
                            .breakdown()
                            .by(Dimension.TENANT)
                            .size(),
                    millis[REFRESHES / 2],
                    millis[REFRESHES * 95 / 100]);
        }
        System.exit(0);
    }

    private static Snapshot afterMoreJobs(TestDatabase database, TestWindow window) {
        database.execute(
                "INSERT INTO tasks (queue, kind, tenant) SELECT 'ocr', 'k', 't' || floor(random() * 2000) FROM generate_series(1, 25000)");
        long jobs = database.count("SELECT count(*) FROM tasks");
        return TestWindow.patiently()
                .until(
                        () -> window.context().snapshot().getValue(),
                        latest -> latest.reading() != null
                                && latest.reading().breakdown().whole().backlog() == jobs);
    }
}
