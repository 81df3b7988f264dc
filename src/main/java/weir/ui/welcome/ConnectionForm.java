package weir.ui.welcome;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.db.saved.SavedPasswords;
import weir.mapping.QueueConnection;
import weir.mapping.detect.AnswerNeededException;
import weir.mapping.resolve.MappedQueue;
import weir.model.UsageException;
import weir.ui.kit.Background;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Nodes;

/** Describes, tests, saves and opens one connection. */
final class ConnectionForm extends VBox {
    private final SavedConnections saved;
    private final SavedPasswords passwords;
    private final Background background;
    private final WelcomeCommands opener;
    private final Runnable listChanged;
    private final ConnectionFields fields = new ConnectionFields();
    private final Label heading = Nodes.label("Connect to your queue", "heading");
    private final Label advice =
            Nodes.paragraph("A role with only SELECT is enough. Weir creates nothing in the database.", "muted");
    private final CheckBox remember = new CheckBox("Save this connection");
    private final HBox buttons = Nodes.row(8);
    private final Label outcome = Nodes.paragraph("", "outcome");
    /** What the form was filled from, and whether that is among the saved connections. */
    private @Nullable Profile original;

    private boolean editing;
    private Subscription attempt = Subscription.EMPTY;

    ConnectionForm(
            SavedConnections saved,
            SavedPasswords passwords,
            Background background,
            WelcomeCommands opener,
            Runnable listChanged) {
        this.saved = saved;
        this.passwords = passwords;
        this.background = background;
        this.opener = opener;
        this.listChanged = listChanged;
        remember.setSelected(true);
        remember.setId("remember");
        outcome.setId("outcome");
        fields.urls().forEach(url -> url.setOnRefused(sentence -> say(sentence, Feather.ALERT_TRIANGLE, "bad")));
        fields.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER && key.getTarget() instanceof TextField) {
                connect();
            }
        });
        buttons.getChildren()
                .addAll(
                        remember,
                        new Spacer(),
                        Nodes.button("Test", this::test),
                        Nodes.button("Connect", this::connect, Styles.ACCENT));
        getStyleClass().addAll("panel", "connection-form");
        getChildren().addAll(heading, advice, fields, buttons, outcome);
        say("", Feather.INFO, "muted");
    }

    ConnectionFields fields() {
        return fields;
    }

    /** Starts from a connection. If it is a saved one, saving or connecting replaces it. */
    void startFrom(Profile profile, boolean isSaved, Runnable cancel) {
        original = profile;
        editing = isSaved;
        fields.fill(profile);
        if (isSaved) {
            heading.setText("Edit " + profile.name());
            Nodes.show(advice, false);
            buttons.getChildren().set(0, Nodes.button("New connection", cancel, Styles.FLAT));
            buttons.getChildren().add(3, Nodes.button("Save", this::saveOnly));
        }
    }

    private void test() {
        start(profile -> {
            sayConnecting(profile);
            return background.run(
                    () -> describe(passwords.fill(profile)),
                    found -> say(found, Feather.CHECK_CIRCLE, "good"),
                    failure -> notAttached(profile, failure));
        });
    }

    private static String describe(Profile profile) {
        try (QueueConnection connection = QueueConnection.open(profile)) {
            connection.primary();
            MappedQueue queue = connection.queue();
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
                    + ". " + connection.database().encryption().describe() + ". "
                    + String.join(" ", queue.notes());
        }
    }

    private void connect() {
        boolean keep = remember.isSelected();
        Profile replaced = editing ? original : null;
        start(profile -> {
            sayConnecting(profile);
            AtomicBoolean attached = new AtomicBoolean();
            return opener.tryToOpen(
                    profile,
                    original,
                    () -> {
                        attached.set(true);
                        if (keep) {
                            save(profile, replaced);
                        }
                    },
                    failure -> {
                        if (attached.get()) {
                            failed(failure);
                        } else {
                            notAttached(profile, failure);
                        }
                    });
        });
    }

    /** Needs no connection, so that a server which is down can still be marked as production. */
    private void saveOnly() {
        Profile before = Objects.requireNonNull(original);
        start(profile -> background.run(
                () -> {
                    save(profile, before);
                    passwords.remember(profile);
                    // Not part of the outcome below, which a second click would drop.
                    background.onFxThread(() -> saved(before, profile));
                    return profile;
                },
                _ -> say("Saved.", Feather.CHECK_CIRCLE, "good"),
                this::failed));
    }

    private void saved(Profile before, Profile after) {
        original = after;
        heading.setText("Edit " + after.name());
        opener.edited(before, after);
        listChanged.run();
    }

    private void save(Profile profile, @Nullable Profile replaced) {
        if (replaced == null) {
            saved.add(profile);
        } else {
            saved.update(replaced.name(), _ -> profile);
            passwords.forget(replaced, saved.all());
        }
    }

    private void start(Function<Profile, Subscription> work) {
        attempt.unsubscribe();
        try {
            attempt = background.run(fields.profile(), profile -> attempt = work.apply(profile), this::failed);
        } catch (UsageException wrong) {
            failed(ErrorMessage.of(wrong));
        }
    }

    private void notAttached(Profile profile, ErrorMessage failure) {
        if (failure.cause() instanceof UsageException) {
            noSureQueue(profile, failure);
        } else {
            failed(failure);
        }
    }

    /** The address is sound, but no one queue could be found or mapped there. */
    private void noSureQueue(Profile profile, ErrorMessage failure) {
        failed(failure);
        if (failure.cause() instanceof AnswerNeededException) {
            say("Weir needs your answers to map this queue.", Feather.INFO, "muted");
            opener.map(profile, mapped -> {
                fields.fill(mapped);
                connect();
            });
        } else if (profile.mapping() == null) {
            fields.focusTable();
        }
    }

    private void failed(ErrorMessage failure) {
        say(failure.sentence(), Feather.ALERT_TRIANGLE, "bad");
        SavedPasswords.wantedBy(failure.cause()).ifPresent(fields::focus);
    }

    private void sayConnecting(Profile profile) {
        say("Connecting to " + profile.source().describe() + "…", Feather.LOADER, "muted");
    }

    private void say(String sentence, Feather icon, String tone) {
        outcome.setText(sentence.strip());
        outcome.setGraphic(Nodes.icon(icon, tone));
        Nodes.tone(outcome, tone);
        outcome.setVisible(!sentence.isEmpty());
    }
}
