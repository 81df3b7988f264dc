package weir.report;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.action.AuditTrail;
import weir.action.journal.JournalEntry;
import weir.history.DetailedRange;
import weir.history.Details;
import weir.history.Details.LongWait;
import weir.history.History;
import weir.history.HistoryBucket;
import weir.history.HistorySamples;
import weir.history.Resolution;
import weir.model.TimeHistogram;

/**
 * What is on record of a range of time. It comes from history and the audit, and not from the jobs' rows, so a retry or
 * a purge since then changes nothing.
 *
 * @param target in seconds, rounded up to a time that the record can tell; zero for none
 * @param last the last bucket of the range; null if it has none
 * @param actions oldest first
 * @param jobNames what people call the jobs that waited longest, by key, as far as their rows are still there
 */
public record Incident(
        String queue,
        double target,
        DetailedRange range,
        Details sum,
        HistorySamples samples,
        @Nullable HistoryBucket last,
        AuditTrail.Listing actions,
        Map<String, String> jobNames) {
    private static final int MAX_POINTS = 1500;
    private static final int MAX_LATE_JOBS = 15;

    /** What an incident is read from. The actions are those of the named queue, if one is chosen. */
    public record Sources(
            String queue,
            History history,
            AuditTrail.Listing actions,
            Function<List<String>, Map<String, String>> jobNames) {}

    public static Incident read(Sources sources, DetailedRange range, Duration target) {
        History history = sources.history();
        Instant now = Instant.now();
        boolean bySecond = Duration.between(range.from(), range.to()).toSeconds() <= MAX_POINTS
                && range.from().isAfter(now.minus(Resolution.SECOND.kept()));
        Resolution resolution =
                bySecond ? Resolution.SECOND : Resolution.finest(range.from(), range.to(), now, MAX_POINTS);
        List<HistoryBucket> ending =
                history.read(range.to().minusSeconds(Resolution.TEN_SECONDS.seconds()), range.to(), resolution);
        Details sum = range.sum();
        double seconds = target.isPositive() ? TimeHistogram.roundedUp((double) target.toMillis() / 1000) : 0;
        AuditTrail.Listing all = sources.actions();
        List<JournalEntry> taken = all.entries().stream()
                .filter(entry -> range.millis().contains(entry.intent().at().toEpochMilli()))
                .sorted(Comparator.comparing(entry -> entry.intent().at()))
                .toList();
        return new Incident(
                sources.queue(),
                seconds,
                range,
                sum,
                HistorySamples.read(history, range.from(), range.to().plusMillis(1), range.to(), resolution, List.of()),
                ending.isEmpty() ? null : ending.getLast(),
                new AuditTrail.Listing(taken, all.shared(), all.problem()),
                sources.jobNames()
                        .apply(lateJobs(range.steps().values(), seconds).stream()
                                .map(LongWait::job)
                                .toList()));
    }

    /** Some of the jobs that missed the target, the longest wait first. */
    List<LongWait> lateJobs() {
        return lateJobs(range.steps().values(), target);
    }

    /** A step keeps only its longest waits, so the list ends where one that was left out could come next. */
    static List<LongWait> lateJobs(Collection<Details> steps, double target) {
        double wholeDownTo = steps.stream()
                .filter(step -> !step.longestWaits().isEmpty()
                        && step.whole().waits().longerThan(target)
                                > step.longestWaits().size())
                .mapToDouble(step -> step.longestWaits().getLast().seconds())
                .max()
                .orElse(0);
        return steps.stream()
                .flatMap(step -> step.longestWaits().stream())
                .filter(wait -> target > 0 && wait.seconds() > target && wait.seconds() >= wholeDownTo)
                .sorted(Comparator.comparingDouble(LongWait::seconds).reversed())
                .limit(MAX_LATE_JOBS)
                .toList();
    }

    boolean wasWatched() {
        return sum.seconds() > 0;
    }
}
