package weir.ui.kit;

import java.time.Instant;
import java.util.Optional;
import javafx.scene.Node;

/** What one tab shows. It is built when first opened, and every method is called on the FX thread. */
public interface Screen extends AutoCloseable {
    /** Always the same node. */
    Node node();

    /** The screen is now in view. Polling and listening start here, so that hidden screens cost nothing. */
    default void shown() {}

    default void hidden() {}

    /** When the screen was frozen, if it is. The status bar then stops saying "live". */
    default Optional<Instant> pausedAt() {
        return Optional.empty();
    }

    /** The connection is about to close. A screen in view is hidden first. */
    @Override
    default void close() {}
}
