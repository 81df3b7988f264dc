package weir.ui.action;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import weir.mapping.action.MappedSwitch.Position;
import weir.model.Format;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's menu that pauses and resumes named queues. It shows only where the library has a switch. */
public final class PauseMenu extends MenuButton {
    private static final int MAX_LISTED = 20;
    private static final String HELP = "Pause or resume a named queue";

    private final QueueContext context;
    private Subscription reading = Subscription.EMPTY;

    public PauseMenu(QueueContext context) {
        this.context = context;
        setId("pause-menu");
        getStyleClass().addAll(Styles.SMALL, Styles.FLAT, Styles.BUTTON_ICON);
        setGraphic(Nodes.icon(Feather.PAUSE_CIRCLE));
        setMinWidth(USE_PREF_SIZE);
        setAccessibleText(HELP);
        Hint.set(this, HELP);
        Nodes.setShown(this, false);
        // The list may be out of date for a moment. An item's preview reads its own queue's switch again.
        setOnShowing(_ -> read());
        context.actions().ended().subscribe(_ -> read());
        context.onMappingChanged(this::read);
    }

    private void read() {
        reading.unsubscribe();
        if (context.service().actions().rules().hasPauseSwitch()) {
            reading = context.inBackground(
                    () -> context.service().actions().switchPositions(MAX_LISTED + 1), this::list, failure -> {
                        getItems().setAll(remark(failure.sentence()));
                        Nodes.setShown(this, true);
                    });
        }
    }

    private void list(List<Position> queues) {
        getItems().setAll(queues.stream().limit(MAX_LISTED).map(this::item).toList());
        if (queues.size() > MAX_LISTED) {
            getItems().add(remark("For any other, first choose it as the queue to watch."));
        }
        Nodes.setShown(this, !queues.isEmpty());
    }

    private MenuItem item(Position queue) {
        MenuItem item = Nodes.menuItem(
                words(queue), () -> ActionLauncher.from(context, this).setSwitch(queue.queue(), !queue.isPaused()));
        item.setMnemonicParsing(false);
        item.setGraphic(Nodes.icon(queue.isPaused() ? Feather.PLAY : Feather.PAUSE));
        return item;
    }

    private static String words(Position queue) {
        return (queue.isPaused() ? "Resume " : "Pause ") + Format.printable(queue.queue()) + "…";
    }

    private static MenuItem remark(String sentence) {
        MenuItem remark = new MenuItem(sentence);
        remark.setDisable(true);
        return remark;
    }
}
