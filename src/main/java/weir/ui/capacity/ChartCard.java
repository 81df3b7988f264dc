package weir.ui.capacity;

import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import weir.store.AtomicFile;
import weir.ui.export.ExportMenu;
import weir.ui.kit.Card;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;

/**
 * A card of the Capacity tab that holds a chart or table with its export menu, or else the reason why there is none.
 */
class ChartCard extends Card {
    private final StackPane holder = new StackPane();
    private final ExportMenu menu;
    private AtomicFile.@Nullable Content csv;

    ChartCard(QueueContext context, String title, String definition, Node... remarks) {
        super(title);
        setBody(holder);
        menu = new ExportMenu(context, this, () -> Objects.requireNonNull(csv));
        menu.setDisable(true);
        explained(definition).beside(remarks).beside(menu);
    }

    void show(Node content, AtomicFile.Content table) {
        csv = table;
        menu.setDisable(false);
        // Putting it in again would take the focus from it.
        if (!holder.getChildren().contains(content)) {
            holder.getChildren().setAll(content);
        }
    }

    void showInstead(Placeholder reason) {
        menu.setDisable(true);
        holder.getChildren().setAll(reason);
    }
}
