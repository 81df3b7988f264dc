package weir.ui.queues;

import atlantafx.base.theme.Styles;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's choice of one named queue, kind or tenant. It shows only where the table has one of them. */
public final class QueueChooser extends Button {
    /** Built at the first click, and kept so that it opens with the last counts. */
    private @Nullable QueueList list;

    public QueueChooser(QueueContext context) {
        super("", Nodes.icon(Feather.LAYERS));
        setId("queue-chooser");
        getStyleClass().add(Styles.FLAT);
        setMnemonicParsing(false);
        setMinWidth(110);
        setMaxWidth(220);
        context.navigation().narrowing().subscribe(narrowed -> {
            String chosen = Stream.concat(
                            Stream.ofNullable(context.description().namedQueue()), narrowed.values().stream())
                    .collect(Collectors.joining(", "));
            setText(chosen.isEmpty() ? QueueList.ALL : chosen);
            Hint.set(this, getText() + ". Choose a named queue, a kind or a tenant, and the screens keep to it.");
        });
        setOnAction(_ -> {
            list = list == null ? new QueueList(context) : list;
            list.open(this);
        });
        context.mappingChanges()
                .subscribe(
                        _ -> Nodes.setShown(this, !QueueList.dimensions(context).isEmpty()));
    }
}
