package weir.ui.search;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.controlsfx.control.textfield.CustomTextField;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** The header's search field. Its results show in a {@link SearchPopup}, which is built at the first use. */
public final class SearchBox extends CustomTextField {
    private final QueueContext context;
    private @Nullable SearchPopup popup;
    private @Nullable Node previousFocus;

    public SearchBox(QueueContext context) {
        this.context = context;
        setId("search");
        setAccessibleText("Search");
        fitToQueue();
        context.onMappingChanged(this::fitToQueue);
        setLeft(Nodes.icon(Feather.SEARCH));
        Label shortcut = Nodes.label(KeyCombination.valueOf("Shortcut+K").getDisplayText(), "muted", "small");
        setRight(shortcut);
        textProperty().subscribe((_, text) -> {
            shortcut.setVisible(text.isEmpty());
            popup().edited();
        });
        addEventFilter(KeyEvent.KEY_PRESSED, key -> popup().key(key));
        setOnMouseClicked(_ -> popup().reopen());
        focusedProperty().subscribe((_, focused) -> {
            // Not when it is the whole window that has lost the focus, as it does to a click on the results.
            if (!focused
                    && popup != null
                    && getScene() != null
                    && !equals(getScene().getFocusOwner())) {
                popup.hide();
            }
        });
    }

    @Override
    public void paste() {
        String text = Clipboard.getSystemClipboard().getString();
        if (text != null) {
            popup().pasted(text);
        }
    }

    private void fitToQueue() {
        setPromptText(context.capabilities().hasDocuments() ? "Find a document" : "Find a job");
    }

    /** What Ctrl+K does. */
    public void takeFocus() {
        if (!isFocused()) {
            previousFocus = getScene().getFocusOwner();
        }
        requestFocus();
        selectAll();
        popup().reopen();
    }

    private SearchPopup popup() {
        if (popup == null) {
            popup = new SearchPopup(context, this, this::leave);
            context.onClose(popup::close);
        }
        return popup;
    }

    private void leave() {
        if (previousFocus != null) {
            previousFocus.requestFocus();
        }
    }
}
