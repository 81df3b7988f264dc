package weir.ui.queues;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.model.Dimension;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's choice of one named queue. It shows only where the table has them. */
public final class QueueChooser {
    private final QueueContext context;
    private final Consumer<@Nullable String> reopen;
    private final Button button;
    private @Nullable QueueList list;

    /** The consumer is given the queue to open the connection on, or null for all of them. */
    public QueueChooser(QueueContext context, Consumer<@Nullable String> reopen) {
        this.context = context;
        this.reopen = reopen;
        String name = Objects.requireNonNullElse(context.service().description().namedQueue(), QueueList.ALL);
        button = Nodes.button(name, this::open, Styles.FLAT);
        button.setId("queue-chooser");
        button.setGraphic(Nodes.icon(Feather.LAYERS));
        button.setMinWidth(110);
        button.setMaxWidth(220);
        Hint.set(button, name + ". Choose one of this table's named queues, and every screen and action keeps to it.");
        mappingChanged();
    }

    public void mappingChanged() {
        Nodes.setShown(button, context.capabilities().slicesBy(Dimension.QUEUE));
    }

    public Node node() {
        return button;
    }

    public void close() {
        if (list != null) {
            list.hide();
        }
    }

    private void open() {
        if (list == null) {
            list = new QueueList(context, reopen);
        }
        list.showUnder(button);
    }
}
