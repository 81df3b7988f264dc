package weir.ui.search;

import javafx.scene.Node;
import javafx.scene.control.TextField;
import weir.ui.kit.Context;

/** The header's way to find a document. */
public final class SearchBox {
    private final TextField field = new TextField();

    public SearchBox(Context context) {
        field.setPromptText("Find a document");
    }

    public Node node() {
        return field;
    }

    /** What Ctrl+K does. */
    public void focus() {
        field.requestFocus();
    }

    public void close() {}
}
