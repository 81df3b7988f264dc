package weir.ui.kit;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.util.Duration;
import javafx.util.Subscription;

/** Delays slow work on the FX thread until the next frame has been drawn, so that what is ready shows first. */
public final class NextFrame {
    /** JavaFX does not tell when a frame has been drawn. */
    private static final Duration DRAWING_TIME = Duration.millis(35);

    private NextFrame() {}

    /** Unsubscribe to drop the work. */
    public static Subscription runAfter(Scene scene, Runnable work) {
        PauseTransition drawing = new PauseTransition(DRAWING_TIME);
        Runnable laidOut = drawing::play;
        scene.addPostLayoutPulseListener(laidOut);
        drawing.setOnFinished(_ -> {
            scene.removePostLayoutPulseListener(laidOut);
            work.run();
        });
        Platform.requestNextPulse();
        return () -> {
            scene.removePostLayoutPulseListener(laidOut);
            drawing.stop();
        };
    }
}
