package weir.startup;

import com.sun.javafx.perf.PerformanceTracker;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.stage.Window;

/** Watches the first window of this JVM from outside Weir's code. Each milestone is a frame that is on the screen. */
final class Milestones {
    final CompletableFuture<Scene> window = new CompletableFuture<>();
    final CompletableFuture<Scene> numbers = new CompletableFuture<>();
    final CompletableFuture<Scene> charts = new CompletableFuture<>();

    /** Those that the newest frame has reached. */
    private volatile List<CompletableFuture<Scene>> drawing = List.of();
    /** JavaFX does not keep it alive. */
    private PerformanceTracker frames;

    Milestones() {
        Window.getWindows().addListener((ListChangeListener<Window>) change -> {
            if (frames == null) {
                watch(change.getList().getFirst().getScene());
            }
        });
    }

    private void watch(Scene scene) {
        scene.addPostLayoutPulseListener(() -> drawing = reached(scene));
        frames = PerformanceTracker.getSceneTracker(scene);
        frames.setOnRenderedFrameTask(() -> {
            List<CompletableFuture<Scene>> drawn = drawing;
            // The pixels go to the screen on the FX thread, ahead of this.
            Platform.runLater(() -> drawn.forEach(milestone -> milestone.complete(scene)));
        });
    }

    private List<CompletableFuture<Scene>> reached(Scene scene) {
        if (!(scene.lookup("#tile-queued .tile-number") instanceof Label count)
                || count.getText().chars().noneMatch(Character::isDigit)) {
            return List.of(window);
        }
        return scene.lookup("#flow") == null ? List.of(window, numbers) : List.of(window, numbers, charts);
    }
}
