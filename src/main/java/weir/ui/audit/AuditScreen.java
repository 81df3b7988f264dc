package weir.ui.audit;

import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Context;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Screen;

/** The Audit tab. */
public final class AuditScreen implements Screen {
    private final Node node = Placeholder.empty(Feather.BOOK_OPEN, "Audit", "This screen is not built yet.");

    public AuditScreen(Context context) {}

    @Override
    public Node node() {
        return node;
    }
}
