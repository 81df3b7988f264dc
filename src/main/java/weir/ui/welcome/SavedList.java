package weir.ui.welcome;

import java.util.List;
import java.util.function.Consumer;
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

/** The saved connections, most recent first, each to open, edit or forget. */
final class SavedList extends ScrollPane {
    private final WelcomeContext context;
    private final Consumer<Profile> open;
    private final Consumer<Profile> edit;

    SavedList(WelcomeContext context, Consumer<Profile> open, Consumer<Profile> edit) {
        this.context = context;
        this.open = open;
        this.edit = edit;
        setId("saved");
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
        setContent(
                profiles.isEmpty()
                        ? Placeholder.empty(Feather.DATABASE, "None yet", "Connections that you save appear here.")
                        : Nodes.styled(new VBox(profiles.stream().map(this::row).toArray(Node[]::new)), "saved-rows"));
    }

    private Node row(Profile profile) {
        HBox title = Nodes.row(8, Nodes.colourDot(profile), Nodes.label(profile.name(), "strong"));
        if (profile.production()) {
            title.getChildren().add(Nodes.productionTag());
        }
        Label address = Nodes.label(
                (profile.actions() ? "Actions on, " : "") + profile.source().describe(), "muted", "small");
        Hint.whenTruncated(address);
        VBox words = Nodes.styled(new VBox(title, address), "saved-connection");
        words.setAccessibleText("Open " + profile.name());
        Nodes.clickable(words, () -> open.accept(profile));
        return Nodes.styled(
                new HBox(
                        Nodes.growing(words),
                        Nodes.styled(
                                Nodes.iconButton(Feather.EDIT_2, "Edit " + profile.name(), () -> edit.accept(profile)),
                                "edit"),
                        Nodes.styled(
                                Nodes.iconButton(Feather.TRASH_2, "Forget " + profile.name(), () -> forget(profile)),
                                "forget")),
                "saved-row");
    }

    private void forget(Profile profile) {
        reloadAfter(() -> {
            context.saved().remove(profile.name());
            context.passwords().forget(profile, context.saved().all());
            context.background()
                    .onFxThread(() -> context.notices()
                            .success(
                                    "Forgot " + profile.name(),
                                    "Nothing changed in its database.",
                                    new Action("Undo", _ -> reloadAfter(() -> restore(profile)))));
        });
    }

    private void restore(Profile profile) {
        if (context.saved().named(profile.name()).isEmpty()) {
            context.saved().save(profile);
        }
    }
}
