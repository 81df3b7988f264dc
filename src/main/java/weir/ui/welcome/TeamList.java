package weir.ui.welcome;

import atlantafx.base.controls.Spacer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import weir.db.saved.Profile;
import weir.team.TeamConnection;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.ProfileMarks;

/** The connections that the joined team shares and that wait to be accepted. It is empty outside a team. */
final class TeamList extends VBox {
    private final WelcomeContext context;
    private final Consumer<TeamConnection> accept;
    private final Consumer<Boolean> membership;
    private Subscription loading = Subscription.EMPTY;

    /** {@code membership} hears whether a team has been joined. */
    TeamList(WelcomeContext context, Consumer<TeamConnection> accept, Consumer<Boolean> membership) {
        this.context = context;
        this.accept = accept;
        this.membership = membership;
        getStyleClass().add("team-list");
        setMinHeight(USE_PREF_SIZE);
    }

    void reload() {
        loading.unsubscribe();
        loading = context.background().run(context.teams()::joined, this::load, failure -> {
            membership.accept(true);
            getChildren().setAll(Nodes.paragraph(failure.sentence(), "bad", "small", "team-note"));
        });
    }

    private void load(Optional<Profile> joined) {
        getChildren().clear();
        membership.accept(joined.isPresent());
        joined.ifPresent(store -> {
            Node heading = heading(store);
            getChildren().setAll(heading, note("Asking the team's store…", "muted"));
            List<String> unreadable = new ArrayList<>();
            loading = context.background()
                    .run(
                            () -> context.teams().connections(unreadable::add),
                            all -> show(heading, all, unreadable),
                            failure -> getChildren()
                                    .setAll(
                                            heading,
                                            note(failure.sentence() + " Saved connections still open.", "warn"),
                                            Nodes.styled(Nodes.link("Try again", this::reload), "team-note")));
        });
    }

    private Node heading(Profile store) {
        Label address = Nodes.label(store.source().describe(), "muted", "small");
        Hint.whenTruncated(address);
        Node leave = Nodes.iconButton(
                Feather.LOG_OUT,
                "Leave the team",
                () -> context.background()
                        .execute(
                                () -> context.teams()
                                        .leave(
                                                context.passwords(),
                                                context.saved().all()),
                                () -> {
                                    context.notices()
                                            .success(
                                                    "Left the team",
                                                    "Nothing changed in its store, and your saved connections stay.");
                                    reload();
                                },
                                context.notices().errorTitled("Cannot leave the team")));
        return Nodes.hbox(
                "team-heading",
                new VBox(2, Nodes.label("Shared by your team", "strong"), address),
                new Spacer(),
                leave);
    }

    private void show(Node heading, List<TeamConnection> all, List<String> unreadable) {
        List<TeamConnection> waiting = all.stream()
                .filter(each -> each.state() != TeamConnection.State.ACCEPTED)
                .toList();
        getChildren().setAll(heading);
        waiting.forEach(shared -> getChildren().add(row(shared)));
        unreadable.forEach(sentence -> getChildren().add(note(sentence, "warn")));
        if (waiting.isEmpty()) {
            getChildren()
                    .add(note(
                            all.isEmpty() ? "It shares no connection yet." : "You have saved all that it shares.",
                            "muted"));
        }
    }

    private static Node note(String sentence, String tone) {
        return Nodes.paragraph(sentence, tone, "small", "team-note");
    }

    private Node row(TeamConnection shared) {
        Profile profile = shared.offered();
        String state = switch (shared.state()) {
            case CHANGED -> "changed";
            case MOVED -> "moved";
            case NEW, ACCEPTED -> "";
        };
        Label place = Nodes.label(shared.place(), "muted", "small");
        Hint.whenTruncated(place);
        VBox words = Nodes.vbox(
                "saved-connection",
                Nodes.row(
                        8,
                        ProfileMarks.colourDot(profile),
                        Nodes.label(profile.name(), "strong"),
                        ProfileMarks.productionTag(profile),
                        Nodes.unshrinkable(state, "warn", "small")),
                place);
        words.setAccessibleText("Accept " + profile.name());
        Nodes.clickable(words, () -> accept.accept(shared));
        return Nodes.hbox("saved-row", Nodes.growing(words));
    }
}
