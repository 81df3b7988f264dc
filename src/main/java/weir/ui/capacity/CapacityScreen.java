package weir.ui.capacity;

import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Context;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Screen;

/** The Capacity tab. */
public final class CapacityScreen implements Screen {
    private final Node node = Placeholder.empty(Feather.TRENDING_UP, "Capacity", "This screen is not built yet.");

    public CapacityScreen(Context context) {}

    @Override
    public Node node() {
        return node;
    }
}
