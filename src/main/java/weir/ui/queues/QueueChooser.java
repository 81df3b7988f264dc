package weir.ui.queues;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import javafx.scene.control.Button;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.model.Dimension;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's choice of one named queue. It shows only where the table has them. */
public final class QueueChooser extends Button {
    /** Built at the first click, and kept so that it opens with the last counts. */
    private @Nullable QueueList list;

    public QueueChooser(QueueContext context) {
        super(
                Objects.requireNonNullElse(context.description().namedQueue(), QueueList.ALL),
                Nodes.icon(Feather.LAYERS));
        setId("queue-chooser");
        getStyleClass().add(Styles.FLAT);
        setMnemonicParsing(false);
        setMinWidth(110);
        setMaxWidth(220);
        Hint.set(
                this,
                getText() + ". Choose one of this table's named queues, and every screen and action keeps to it.");
        setOnAction(_ -> {
            list = list == null ? new QueueList(context) : list;
            list.open(this);
        });
        context.mappingChanges()
                .subscribe(_ -> Nodes.setShown(this, context.capabilities().slicesBy(Dimension.QUEUE)));
    }
}
