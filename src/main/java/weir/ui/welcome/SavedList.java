package weir.ui.welcome;

import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;
import weir.db.saved.Profile;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.ProfileMarks;

/** The saved connections, most recent first, each to open, edit or forget. */
final class SavedList extends ScrollPane {
    private final WelcomeContext context;
    private final Consumer<Profile> open;
    private final Consumer<Profile> edit;
    private final TeamList team;

    /** The team's list follows them, and is reloaded with them. */
    SavedList(WelcomeContext context, Consumer<Profile> open, Consumer<Profile> edit, TeamList team) {
        this.team = team;
        this.context = context;
        this.open = open;
        this.edit = edit;
        setFitToWidth(true);
        setFitToHeight(true);
        setPrefHeight(0);
        reload();
    }

    void reload() {
        reloadAfter(() -> {});
    }

    private void reloadAfter(Runnable change) {
        context.background()
                .run(
                        () -> {
                            change.run();
                            return context.saved().all();
                        },
                        this::show,
                        failure ->
                                setContent(Placeholder.error("Cannot use the saved connections", failure.sentence())));
    }

    private void show(List<Profile> profiles) {
        Node own = profiles.isEmpty()
                ? Nodes.growing(
                        Placeholder.empty(Feather.DATABASE, "None yet", "Connections that you save appear here."))
                : Nodes.vbox("saved-rows", profiles.stream().map(this::row).toArray(Node[]::new));
        // What the team offers says more than "None yet".
        BooleanBinding wanted =
                Bindings.isEmpty(team.getChildren()).or(Bindings.createBooleanBinding(() -> !profiles.isEmpty()));
        own.visibleProperty().bind(wanted);
        own.managedProperty().bind(wanted);
        setContent(new VBox(own, team));
        team.reload();
    }

    private Node row(Profile profile) {
        HBox title = Nodes.row(
                8,
                ProfileMarks.colourDot(profile),
                Nodes.label(profile.name(), "strong"),
                ProfileMarks.productionTag(profile));
        Label address = Nodes.label(
                (profile.actions() ? "Actions on, " : "") + profile.source().describe(), "muted", "small");
        Hint.whenTruncated(address);
        VBox words = Nodes.vbox("saved-connection", title, address);
        words.setAccessibleText("Open " + profile.name());
        Nodes.clickable(words, () -> open.accept(profile));
        Node change = Nodes.iconButton(Feather.EDIT_2, "Edit " + profile.name(), () -> edit.accept(profile));
        Node forget = Nodes.iconButton(Feather.TRASH_2, "Forget " + profile.name(), () -> forget(profile));
        return Nodes.hbox(
                "saved-row", Nodes.growing(words), Nodes.styled(change, "edit"), Nodes.styled(forget, "forget"));
    }

    private void forget(Profile profile) {
        reloadAfter(() -> {
            context.saved().remove(profile.name());
            context.passwords().forget(profile, context.saved().all());
            Action undo = new Action("Undo", _ -> reloadAfter(() -> restore(profile)));
            String title = "Forgot " + profile.name();
            context.background()
                    .onFxThread(() -> context.notices().success(title, "Nothing changed in its database.", undo));
        });
    }

    private void restore(Profile profile) {
        if (context.saved().named(profile.name()).isEmpty()) {
            context.saved().save(profile);
        }
    }
}
