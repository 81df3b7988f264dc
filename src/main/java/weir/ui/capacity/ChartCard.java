package weir.ui.capacity;

import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import weir.report.ExportContent;
import weir.ui.export.ExportMenu;
import weir.ui.kit.Card;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;

/**
 * A card of the Capacity tab that holds a chart or table with its export menu, or else the reason why there is none.
 */
final class ChartCard {
    private final StackPane holder = new StackPane();
    private final Card card;
    private final ExportMenu menu;
    private @Nullable ExportContent csv;

    ChartCard(QueueContext context, String title, String definition, Node... remarks) {
        card = new Card(title, holder).explained(definition).beside(remarks);
        menu = ExportMenu.attach(context, card, title, () -> Objects.requireNonNull(csv));
        menu.setDisable(true);
    }

    Card node() {
        return card;
    }

    void show(Node content, ExportContent table) {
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
