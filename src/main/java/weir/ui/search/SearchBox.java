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
public final class SearchBox {
    private final QueueContext context;
    private final CustomTextField field = new CustomTextField() {
        @Override
        public void paste() {
            String text = Clipboard.getSystemClipboard().getString();
            if (text != null) {
                popup().pasted(text);
            }
        }
    };
    private @Nullable SearchPopup popup;
    private @Nullable Node previousFocus;

    public SearchBox(QueueContext context) {
        this.context = context;
        field.setId("search");
        field.setAccessibleText("Search");
        mappingChanged();
        field.setLeft(Nodes.icon(Feather.SEARCH));
        Label shortcut = Nodes.label(KeyCombination.valueOf("Shortcut+K").getDisplayText(), "muted", "small");
        field.setRight(shortcut);
        field.textProperty().subscribe((_, text) -> {
            shortcut.setVisible(text.isEmpty());
            popup().edited();
        });
        field.addEventFilter(KeyEvent.KEY_PRESSED, key -> popup().key(key));
        field.setOnMouseClicked(_ -> popup().reopen());
        field.focusedProperty().subscribe((_, focused) -> {
            // Not when it is the whole window that has lost the focus, as it does to a click on the results.
            if (!focused
                    && popup != null
                    && field.getScene() != null
                    && !field.equals(field.getScene().getFocusOwner())) {
                popup.hide();
            }
        });
    }

    public void mappingChanged() {
        field.setPromptText(context.capabilities().hasDocuments() ? "Find a document" : "Find a job");
    }

    public Node node() {
        return field;
    }

    /** What Ctrl+K does. */
    public void focus() {
        if (!field.isFocused()) {
            previousFocus = field.getScene().getFocusOwner();
        }
        field.requestFocus();
        field.selectAll();
        popup().reopen();
    }

    public void close() {
        if (popup != null) {
            popup.close();
        }
    }

    private SearchPopup popup() {
        if (popup == null) {
            popup = new SearchPopup(context, field, this::leave);
        }
        return popup;
    }

    private void leave() {
        if (previousFocus != null) {
            previousFocus.requestFocus();
        }
    }
}
