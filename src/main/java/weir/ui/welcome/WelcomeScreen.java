package weir.ui.welcome;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import weir.db.saved.Profile;
import weir.team.TeamConnection;
import weir.ui.kit.Nodes;

/** The first screen: start the demo, open a saved connection, or describe a new one. */
public final class WelcomeScreen extends StackPane {
    private final WelcomeContext context;
    private final SavedList list;
    private final HBox masthead;
    private final StackPane formSlot = new StackPane();
    private ConnectionForm form;

    public WelcomeScreen(WelcomeContext context) {
        this.context = context;
        Node join = Nodes.link("Join a team…", this::showJoinForm);
        join.setVisible(false);
        TeamList team = new TeamList(context, this::accept, joined -> join.setVisible(!joined));
        list = new SavedList(
                context, profile -> context.window().openSaved(profile.name()), profile -> fill(profile, true), team);
        form = newForm();
        masthead = Nodes.hbox(
                "masthead",
                Nodes.label("Weir", "product-name"),
                Nodes.label("A dashboard for job queues kept in PostgreSQL", "muted", "tagline"),
                new Spacer());

        VBox connections = Nodes.vbox(
                "panel",
                Nodes.row(8, Nodes.label("Saved connections", "heading"), new Spacer(), join),
                Nodes.growing(list));
        VBox left = Nodes.vbox("ways-in", demo(), Nodes.growing(connections));
        VBox page = Nodes.vbox("welcome", masthead, new HBox(16, left, Nodes.growing(formSlot)));
        page.setMaxHeight(USE_PREF_SIZE);
        Nodes.addStylesheet(this, WelcomeScreen.class, "welcome.css");
        getChildren().add(page);
        sceneProperty().subscribe(_ -> form.fields().focusUrl());
    }

    private Node demo() {
        Button start = Nodes.button("Try the demo", context.window()::openDemo);
        start.setGraphic(Nodes.icon(Feather.PLAY));
        return Nodes.vbox(
                "panel",
                Nodes.label("See it working", "heading"),
                Nodes.paragraph(
                        "A real PostgreSQL on this computer, with real workers in the middle of a morning burst."
                                + " It is gone when you close the window.",
                        "muted"),
                start);
    }

    /** Offers the way back to a connection that is still open. */
    public void offerWayBack(ObservableValue<String> name, Runnable back) {
        Button button = Nodes.button("", back, Styles.FLAT);
        button.textProperty().bind(name.map(called -> "Back to " + called));
        button.setGraphic(Nodes.icon(Feather.ARROW_LEFT));
        button.setCancelButton(true);
        masthead.getChildren().add(button);
    }

    /** Fills the form with a connection, to change it if it is saved and to save it if it is not. */
    public void edit(Profile profile) {
        context.background()
                .run(
                        () -> context.saved().holds(profile),
                        isSaved -> fill(profile, isSaved),
                        _ -> fill(profile, false));
    }

    private void fill(Profile profile, boolean isSaved) {
        form = newForm();
        form.startFrom(profile, isSaved, () -> form = newForm());
    }

    private void accept(TeamConnection shared) {
        form = newForm();
        form.startFrom(shared, () -> form = newForm());
    }

    private void showJoinForm() {
        JoinForm joining = new JoinForm(context, () -> {
            form = newForm();
            list.reload();
        });
        // The page takes its height from the form.
        joining.setMinHeight(formSlot.getHeight());
        formSlot.getChildren().setAll(joining);
    }

    private ConnectionForm newForm() {
        ConnectionForm empty = new ConnectionForm(context, list::reload);
        formSlot.getChildren().setAll(empty);
        empty.fields().focusUrl();
        return empty;
    }
}
