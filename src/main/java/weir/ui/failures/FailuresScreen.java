package weir.ui.failures;

import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Context;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Screen;

/** The Failures tab. */
public final class FailuresScreen implements Screen {
    private final Node node = Placeholder.empty(Feather.ALERT_CIRCLE, "Failures", "This screen is not built yet.");

    public FailuresScreen(Context context) {}

    @Override
    public Node node() {
        return node;
    }
}
