package weir.ui.kit;

import java.time.Instant;
import java.util.Optional;
import javafx.scene.Node;
import javafx.util.Subscription;

/**
 * What one tab shows. It is built when first opened, and every method is called on the FX thread. To add a screen,
 * name it in {@link ScreenName}; the compiler then asks for its constructor in {@code Screens}.
 */
public interface Screen {
    /** Always the same node. */
    Node node();

    /**
     * The screen is now in view. Polling and listening start here, so that hidden screens cost nothing.
     *
     * @return stops them again, and is called when the screen is hidden
     */
    Subscription shown();

    /** A migration has changed the queue's columns or the role's rights. Hidden screens are told too. */
    default void mappingChanged() {}

    /** When the screen was paused, if it is. The status bar then stops saying "live". */
    default Optional<Instant> pausedAt() {
        return Optional.empty();
    }

    /** The connection is about to close. A screen in view is hidden first. */
    default void close() {}
}
