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
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.SavedConnections;
import weir.connect.Source;
import weir.startup.Announcer;
import weir.startup.EmptyWindow;
import weir.testing.TestDatabase;

/**
 * How soon the packaged Weir starts, against an empty window, and how much memory it holds. It takes the installed
 * package, or else the image that {@code packaging/build} left. With no display, it starts Xvfb.
 */
public final class StartupBenchmark {
    private static final int ROUNDS = 7;
    private static final Duration WATCHING = Duration.ofSeconds(60);

    private enum Case {
        EMPTY("Empty window", 1),
        WINDOW("Weir's window", 2),
        NUMBERS("Live numbers, saved connection", 3),
        FIRST_DEMO("Live demo, first ever start", 10),
        DEMO("Live demo", 10),
        STATUS("weir status", 1.5);

        final String title;
        final double target;

        Case(String title, double target) {
            this.title = title;
            this.target = target;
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
        new SavedConnections(Home.in(folder.resolve("usual")))
                .save(Profile.of(source).named("Saved"));
        trainEmptyWindow();
        // The first round fills the system's file cache.
        round(0);
        times.clear();
        for (int round = 1; round <= ROUNDS; round++) {
            round(round);
        }
        for (Case measured : Case.values()) {
            System.out.printf(
                    "%-32s %5.2f s %5.2fx (target %4.1fx)   processor %5.2f s %5.2fx%n",
                    measured.title,
                    median(measured, Time::wall),
                    median(measured, Time::wall) / median(Case.EMPTY, Time::wall),
                    measured.target,
                    median(measured, Time::cpu),
                    median(measured, Time::cpu) / median(Case.EMPTY, Time::cpu));
        }
        try (Launch saved = window("usual");
                Launch demo = window("usual", "demo")) {
            saved.until("numbers");
            demo.until("numbers");
            Thread.sleep(WATCHING);
            System.out.printf(
                    "Most resident in %d s: %d MB on the saved connection, %d MB on the demo (target 300 MB)%n",
                    WATCHING.toSeconds(), saved.peakMegabytes(), demo.peakMegabytes());
        }
    }

    /** The empty window gets a cache of its own, as it would if it were the product. */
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
        String instead = "-XX:AOTCache=" + folder.resolve("empty.aot") + " " + Announcer.class.getName() + " "
                + EmptyWindow.class.getName();
        // JavaFX complains when it is stopped in the middle of a frame.
        try (Launch empty = new Launch(weir("usual", instead).redirectError(Redirect.DISCARD))) {
            note(Case.EMPTY, empty.until("window"));
        }
        try (Launch saved = window("usual")) {
            note(Case.WINDOW, saved.until("window"));
            note(Case.NUMBERS, saved.until("numbers"));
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
