package weir.ui.kit;

import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/**
 * An icon and a message, shown in place of content that is loading, empty or unreadable. It has no animation, so it
 * costs no CPU.
 */
public final class Placeholder extends VBox {
    private final HBox buttons = Nodes.hbox("placeholder-buttons");

    private Placeholder(Node icon, String title, String detail) {
        getStyleClass().add("placeholder-view");
        getChildren().addAll(icon, Nodes.paragraph(title, "placeholder-title"));
        if (!detail.isEmpty()) {
            getChildren().add(Nodes.paragraph(detail, "placeholder-detail"));
        }
    }

    /** Such as "Reading the journal…". */
    public static Placeholder loading(String what) {
        return new Placeholder(Nodes.icon(Feather.LOADER), what, "");
    }

    public static Placeholder empty(Ikon icon, String title, String detail) {
        return new Placeholder(Nodes.icon(icon), title, detail);
    }

    public static Placeholder error(String title, String sentence) {
        return new Placeholder(Nodes.icon(Feather.ALERT_TRIANGLE, "bad"), title, sentence);
    }

    /** Adds a button, such as "Try again" or "Clear the filter". */
    public Placeholder withButton(String text, Runnable action) {
        if (buttons.getChildren().isEmpty()) {
            getChildren().add(buttons);
        }
        buttons.getChildren().add(Nodes.button(text, action));
        return this;
    }
}
