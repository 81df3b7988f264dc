package weir.startup;

import java.io.PrintWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import weir.Launcher;
import weir.cli.WeirCommand;
import weir.connect.Home;
import weir.connect.SavedConnections;
import weir.connect.Source;
import weir.demo.Demo;
import weir.ui.kit.ScreenName;

/**
 * Goes through what users start with, while the JVM records the classes for its start-up cache. It runs on the
 * package's own runtime, so a missing module fails the build. This package ships, as {@code startup.jar}, because a
 * cache holds only for the class path that it was made with; it can use no test library.
 */
public final class Training {
    private static final Duration ON_EACH_SCREEN = Duration.ofMillis(1500);

    private Training() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Home home = Home.fromEnvironment();
        try (Demo demo = Demo.start(home)) {
            SavedConnections saved = new SavedConnections(home);
            saved.save(demo.profile());
            saved.named(demo.profile().name());
            Source source = demo.profile().source();
            String url = "postgres://%s:%s@%s/%s"
                    .formatted(source.user(), source.password(), source.address(), source.database());
            for (List<String> command : List.of(
                    List.of("--help"),
                    List.of("--version"),
                    List.of("status", url),
                    List.of("status", url, "--json"),
                    List.of("watch", url, "--for", "2s"),
                    List.of("find", url, "annual-report.pdf"),
                    List.of("retry", url, "--state", "failed", "--reason", "training"),
                    List.of("report", url, "--since", "1h", "--out", home.data() + "/report.html"),
                    List.of("doctor", url))) {
                run(home, command);
            }
        }
        Milestones milestones = new Milestones();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                tour(milestones.numbers.get(3, TimeUnit.MINUTES));
            } catch (Exception failure) {
                failure.printStackTrace();
                System.exit(1);
            }
        });
        Launcher.main(new String[] {"demo"});
    }

    private static void run(Home home, List<String> command) {
        String[] args = command.toArray(String[]::new);
        int status = WeirCommand.commandLineFor(home, _ -> {}, args)
                .setOut(new PrintWriter(Writer.nullWriter()))
                .execute(args);
        if (status != 0) {
            throw new IllegalStateException("weir " + command.getFirst() + " ended with status " + status);
        }
    }

    private static void tour(Scene scene) throws InterruptedException {
        for (ScreenName screen : ScreenName.values()) {
            CompletableFuture.runAsync(
                            () -> ((ButtonBase) scene.lookup("#tab-" + screen.title())).fire(), Platform::runLater)
                    .join();
            Thread.sleep(ON_EACH_SCREEN);
        }
        Platform.runLater(() -> scene.getWindow().hide());
    }
}
