package weir.startup;

import com.sun.javafx.perf.PerformanceTracker;
import java.util.concurrent.CompletableFuture;
import javafx.collections.ListChangeListener;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.stage.Window;

/** Watches the first window of this JVM from outside Weir's code. Each milestone is a frame that has been drawn. */
final class Milestones {
    final CompletableFuture<Scene> window = new CompletableFuture<>();
    final CompletableFuture<Scene> numbers = new CompletableFuture<>();

    private volatile boolean numbersLaidOut;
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
        scene.addPostLayoutPulseListener(() -> numbersLaidOut = numbersLaidOut
                || (scene.lookup("#tile-queued .tile-number") instanceof Label count
                        && count.getText().chars().anyMatch(Character::isDigit)));
        frames = PerformanceTracker.getSceneTracker(scene);
        frames.setOnRenderedFrameTask(() -> {
            window.complete(scene);
            if (numbersLaidOut) {
                numbers.complete(scene);
            }
        });
    }
}
