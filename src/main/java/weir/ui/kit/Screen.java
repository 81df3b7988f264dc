package weir.ui.kit;

import java.time.Instant;
import java.util.Optional;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;

/**
 * What one tab shows. It is built when first opened, and every method is called on the FX thread. To add a screen,
 * name it in {@link ScreenName}; the compiler then asks for its constructor in {@code Screens}.
 */
public abstract class Screen extends VBox {
    protected final QueueContext context;

    /** @param stylesheet the name of a resource beside the screen's class */
    protected Screen(QueueContext context, String stylesheet, String... styleClasses) {
        this.context = context;
        getStyleClass().addAll(styleClasses);
        Nodes.addStylesheet(this, getClass(), stylesheet);
    }

    /**
     * The screen is now in view. Polling and listening start here, so that hidden screens cost nothing.
     *
     * @return stops them again, and is called when the screen is hidden
     */
    public abstract Subscription shown();

    /** Puts a link to what it shows on the clipboard. */
    public void copyLink() {
        context.notices().refusal("Nothing here has a link", "A job, a list of jobs and a failure group have one.");
    }

    /** When the screen was frozen, if it is. The status bar then stops saying "live". */
    public Optional<Instant> frozenAt() {
        return Optional.empty();
    }
}
