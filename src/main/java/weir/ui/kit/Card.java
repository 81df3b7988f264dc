package weir.ui.kit;

import atlantafx.base.controls.Spacer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A titled panel whose body takes all spare room. */
public class Card extends VBox {
    private final Label title;
    private final HBox header;

    public Card(String title, Node body) {
        this(title);
        setBody(body);
    }

    /** For a subclass, which sets the body once its own fields exist. */
    protected Card(String title) {
        this.title = Nodes.unshrinkable(title, "panel-title");
        this.header = Nodes.hbox("panel-header", this.title, new Spacer());
        getStyleClass().add("panel");
        getChildren().add(header);
    }

    public final String title() {
        return title.getText();
    }

    protected final void setBody(Node body) {
        getChildren().add(Nodes.growing(body));
    }

    /** Defines what the card shows, in a tooltip on its title. */
    public Card explained(String definition) {
        title.setGraphic(Nodes.icon(Feather.INFO));
        Hint.set(title, definition);
        return this;
    }

    /** Puts controls or a remark at the right of the title. */
    public Card beside(Node... nodes) {
        header.getChildren().addAll(nodes);
        return this;
    }
}
