package weir.ui.welcome;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weir.connect.Profile;
import weir.connect.SavedConnections;
import weir.ui.kit.Background;
import weir.ui.kit.Notices;
import weir.ui.kit.Parts;

/** The three ways in: the demo, a saved connection, and a new one. */
public final class WelcomeScreen extends StackPane {
    private final SavedConnections saved;
    private final Background background;
    private final Opener opener;
    private final HBox masthead;
    private final StackPane formSlot = new StackPane();
    private ConnectionForm form;

    public WelcomeScreen(SavedConnections saved, Background background, Notices notices, Opener opener) {
        this.saved = saved;
        this.background = background;
        this.opener = opener;
        form = new ConnectionForm(saved, background, opener, null);
        formSlot.getChildren().add(form);
        masthead = Parts.styled(
                new HBox(
                        Parts.label("Weir", "product-name"),
                        Parts.label("A dashboard for job queues kept in PostgreSQL", "muted", "tagline"),
                        new Spacer()),
                "masthead");
        SavedList list = new SavedList(saved, background, notices, opener::open, this::edit);
        VBox connections = Parts.styled(new VBox(Parts.label("Saved connections", "heading"), list), "panel");
        VBox left = Parts.styled(new VBox(demo(), connections), "ways-in");
        VBox.setVgrow(list, Priority.ALWAYS);
        VBox.setVgrow(connections, Priority.ALWAYS);
        HBox.setHgrow(formSlot, Priority.ALWAYS);
        VBox page = Parts.styled(new VBox(masthead, new HBox(16, left, formSlot)), "welcome");
        page.setMaxHeight(USE_PREF_SIZE);
        Parts.addStylesheet(this, WelcomeScreen.class, "welcome.css");
        getChildren().add(page);
        sceneProperty().subscribe(_ -> form.fields().focusUrl());
    }

    private Node demo() {
        Button start = Parts.button("Try the demo", opener::openDemo);
        start.setGraphic(Parts.icon(Feather.PLAY));
        return Parts.styled(
                new VBox(
                        Parts.label("See it working", "heading"),
                        Parts.paragraph(
                                "A real PostgreSQL on this computer, with real workers in the middle of a morning burst."
                                        + " It is gone when you close the window.",
                                "muted"),
                        start),
                "panel");
    }

    /** Offers the way back to a connection that is still open. */
    public WelcomeScreen withWayBack(String name, Runnable back) {
        Button button = Parts.button("Back to " + name, back, Styles.FLAT);
        button.setGraphic(Parts.icon(Feather.ARROW_LEFT));
        button.setCancelButton(true);
        masthead.getChildren().add(button);
        return this;
    }

    /** Fills the form with a connection that is not saved. */
    public void propose(Profile profile) {
        form.fields().fill(profile);
    }

    private void edit(Profile profile) {
        form = new ConnectionForm(saved, background, opener, profile);
        form.fields().fill(profile);
        formSlot.getChildren().setAll(form);
        form.fields().focusPassword();
    }
}
