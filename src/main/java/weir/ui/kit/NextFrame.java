package weir.ui.kit;

import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.util.Duration;
import javafx.util.Subscription;

/** Lets what is ready reach the screen before slow work takes the FX thread, which the pixels need too. */
public final class NextFrame {
    /** JavaFX does not tell when a frame has been drawn. */
    private static final Duration DRAWING = Duration.millis(35);

    private NextFrame() {}

    /** Unsubscribe to drop the work. */
    public static Subscription afterNext(Scene scene, Runnable work) {
        PauseTransition drawing = new PauseTransition(DRAWING);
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
