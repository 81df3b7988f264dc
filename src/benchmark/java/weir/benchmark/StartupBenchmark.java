package weir.benchmark;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.io.FileUtils;
import weir.benchmark.Launch.Time;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.startup.Announcer;
import weir.startup.EmptyWindow;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

/**
 * How soon the packaged Weir starts, against an empty window, and how much memory it holds. It takes the installed
 * package, or else the image that {@code packaging/build} left. With no display, it starts Xvfb.
 */
public final class StartupBenchmark {
    private static final int ROUNDS = 15;
    private static final Duration WATCHING = Duration.ofSeconds(60);

    private enum Case {
        EMPTY("Empty window, same flags"),
        BARE("Empty window, its own cache"),
        WINDOW("Weir's window"),
        NUMBERS("Live numbers, saved connection"),
        CHARTS("Its charts"),
        FIRST_DEMO("Live demo, first ever start"),
        DEMO("Live demo"),
        STATUS("weir status");

        final String title;

        Case(String title) {
            this.title = title;
        }
    }

    private final Map<Case, List<Time>> times = new EnumMap<>(Case.class);
    private final Path image;
    private final Path folder;
    private final String display;
    private final Source source;

    private StartupBenchmark(Path image, Path folder, String display, Source source) {
        this.image = image;
        this.folder = folder;
        this.display = display;
        this.source = source;
    }

    public static void main(String[] arguments) throws Exception {
        Path image = Path.of(Files.exists(Path.of("/opt/weir")) ? "/opt/weir" : "target/dist/weir");
        if (!Files.exists(image)) {
            System.err.println("There is no package to measure. Run packaging/build first.");
            System.exit(1);
        }
        Process xvfb = System.getenv("DISPLAY") != null
                ? null
                : new ProcessBuilder("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24").start();
        Path folder = Files.createTempDirectory("weir-benchmark");
        try (TestDatabase database = TestDatabase.empty().withParseJobs(10_000, 1_000, TestDatabase.Index.COMPOSITE)) {
            String display = xvfb == null
                    ? System.getenv("DISPLAY")
                    : ":" + xvfb.inputReader().readLine();
            System.out.println("Measuring " + image + ": medians of " + ROUNDS + " interleaved rounds");
            new StartupBenchmark(image.toRealPath(), folder, display, database.reader()).run();
        } finally {
            if (xvfb != null) {
                xvfb.destroy();
            }
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private void run() throws IOException, InterruptedException {
        new SavedConnections(AppFolders.in(folder.resolve("usual")))
                .save(Profile.of(source).named("Saved"));
        // As after any earlier use.
        Files.writeString(
                folder.resolve("usual/window.json"),
                "{\"version\": 1, \"place\": {\"x\": 100, \"y\": 40, \"width\": 1400, \"height\": 920}}");
        trainEmptyWindow();
        // The first round fills the system's file cache.
        round(0);
        times.clear();
        for (int round = 1; round <= ROUNDS; round++) {
            round(round);
        }
        System.out.printf("%-32s %6s %10s %9s %9s%n", "", "Time", "Same flags", "Own cache", "Processor");
        for (Case measured : Case.values()) {
            double time = median(measured, Time::wall);
            System.out.printf(
                    "%-32s %5.2fs %9.2fx %8.2fx %8.2fs%n",
                    measured.title,
                    time,
                    time / median(Case.EMPTY, Time::wall),
                    time / median(Case.BARE, Time::wall),
                    median(measured, Time::cpu));
        }
        try (Launch saved = window("usual");
                Launch demo = window("usual", "demo")) {
            saved.until("numbers");
            demo.until("numbers");
            Thread.sleep(WATCHING);
            System.out.printf(
                    "Peak resident memory in %d s: %d MB on the saved connection, %d MB on the demo%n",
                    WATCHING.toSeconds(), saved.peakMegabytes(), demo.peakMegabytes());
        }
    }

    /** Weir's cache is among the flags, and loading it takes time. So a second baseline has a cache of its own. */
    private void trainEmptyWindow() throws IOException {
        Path app = image.resolve("lib/app");
        ProcessBuilder training = new ProcessBuilder(
                image.resolve("lib/runtime/bin/java").toString(),
                "@" + app.resolve("java.options"),
                "-XX:AOTCacheOutput=" + folder.resolve("empty.aot"),
                "-cp",
                app.resolve("weir.jar").toString(),
                Announcer.class.getName(),
                EmptyWindow.class.getName());
        training.environment().put("DISPLAY", display);
        training.redirectError(Redirect.DISCARD);
        try (Launch empty = new Launch(training)) {
            empty.until("window");
        }
        if (!Files.exists(folder.resolve("empty.aot"))) {
            throw new IllegalStateException("The empty window's cache was not made");
        }
    }

    private void round(int round) throws IOException {
        for (Case baseline : List.of(Case.EMPTY, Case.BARE)) {
            String instead = (baseline == Case.BARE ? "-XX:AOTCache=" + folder.resolve("empty.aot") + " " : "")
                    + Announcer.class.getName() + " " + EmptyWindow.class.getName();
            // JavaFX complains when it is stopped in the middle of a frame.
            try (Launch empty = new Launch(weir("usual", instead).redirectError(Redirect.DISCARD))) {
                note(baseline, empty.until("window"));
            }
        }
        try (Launch saved = window("usual")) {
            note(Case.WINDOW, saved.until("window"));
            note(Case.NUMBERS, saved.until("numbers"));
            note(Case.CHARTS, saved.until("charts"));
        }
        try (Launch status = new Launch(weir("usual", "", "status", "Saved"))) {
            note(Case.STATUS, status.untilEnd());
        }
        for (Case start : List.of(Case.FIRST_DEMO, Case.DEMO)) {
            try (Launch demo = window("new-" + round, "demo")) {
                note(start, demo.until("numbers"));
            }
        }
    }

    private Launch window(String home, String... arguments) throws IOException {
        return new Launch(weir(home, Announcer.class.getName(), arguments));
    }

    /** A class among the options comes before Weir's own main class, and so runs in its place. */
    private ProcessBuilder weir(String home, String options, String... arguments) {
        ProcessBuilder command = new ProcessBuilder(image.resolve("bin/weir").toString());
        command.redirectError(Redirect.INHERIT).command().addAll(List.of(arguments));
        command.environment().put("DISPLAY", display);
        command.environment().put("PGPASSWORD", source.password());
        command.environment().put("WEIR_HOME", folder.resolve(home).toString());
        command.environment().merge("WEIR_JAVA_OPTIONS", options, (own, ours) -> own + " " + ours);
        return command;
    }

    private void note(Case measured, Time time) {
        times.computeIfAbsent(measured, _ -> new ArrayList<>()).add(time);
    }

    private double median(Case measured, ToDoubleFunction<Time> measure) {
        return times.get(measured).stream().mapToDouble(measure).sorted().toArray()[ROUNDS / 2];
    }
}
