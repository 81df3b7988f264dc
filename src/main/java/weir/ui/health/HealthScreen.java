package weir.ui.health;

import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Context;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Screen;

/** The Health tab. */
public final class HealthScreen implements Screen {
    private final Node node = Placeholder.empty(Feather.HEART, "Health", "This screen is not built yet.");

    public HealthScreen(Context context) {}

    @Override
    public Node node() {
        return node;
    }
}
