package weir.ui.kit;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.util.Duration;
import javafx.util.Subscription;

/** Work that the FX thread does later. */
public final class Delays {
    /** JavaFX does not tell when a frame has been drawn. */
    private static final Duration DRAWING_TIME = Duration.millis(35);

    private Delays() {}

    /** A timer that is not yet running. Each time that it is played to its end, it runs the action. */
    public static PauseTransition timer(double millis, Runnable action) {
        PauseTransition timer = new PauseTransition(Duration.millis(millis));
        timer.setOnFinished(_ -> action.run());
        return timer;
    }

    /** Delays slow work until the next frame has been drawn, so that what is ready shows first. Unsubscribe to drop it. */
    public static Subscription afterNextFrame(Scene scene, Runnable work) {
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
