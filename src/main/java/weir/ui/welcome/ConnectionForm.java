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
import weir.db.saved.SavedPasswords;
import weir.mapping.detect.AnswerNeededException;
import weir.model.UsageException;
import weir.service.QueueDescription;
import weir.service.QueueProbe;
import weir.team.TeamConnection;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Nodes;
import weir.ui.kit.Phrases;

/** Describes, tests, saves and opens one connection. */
final class ConnectionForm extends VBox {
    private final WelcomeContext context;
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

    ConnectionForm(WelcomeContext context, Runnable listChanged) {
        this.context = context;
        this.listChanged = listChanged;
        remember.setSelected(true);
        fields.urls()
                .forEach(url -> url.setOnRefused(sentence -> showOutcome(sentence, Feather.ALERT_TRIANGLE, "bad")));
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
        showOutcome("", Feather.INFO, "muted");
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
            Nodes.setShown(advice, false);
            buttons.getChildren().set(0, Nodes.button("New connection", cancel, Styles.FLAT));
            buttons.getChildren().add(3, Nodes.button("Save", this::saveOnly));
        }
    }

    /** Starts from what the team shares. Nothing is sent to it until the person has seen where it leads. */
    void startFrom(TeamConnection shared, Runnable cancel) {
        Profile saved = shared.saved();
        original = saved;
        editing = saved != null;
        fields.fill(shared.offered());
        heading.setText("Accept " + shared.offered().name());
        advice.setText(shared.sharedBy() + " shared it. Test and Connect send your login to " + shared.place() + "."
                + (shared.state() == TeamConnection.State.MOVED && saved != null
                        ? " Your saved one, which this replaces, leads to "
                                + saved.source().address() + "/"
                                + saved.source().database() + "."
                        : ""));
        Nodes.setTone(advice, shared.state() == TeamConnection.State.MOVED ? "warn" : "muted");
        buttons.getChildren().set(0, Nodes.button("New connection", cancel, Styles.FLAT));
    }

    private void test() {
        start(profile -> {
            showConnecting(profile);
            return context.background()
                    .run(
                            () -> describe(QueueProbe.test(context.passwords().fill(profile))),
                            found -> showOutcome(found, Feather.CHECK_CIRCLE, "good"),
                            failure -> failedToOpen(profile, failure));
        });
    }

    private static String describe(QueueProbe.Found found) {
        QueueDescription queue = found.queue();
        List<String> parts = Stream.of(
                        queue.hasDocumentsTable() ? "documents" : "",
                        queue.hasPagesTable() ? "pages" : "",
                        queue.hasOutbox() ? "an outbox" : "")
                .filter(part -> !part.isEmpty())
                .toList();
        return "Connected, and found the queue " + queue.name()
                + (parts.isEmpty() ? "" : ", with " + Phrases.joined(parts)) + ". "
                + found.encryption().describe() + ". " + String.join(" ", queue.notes());
    }

    private void connect() {
        boolean keep = remember.isSelected();
        Profile replaced = editing ? original : null;
        start(profile -> {
            showConnecting(profile);
            AtomicBoolean connected = new AtomicBoolean();
            Runnable save = () -> {
                connected.set(true);
                if (keep) {
                    save(profile, replaced);
                }
            };
            return context.window().tryToOpen(profile, original, save, failure -> {
                if (connected.get()) {
                    failed(failure);
                } else {
                    failedToOpen(profile, failure);
                }
            });
        });
    }

    /** Needs no connection, so that a server which is down can still be marked as production. */
    private void saveOnly() {
        Profile before = Objects.requireNonNull(original);
        start(profile -> context.background()
                .run(
                        () -> {
                            save(profile, before);
                            context.passwords().remember(profile);
                            // Not part of the outcome below, which a second click would drop.
                            context.background().onFxThread(() -> saved(before, profile));
                            return profile;
                        },
                        _ -> showOutcome("Saved.", Feather.CHECK_CIRCLE, "good"),
                        this::failed));
    }

    private void saved(Profile before, Profile after) {
        original = after;
        heading.setText("Edit " + after.name());
        context.window().edited(before, after);
        listChanged.run();
    }

    private void save(Profile profile, @Nullable Profile replaced) {
        if (replaced == null) {
            context.saved().add(profile);
        } else {
            context.saved().update(replaced.name(), _ -> profile);
            context.passwords().forget(replaced, context.saved().all());
        }
    }

    private void start(Function<Profile, Subscription> work) {
        attempt.unsubscribe();
        try {
            attempt =
                    context.background().run(fields.profile(), profile -> attempt = work.apply(profile), this::failed);
        } catch (UsageException wrong) {
            failed(ErrorMessage.of(wrong));
        }
    }

    private void failedToOpen(Profile profile, ErrorMessage failure) {
        failed(failure);
        if (failure.cause() instanceof AnswerNeededException) {
            showOutcome("Weir needs your answers to map this queue.", Feather.INFO, "muted");
            context.window().map(profile, mapped -> {
                fields.fill(mapped);
                connect();
            });
        } else if (failure.cause() instanceof UsageException && profile.mapping() == null) {
            // The server was reached, but it has no queue that Weir can map without help.
            fields.focusTable();
        }
    }

    private void failed(ErrorMessage failure) {
        showOutcome(failure.sentence(), Feather.ALERT_TRIANGLE, "bad");
        SavedPasswords.wantedBy(failure.cause()).ifPresent(fields::focus);
    }

    private void showConnecting(Profile profile) {
        showOutcome("Connecting to " + profile.source().describe() + "…", Feather.LOADER, "muted");
    }

    private void showOutcome(String sentence, Feather icon, String tone) {
        outcome.setText(sentence.strip());
        outcome.setGraphic(Nodes.icon(icon, tone));
        Nodes.setTone(outcome, tone);
        outcome.setVisible(!sentence.isEmpty());
    }
}
