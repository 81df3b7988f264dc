package weir.ui.overview;

import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Context;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Screen;

/** The Overview tab. */
public final class OverviewScreen implements Screen {
    private final Node node = Placeholder.empty(Feather.ACTIVITY, "Overview", "This screen is not built yet.");

    public OverviewScreen(Context context) {}

    @Override
    public Node node() {
        return node;
    }
}
