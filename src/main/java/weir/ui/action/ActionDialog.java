package weir.ui.action;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionOutcome;
import weir.action.journal.JournalEntry;
import weir.action.journal.SkipReason;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.write.ActionControl;
import weir.action.write.ActionResult;
import weir.db.saved.Profile;
import weir.model.Format;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.scan.Progress;
import weir.service.Confirmation;
import weir.service.QueueActions;
import weir.ui.kit.ActionCoordinator;
import weir.ui.kit.Delays;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Theme;
import weir.ui.reading.ReadTask;

/** One action from preview to outcome. It is not modal, so that the queue can be watched during a long replay. */
final class ActionDialog extends Stage implements ActionCoordinator.OpenDialog {
    private static final int WIDTH = 640;

    private final QueueContext context;
    private final QueueActions actions;
    private final Consumer<JournalEntry> ended;
    private final Label title;
    private final Label location;
    private final VBox body = new VBox();
    private final ConfirmForm form = new ConfirmForm();
    private final Label status = Nodes.message();
    private final ReadTask reading;
    private final ProgressBar bar = new ProgressBar(0);
    private final Button confirm;
    private final Button closeOrStop = Nodes.button("Close", this::closeOrStop);
    private @Nullable ActionControl running;

    ActionDialog(QueueContext context, Window owner, String verb, boolean destructive, Consumer<JournalEntry> ended) {
        this.context = context;
        actions = context.service().actions();
        this.ended = ended;
        reading = new ReadTask(context);
        title = Nodes.paragraph(verb, "action-title");
        confirm = Nodes.button(verb, () -> {}, destructive ? Styles.DANGER : Styles.ACCENT);
        confirm.setId("action-confirm");
        confirm.setDefaultButton(true);
        confirm.setDisable(true);
        closeOrStop.setCancelButton(true);
        bar.setMaxWidth(Double.MAX_VALUE);
        Profile profile = context.profile().getValue();
        location = Nodes.paragraph(
                describeLocation(context.description().title()), profile.production() ? "bad" : "muted");
        HBox buttons = new HBox(8, new Spacer(), closeOrStop, confirm);
        VBox root = Nodes.vbox("action-dialog", new VBox(2, title, location), body, form, status, bar, buttons);
        root.setPrefWidth(WIDTH);
        Nodes.addStylesheet(root, ActionDialog.class, "action.css");
        Scene scene = new Scene(root);
        Theme.addStylesheet(scene);
        setScene(scene);
        initOwner(owner);
        setTitle(verb);
        setResizable(false);
        setOnCloseRequest(request -> {
            request.consume();
            closeOrStop();
        });
    }

    /** The reason can be typed while the preview is read, but nothing can be confirmed before it shows. */
    void open(Function<Progress, Preview> preview) {
        Subscription registered = context.actions().register(this);
        setOnHidden(_ -> {
            reading.cancel();
            stop();
            registered.unsubscribe();
        });
        read(preview);
        place(-1);
        show();
        // GTK sometimes shows it in the screen's corner instead, without telling JavaFX. JavaFX repeats a position only
        // if it has changed, so the dialog opens one pixel off and is then moved.
        Delays.timer(150, () -> place(0)).play();
        form.focus();
        reading.status().subscribe(read -> bar.setProgress(read == null ? 0 : Math.max(0, read.fraction())));
    }

    /** A hold's preview names the time at which it ends, so it is read again for each length. */
    void openHold(BiFunction<Duration, Progress, Preview> preview) {
        form.askHoldLength(length -> read(progress -> preview.apply(length, progress)));
        open(progress -> preview.apply(ActionRequest.USUAL_HOLD, progress));
    }

    private record Offer(Preview preview, Optional<String> obstacle) {}

    private void read(Function<Progress, Preview> reader) {
        confirm.disableProperty().unbind();
        confirm.setDisable(true);
        showStatus("Finding the jobs…", "muted", true);
        reading.start(
                progress -> {
                    Preview preview = reader.apply(progress);
                    return new Offer(preview, actions.obstacle(preview));
                },
                offer -> showPreview(offer.preview(), offer.obstacle()),
                failure -> showConclusion(null, failure.sentence()));
    }

    private String describeLocation(String table) {
        Profile profile = context.profile().getValue();
        return (profile.production() ? "Production: " : "") + profile.name() + ", " + table;
    }

    private void place(int offset) {
        setX(getOwner().getX() + (getOwner().getWidth() - WIDTH) / 2 + offset);
        setY(getOwner().getY() + Math.max(0, getOwner().getHeight() - 620) / 3 + offset);
    }

    @Override
    public boolean isRunning() {
        return running != null;
    }

    private void showPreview(Preview preview, Optional<String> obstacle) {
        title.setText(preview.title());
        location.setText(describeLocation(preview.place().describe()));
        PreviewPane pane = PreviewPane.of(preview, completionsPerSecond());
        // A longer hold may still apply to jobs that this one passes over.
        boolean mayYetApply = preview.skips().containsKey(SkipReason.DUE_LATER.word());
        if (obstacle.isPresent() || (preview.changing() == 0 && !mayYetApply)) {
            showConclusion(pane, obstacle.orElse(""));
            return;
        }
        body.getChildren().setAll(pane);
        form.askAbout(preview.changing(), actions.needsCount(preview, Confirmation.Front.WINDOW));
        // "Run next" becomes "Run 3 jobs next".
        confirm.setText(
                getTitle().replaceFirst(" |$", " " + preview.subject() + " ").strip());
        if (preview.changing() > 0) {
            confirm.disableProperty().bind(form.complete().not().or(form.disabledProperty()));
        }
        confirm.setOnAction(_ -> apply(preview));
        showStatus("", "muted", false);
    }

    private void apply(Preview preview) {
        Confirmation confirmation = form.confirmation();
        ActionControl control = new ActionControl(
                form.perSecond(), soFar -> context.background().onFxThread(() -> showProgress(preview, soFar)));
        running = control;
        form.setDisable(true);
        closeOrStop.setText("Stop");
        // Keeps the focus off the Stop button, which a second Enter would press.
        body.requestFocus();
        bar.setProgress(0);
        showStatus("Starting…", "muted", true);
        context.inBackground(
                () -> actions.apply(preview, confirmation, control), result -> finish(preview, result), failure -> {
                    // Nothing has changed, so the same preview can be confirmed again.
                    running = null;
                    form.setDisable(false);
                    closeOrStop.setText("Close");
                    closeOrStop.setDisable(false);
                    showStatus("Nothing was changed. " + failure.sentence(), "bad", false);
                    form.focus();
                });
    }

    private void showProgress(Preview preview, ActionOutcome soFar) {
        int handled = soFar.changed() + soFar.skipped() - preview.skipped();
        bar.setProgress((double) handled / preview.changing());
        status.setText(Format.count(handled) + " of " + Format.count(preview.changing()) + ": " + soFar.describe());
    }

    /** Stays open only if there is something to read: things did not go as previewed. */
    private void finish(Preview preview, ActionResult result) {
        running = null;
        if (result.outcome().changed() == preview.changing()) {
            close();
            getOwner().requestFocus();
        } else {
            showConclusion(PreviewPane.of(preview, result), "");
        }
        ended.accept(result.entry());
    }

    private void showConclusion(@Nullable Node pane, String problem) {
        if (pane != null) {
            body.getChildren().setAll(pane);
        }
        Nodes.setShown(form, false);
        Nodes.setShown(confirm, false);
        closeOrStop.setText("Close");
        closeOrStop.setDisable(false);
        closeOrStop.setDefaultButton(true);
        closeOrStop.requestFocus();
        showStatus(problem, "bad", false);
    }

    private void showStatus(String text, String tone, boolean withBar) {
        status.setText(text);
        Nodes.setTone(status, tone);
        Nodes.setShown(bar, withBar);
        Nodes.setShown(body, !body.getChildren().isEmpty());
        sizeToScene();
    }

    private void closeOrStop() {
        if (running == null) {
            close();
            getOwner().requestFocus();
        } else {
            stop();
        }
    }

    @Override
    public void stop() {
        if (running != null) {
            running.stop();
            closeOrStop.setText("Stopping…");
            closeOrStop.setDisable(true);
        }
    }

    private @Nullable Double completionsPerSecond() {
        Snapshot snapshot = context.snapshot().getValue();
        Reading reading = snapshot.reading();
        Rates rates =
                reading == null || snapshot.stale() ? null : reading.flow().rates();
        return rates == null ? null : rates.completions();
    }
}
