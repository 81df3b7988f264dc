package weir.startup;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import weir.Launcher;
import weir.demo.Demo;
import weir.store.AppFolders;
import weir.ui.kit.ScreenName;

/** Runs the window while the JVM records the classes for its start-up cache. */
public final class WindowTraining {
    private static final Duration ON_EACH_SCREEN = Duration.ofMillis(1500);

    private WindowTraining() {}

    public static void main(String[] arguments) throws Exception {
        AppFolders home = AppFolders.fromEnvironment();
        CommandTraining.logInOverTls(home, Path.of(arguments[0]));
        // It ends with the JVM.
        String url = CommandTraining.saveAndAddress(home, Demo.start(home));
        Files.writeString(
                home.settings().resolve("window.json"),
                "{\"version\": 1, \"place\": {\"width\": 1400, \"height\": 920}, \"ranges\": {\"other\": 300}}");
        Milestones milestones = new Milestones();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                tour(milestones.charts.get(3, TimeUnit.MINUTES));
            } catch (Exception failure) {
                failure.printStackTrace();
                System.exit(1);
            }
        });
        Launcher.main(new String[] {"open", url});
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
