package weir.ui.overview;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.model.Backlog;
import weir.model.Count;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.WaitTimes;
import weir.scale.ChartUnit;
import weir.ui.kit.Hint;
import weir.ui.kit.Navigation;
import weir.ui.kit.Nodes;
import weir.ui.kit.Phrases;
import weir.ui.kit.StateBadge;

/** One state's count, with the thing most worth knowing about it. A click opens those jobs. */
final class StateTile extends VBox {
    private final JobState state;
    private final Label number = Nodes.unshrinkable("", "tile-number");
    private final Label remark = Nodes.label("", "muted", "small");
    private final Label expired = Nodes.label("", "expired-leases", "small");

    StateTile(JobState state, Navigation navigation) {
        this.state = state;
        setId("tile-" + state.word());
        getStyleClass().addAll("panel", "state-tile");
        // Every tile asks for too much width and all shrink alike, so they are equal unless a number needs more.
        setPrefWidth(1000);
        getChildren().addAll(new StateBadge(state), number, remark, expired);

        Nodes.clickable(this, () -> navigation.showJobs(JobFilter.ALL.withStates(state)));
        Nodes.clickable(expired, () -> navigation.showJobs(JobFilter.ALL.withExpiredLease(true)));
    }

    void show(Reading reading, Duration handoffTarget) {
        Count count = reading.counts().get(state);
        Backlog backlog = reading.backlog();
        long leases = state == JobState.RUNNING && backlog != null ? backlog.expiredLeases() : 0;
        number.setText(count == null ? ChartUnit.UNKNOWN : Format.count(count) + (reading.isInDoubt(state) ? "?" : ""));
        remark.setText(count == null ? uncounted(reading) : remark(reading, count));
        boolean late = state == JobState.QUEUED && backlog != null && backlog.waitsLongerThan(handoffTarget);
        boolean backingOff =
                state == JobState.SCHEDULED && reading.breakdown().whole().backingOff() > 0;
        Nodes.setTone(remark, late ? "bad" : backingOff ? "warn" : "muted");
        expired.setText(backlog == null ? "" : backlog.stuckBy().counted(leases));
        Nodes.setShown(expired, leases > 0);
        Nodes.setShown(remark, leases == 0);
        String lateness = late ? "\nThe oldest wait is over the wait target." : "";
        Hint.set(
                this,
                OverviewWording.definition(state)
                        + detail(reading)
                        + lateness
                        + caveats(reading, count)
                        + (reading.isInDoubt(state) ? "\n? An open question could change this count." : ""));
        setAccessibleText(state.title() + ": " + (count == null ? "unknown" : number.getText()) + ". "
                + (leases > 0 ? expired : remark).getText());
    }

    private static String caveats(Reading reading, @Nullable Count count) {
        if (count == null) {
            return "";
        }
        return (count.exact() ? "" : "\n≈ Rows may have changed unseen, so this is only close.")
                + OverviewWording.age(count.asOf(), reading)
                        .map("\nCounted %s."::formatted)
                        .orElse("");
    }

    private static String uncounted(Reading reading) {
        return reading.progress() < 1 ? "counting, " + (int) (100 * reading.progress()) + "%" : "not counted";
    }

    private String remark(Reading reading, Count count) {
        String usual = count.value() == 0 ? "" : usualRemark(reading, count);
        // The raw values are the whole point of that tile, so its age is left to the tooltip.
        return state == JobState.OTHER
                ? usual
                : OverviewWording.age(count.asOf(), reading)
                        .map("as of "::concat)
                        .orElse(usual);
    }

    private String usualRemark(Reading reading, Count count) {
        Backlog backlog = reading.backlog();
        return switch (state) {
            case SCHEDULED -> backingOff(reading);
            case QUEUED -> backlog == null ? "" : oldestWait(backlog);
            case RUNNING -> "with workers";
            case PARTIAL -> "paused part way";
            case DONE, FAILED, CANCELLED -> shareOfFinished(reading, count);
            case OTHER ->
                Phrases.withoutEmoji(String.join(", ", reading.otherValues().keySet()));
        };
    }

    /** Until the whole table is counted, more of them may turn up. */
    private static String backingOff(Reading reading) {
        long jobs = reading.breakdown().whole().backingOff();
        return jobs == 0 ? "not due yet" : (reading.progress() < 1 ? "≥ " : "") + Format.count(jobs) + " backing off";
    }

    private static String oldestWait(Backlog backlog) {
        return "oldest " + (backlog.waitsAreLowerBounds() ? "≥ " : "")
                + Format.duration(backlog.waits().oldest());
    }

    private static String shareOfFinished(Reading reading, Count count) {
        // Where successes are deleted, or failures not recorded, a share would wrongly read 100%.
        if (!reading.states().containsAll(List.of(JobState.DONE, JobState.FAILED))
                || !reading.states().stream().filter(JobState::isFinished).allMatch(reading.counts()::containsKey)) {
            return "";
        }
        long finished =
                JobState.FINISHED.stream().mapToLong(reading::countOrZero).sum();
        return OverviewWording.share(count.value(), finished) + " of finished";
    }

    private String detail(Reading reading) {
        Backlog backlog = reading.backlog();
        if (state == JobState.QUEUED && backlog != null && backlog.size().value() > 0) {
            WaitTimes waits = backlog.waits();
            return "\nWaiting%s: oldest %s, p99 %s, p95 %s, p50 %s.\nThe oldest was first enqueued %s ago."
                    .formatted(
                            backlog.waitsAreLowerBounds() ? " at least" : "",
                            Format.duration(waits.oldest()),
                            Format.duration(waits.p99()),
                            Format.duration(waits.p95()),
                            Format.duration(waits.p50()),
                            Format.duration(backlog.oldestAge()));
        }
        return state != JobState.OTHER
                ? ""
                : reading.otherValues().entrySet().stream()
                        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                        .limit(12)
                        .map(value -> "\n" + value.getKey() + ": " + Format.count(value.getValue()))
                        .collect(Collectors.joining());
    }
}
