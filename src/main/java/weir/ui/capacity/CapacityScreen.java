package weir.ui.capacity;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.scene.control.Button;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.BorderPane;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.capacity.CapacityReview;
import weir.capacity.ReviewQuestion;
import weir.capacity.ServiceRate;
import weir.model.Backlog;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.report.AnsweredReview;
import weir.report.ReviewCsv;
import weir.report.ReviewWording;
import weir.ui.export.FileSaver;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;

/**
 * The Capacity tab: how many workers the queue needs. So that it holds still for its reader, it reloads only on request
 * or when older history has been added.
 */
public final class CapacityScreen extends Screen {
    private record Period(String name, int days) {}

    private static final List<Period> PERIODS = List.of(
            new Period("Last 24 hours", 1),
            new Period("Last 7 days", 7),
            new Period("Last 14 days", 14),
            new Period("Last 30 days", 30),
            new Period("Last 90 days", 90),
            new Period("Last 13 months", 396));
    private static final long MIN_REST_MILLIS = 5_000;
    private static final long REST_WITHOUT_ANSWER_MILLIS = 30_000;
    /** After this long a wait for the backfill, an answer from part of the history is better than none. */
    private static final long MAX_BACKFILL_WAIT_MILLIS = 20_000;

    private final BorderPane body = new BorderPane();
    private final ChoiceBox<Period> period = new ChoiceBox<>();
    private final Label asOf = Nodes.label("", "muted");
    private final Label backfillProgress = Nodes.label("", "muted");
    private final Button report = Nodes.button("Save report…", this::saveReport, Styles.ACCENT);
    private final Button series = Nodes.button("Save series…", this::saveSeries);
    private final QuestionForm form = new QuestionForm(this::ask);
    private final ReviewView view;
    private final ScrollPane scroll;
    private Subscription answering = Subscription.EMPTY;
    private @Nullable Subscription reading;
    private @Nullable CapacityReview review;
    private @Nullable AnsweredReview answered;
    private ReviewQuestion question = ReviewQuestion.USUAL;
    private Map<String, CapacityReview> byQueue = Map.of();
    /** Null until the named queues are asked for. Each takes a read of the table, so they are not read again unasked. */
    private @Nullable Subscription readingQueues;

    private String queuesStatus = "";
    private boolean stale;
    private boolean readAfterFailure;
    private boolean readDuringBackfill;
    private boolean partial;
    private boolean waitingForBackfill;
    private long firstShownAt;
    private long readAt;
    private long revision;

    public CapacityScreen(QueueContext context) {
        super(context, "capacity.css", "capacity");
        view = new ReviewView(context, form);
        scroll = Nodes.scrolling(view);
        scroll.setFitToHeight(true);
        period.setAccessibleText("Period to review");
        period.getItems().setAll(PERIODS);
        period.setConverter(Nodes.wording(Period::name));
        period.setValue(PERIODS.get(2));
        period.valueProperty().subscribe((_, _) -> readAll());
        Hint.set(
                backfillProgress,
                "Weir reads the table's timestamps with up to 5% of a database core while this"
                        + " screen is open, and with 0.3% otherwise.");
        Nodes.control(report, "save-report", "One printable HTML page of this review");
        Hint.set(series, "Every series of this period, as CSV");
        Button refresh = Nodes.iconButton(Feather.REFRESH_CW, "Read the record again", this::readAll);
        refresh.setId("capacity-refresh");
        getChildren().add(Nodes.growing(body));
        body.setTop(Nodes.hbox("capacity-bar", period, refresh, asOf, backfillProgress, new Spacer(), series, report));
        showInstead(Placeholder.loading("Reading the record…"));
    }

    @Override
    public Subscription shown() {
        stale = true;
        if (firstShownAt == 0) {
            firstShownAt = System.nanoTime();
        }
        context.recording().setAwaited(true);
        return Subscription.combine(
                context.snapshot().subscribe(this::tick),
                context.zone().subscribe((_, _) -> readAll()),
                () -> {
                    if (byQueue.isEmpty()) {
                        forgetQueues();
                    }
                },
                () -> context.recording().setAwaited(false));
    }

    private void tick(Snapshot snapshot) {
        Double done = context.recording().progress();
        showProgress();
        long rested = snapshot.at().toEpochMilli() - readAt;
        boolean due = stale
                || (readDuringBackfill && done == null)
                || readAfterFailure != context.recording().backfillFailed()
                || (rested >= REST_WITHOUT_ANSWER_MILLIS && isOvertakenBy(snapshot))
                || (rested >= MIN_REST_MILLIS && context.history().revision() != revision)
                || (rested >= REST_WITHOUT_ANSWER_MILLIS && (review == null || review.service() == null));
        if (due && reading == null) {
            read();
        } else if (waitingForBackfill && reading == null && review != null && !mustWait(review)) {
            answer();
        }
    }

    /** Whether the Overview now shows a wait that is over the target, and well over any that the review knows of. */
    private boolean isOvertakenBy(Snapshot snapshot) {
        Backlog backlog = snapshot.reading() == null ? null : snapshot.reading().backlog();
        if (backlog == null || review == null || review.recorded().isEmpty()) {
            return false;
        }
        double known = review.recorded().steps().getLast().oldestWait();
        double target = question.targetSeconds();
        return backlog.waits().oldest() > (known > target ? 1.25 * known : target);
    }

    private void showProgress() {
        Double done = context.recording().progress();
        String progress = done == null ? "Reading the record…" : "Reconstructing the past: " + (int) (100 * done) + "%";
        backfillProgress.setText(partial && !waitingForBackfill && done != null ? progress : queuesStatus);
        if (waitingForBackfill) {
            showInstead(
                    Placeholder.empty(Feather.LOADER, progress, "The answer follows when the period is on record."));
        }
    }

    /** An answer from part of the past can be the opposite of the final one. */
    private boolean mustWait(CapacityReview known) {
        return partial
                && !readAfterFailure
                && (known.trace().isEmpty()
                        || Duration.ofNanos(System.nanoTime() - firstShownAt).toMillis() < MAX_BACKFILL_WAIT_MILLIS);
    }

    private void readAll() {
        forgetQueues();
        read();
    }

    private void forgetQueues() {
        if (readingQueues != null) {
            readingQueues.unsubscribe();
        }
        readingQueues = null;
        byQueue = Map.of();
        queuesStatus = "";
    }

    private void readQueues(CapacityReview whole) {
        queuesStatus = "Reconstructing each named queue…";
        readingQueues = context.inBackground(
                () -> context.service().reviewEachQueue(whole, false, _ -> {}),
                reviews -> {
                    byQueue = reviews;
                    queuesStatus = "";
                    answer();
                },
                failure -> queuesStatus = "The named queues cannot be read. " + failure.sentence());
    }

    private void read() {
        if (reading != null) {
            reading.unsubscribe();
        }
        Instant now = context.snapshot().getValue().at();
        Instant from = now.minus(Duration.ofDays(period.getValue().days()));
        ZoneId zone = context.zone().getValue();
        stale = false;
        readDuringBackfill = context.recording().progress() != null;
        readAfterFailure = context.recording().backfillFailed();
        List<String> notes = context.recording().notes(true);
        readAt = now.toEpochMilli();
        revision = context.history().revision();
        asOf.setText("Reading…");
        reading = context.inBackground(
                () -> context.service().review(from, now, zone, notes), this::reviewed, this::failed);
    }

    private void reviewed(CapacityReview latest) {
        reading = null;
        // The stated workers are those of the time that the field's label gave, so that measurement must stay.
        ServiceRate stated = review != null && review.workersNamed() == null && question.workersToday() != null
                ? review.service()
                : null;
        review = stated == null ? latest : latest.measuredAs(stated);
        if (readingQueues == null && !readDuringBackfill && latest.namedQueues().size() > 1) {
            readQueues(latest);
        }
        asOf.setText("As of " + ReviewWording.moment(latest.to(), latest.zone()));
        partial = (readDuringBackfill || readAfterFailure) && !latest.isWhole();
        answer();
    }

    private void ask() {
        try {
            question = form.read();
            view.showMistake("");
            answer();
        } catch (UsageException wrong) {
            view.showMistake(String.valueOf(wrong.getMessage()));
        }
    }

    private void answer() {
        CapacityReview known = review;
        ReviewQuestion asked = question;
        if (known == null) {
            return;
        }
        answering.unsubscribe();
        boolean provisional = partial;
        String why = readAfterFailure
                ? "Reconstructing the past failed, so the busiest time may be missing."
                : "The past is still being reconstructed, so this may change.";
        Map<String, CapacityReview> queues = byQueue;
        waitingForBackfill = mustWait(known);
        showProgress();
        if (!waitingForBackfill) {
            answering = context.inBackground(
                    () -> {
                        AnsweredReview all = AnsweredReview.of(known, queues, asked);
                        return provisional ? all.provisional(why) : all;
                    },
                    this::show,
                    this::failed);
        }
    }

    private void show(AnsweredReview latest) {
        answered = latest;
        if (latest.review().trace().isEmpty()) {
            showInstead(Placeholder.empty(
                    Feather.TRENDING_UP,
                    latest.answer().sentence(),
                    latest.answer().reason()));
            return;
        }
        form.promptWith(latest.review());
        view.show(latest);
        body.setCenter(scroll);
        report.setDisable(false);
        series.setDisable(false);
    }

    private void failed(ErrorMessage failure) {
        reading = null;
        review = null;
        waitingForBackfill = false;
        asOf.setText("");
        showInstead(Placeholder.error("The record cannot be read", failure.sentence())
                .withButton("Try again", this::read));
    }

    private void showInstead(Placeholder placeholder) {
        body.setCenter(placeholder);
        report.setDisable(true);
        series.setDisable(true);
    }

    private void saveReport() {
        FileSaver.save(context, this, "Capacity review", "html", () -> view.page(Objects.requireNonNull(answered)));
    }

    private void saveSeries() {
        FileSaver.save(context, this, "Capacity series", "csv", () -> ReviewCsv.series(Objects.requireNonNull(review)));
    }
}
