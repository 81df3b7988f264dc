package weir.ui.welcome;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.connect.DatabaseException.Kind;
import weir.connect.Profile;
import weir.connect.SavedConnections;
import weir.mapping.Attachment;
import weir.mapping.MappedQueue;
import weir.queue.UsageException;
import weir.ui.kit.Background;
import weir.ui.kit.Failure;
import weir.ui.kit.Parts;

/** Describes, tests, saves and opens one connection. */
final class ConnectionForm extends VBox {
    private final SavedConnections saved;
    private final Background background;
    private final Opener opener;
    private final @Nullable Profile editing;
    private final Fields fields = new Fields();
    private final CheckBox remember = new CheckBox("Save this connection");
    private final Label outcome = Parts.paragraph("");
    private Subscription attempt = Subscription.EMPTY;

    /** With a saved connection to edit, connecting replaces that one. */
    ConnectionForm(SavedConnections saved, Background background, Opener opener, @Nullable Profile editing) {
        this.saved = saved;
        this.background = background;
        this.opener = opener;
        this.editing = editing;
        remember.setSelected(true);
        remember.setId("remember");
        outcome.setId("outcome");
        fields.urls().forEach(url -> url.setOnRefused(sentence -> say(sentence, Feather.ALERT_TRIANGLE, "bad")));
        fields.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                connect();
            }
        });
        Button connect = Parts.button("Connect", this::connect, Styles.ACCENT);
        getStyleClass().addAll("panel", "connection-form");
        getChildren()
                .addAll(
                        Parts.label(editing == null ? "Connect to your queue" : "Edit " + editing.name(), "heading"),
                        Parts.paragraph(
                                "A role with only SELECT is enough. Weir creates nothing in the database, and stays"
                                        + " read-only until you enable actions.",
                                "muted"),
                        fields,
                        Parts.styled(
                                new HBox(remember, new Spacer(), Parts.button("Test", this::test), connect), "buttons"),
                        outcome);
        say("", Feather.INFO, "muted");
    }

    Fields fields() {
        return fields;
    }

    private void test() {
        start(profile -> background.run(
                () -> describe(profile), found -> say(found, Feather.CHECK_CIRCLE, "good"), this::failed));
    }

    private static String describe(Profile profile) {
        try (Attachment attachment = Attachment.open(profile)) {
            attachment.primary();
            MappedQueue queue = attachment.queue();
            List<String> parts = Stream.of(
                            queue.documents() == null ? "" : "documents",
                            queue.pages() == null ? "" : "pages",
                            queue.outbox() == null ? "" : "an outbox")
                    .filter(part -> !part.isEmpty())
                    .toList();
            return "Connected, and found the queue " + queue.name()
                    + (parts.isEmpty()
                            ? ""
                            : ", with " + String.join(", ", parts).replaceFirst(", (?=[^,]*$)", " and "))
                    + ". " + String.join(" ", queue.notes());
        }
    }

    private void connect() {
        boolean keep = remember.isSelected();
        start(profile -> opener.tryToOpen(
                profile,
                () -> {
                    if (keep) {
                        save(profile);
                    }
                },
                this::failed));
    }

    private void save(Profile profile) {
        boolean sameName = editing != null && editing.name().equalsIgnoreCase(profile.name());
        if (!sameName && saved.named(profile.name()).isPresent()) {
            throw new UsageException("A saved connection is already called \"" + profile.name()
                    + "\". Give this one another name, or edit that one.");
        }
        saved.save(profile);
        if (editing != null && !sameName) {
            saved.remove(editing.name());
        }
    }

    private void start(Function<Profile, Subscription> work) {
        attempt.unsubscribe();
        try {
            Profile profile = fields.profile();
            say("Connecting to " + profile.source().describe() + "…", Feather.LOADER, "muted");
            attempt = work.apply(profile.withActions(keepsActions(profile)));
        } catch (UsageException wrong) {
            failed(Failure.of(wrong));
        }
    }

    /** Actions were enabled for one queue, so an edit that points elsewhere starts read-only again. */
    private boolean keepsActions(Profile profile) {
        return editing != null
                && editing.actions()
                && editing.source().describe().equals(profile.source().describe())
                && String.valueOf(editing.primary()).equals(String.valueOf(profile.primary()))
                && Objects.equals(editing.table(), profile.table());
    }

    private void failed(Failure failure) {
        say(failure.sentence(), Feather.ALERT_TRIANGLE, "bad");
        if (failure.is(Kind.PASSWORD)) {
            fields.focusPassword();
        }
    }

    private void say(String sentence, Feather icon, String tone) {
        outcome.setText(sentence.strip());
        outcome.setGraphic(Parts.icon(icon, tone));
        outcome.getStyleClass().setAll("label", "outcome", tone);
        outcome.setVisible(!sentence.isEmpty());
    }
}
