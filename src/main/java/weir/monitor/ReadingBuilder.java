package weir.monitor;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.model.Backlog;
import weir.model.Breakdown;
import weir.model.Count;
import weir.model.Dimension;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.model.Place;
import weir.model.TenantBacklogs;
import weir.model.WaitingGroup;
import weir.monitor.Certainty.Basis;
import weir.monitor.rates.BreakdownBuilder;
import weir.monitor.rates.MoveLog;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.TrackedJob;

/** Sums up what the tracker knows into the parts of a reading. A named queue is only a filter on that. */
final class ReadingBuilder {
    private static final int MAX_TENANTS = 12;

    private final MappedQueue queue;
    private final JobTracker tracker;
    private final @Nullable String scope;
    private final Map<CountKey, Long> counts;
    private final Map<JobState, Long> byState = new EnumMap<>(JobState.class);

    ReadingBuilder(MappedQueue queue, JobTracker tracker) {
        this.queue = queue;
        this.tracker = tracker;
        this.scope = queue.jobs().scope();
        this.counts = tracker.counts();
        counts.keySet().removeIf(key -> !isInScope(key) || tracker.basisOf(key.state()) == null);
        counts.forEach((key, rows) -> byState.merge(key.state(), rows, Long::sum));
    }

    private boolean isInScope(CountKey key) {
        return scope == null || scope.equals(key.queue());
    }

    boolean hasJobs() {
        return !counts.isEmpty();
    }

    List<JobState> states() {
        return Arrays.stream(JobState.values())
                .filter(state -> queue.capabilities().states().contains(state) || byState.containsKey(state))
                .toList();
    }

    Map<JobState, Count> counts() {
        Map<JobState, Count> shown = new EnumMap<>(JobState.class);
        for (JobState state : states()) {
            Basis basis = tracker.basisOf(state);
            if (basis != null) {
                shown.put(
                        state,
                        new Count(byState.getOrDefault(state, 0L), basis.exact(), EpochSeconds.instant(basis.asOf())));
            }
        }
        return Collections.unmodifiableMap(shown);
    }

    Map<String, Long> otherValues() {
        Map<String, Long> values = new TreeMap<>();
        counts.forEach((key, rows) -> {
            if (key.state() == JobState.OTHER) {
                values.merge(Objects.requireNonNullElse(key.value(), "NULL"), rows, Long::sum);
            }
        });
        return Collections.unmodifiableMap(values);
    }

    Map<Integer, Map<JobState, Long>> attempts() {
        Map<Integer, Map<JobState, Long>> attempts = new TreeMap<>();
        if (queue.capabilities().countsAttempts()) {
            counts.forEach((key, rows) -> attempts.computeIfAbsent(key.attempt(), _ -> new EnumMap<>(JobState.class))
                    .merge(key.state(), rows, Long::sum));
        }
        return Collections.unmodifiableMap(attempts);
    }

    /** Null until the queued jobs are counted. Until the running ones are too, it may lack some expired leases. */
    @Nullable
    Backlog backlog() {
        Basis queued = tracker.basisOf(JobState.QUEUED);
        Basis running = tracker.basisOf(JobState.RUNNING);
        if (queued == null) {
            return null;
        }
        double now = tracker.followedUntil().now();
        Map<Long, WaitingGroup> bySecond = new HashMap<>();
        long expired = 0;
        long followed = 0;
        double firstEnqueued = now;
        boolean lowerBounds = false;
        for (TrackedJob job : tracker.jobs().active()) {
            double since = job.inBacklogSince(now);
            if (!Double.isNaN(since) && isInScope(job.row().counted())) {
                bySecond.merge(
                        (long) since,
                        new WaitingGroup(since, 1),
                        (had, one) -> new WaitingGroup(Math.min(had.since(), since), had.count() + 1));
                expired += job.state() == JobState.RUNNING ? 1 : 0;
                followed += job.state() == JobState.QUEUED ? 1 : 0;
                lowerBounds |= job.sinceIsLate() && job.state() == JobState.QUEUED;
                firstEnqueued = Double.isFinite(job.row().enqueued())
                        ? Math.min(firstEnqueued, job.row().enqueued())
                        : firstEnqueued;
            }
        }
        List<WaitingGroup> waiting = new ArrayList<>(bySecond.values());
        long unfollowed = byState.getOrDefault(JobState.QUEUED, 0L) - followed;
        if (unfollowed > 0) {
            // They have waited since the horizon at the longest.
            waiting.add(new WaitingGroup(Math.min(now, tracker.jobs().horizon()), unfollowed));
        }
        boolean exact =
                queued.exact() && (!queue.capabilities().findsStuckJobs() || (running != null && running.exact()));
        return new Backlog(
                new Count(expired + followed + Math.max(0, unfollowed), exact, EpochSeconds.instant(queued.asOf())),
                expired,
                WaitingGroup.ages(waiting, queued.asOf()),
                lowerBounds,
                now - firstEnqueued,
                List.copyOf(waiting),
                queue.capabilities().stuckBy());
    }

    /** With {@code moved}, the log's last interval is this poll's. */
    Breakdown breakdown(MoveLog log, boolean moved) {
        List<Dimension> dimensions = Arrays.stream(Dimension.values())
                .filter(tracker.queries()::reads)
                .toList();
        return new BreakdownBuilder(
                        dimensions, scope, log, moved, tracker.followedUntil().now())
                .withActive(tracker.jobs().active())
                .withBackingOffOrHeld(tracker.jobs().backingOffOrHeld())
                .withCounts(counts)
                .build(tracker.habits());
    }

    /** Null unless the breakdown has the tenant of every job in the backlog. */
    static @Nullable TenantBacklogs tenants(Breakdown breakdown, @Nullable Backlog backlog) {
        if (backlog == null
                || !breakdown.places().containsKey(Dimension.TENANT)
                || breakdown.whole().backlog() != backlog.size().value()) {
            return null;
        }
        List<Place> waiting = breakdown.by(Dimension.TENANT).stream()
                .filter(place -> place.backlog() > 0)
                .toList();
        List<TenantBacklogs.Share> top = waiting.stream()
                .limit(MAX_TENANTS)
                .map(place -> new TenantBacklogs.Share(place.name(), place.backlog()))
                .toList();
        long others =
                waiting.stream().skip(MAX_TENANTS).mapToLong(Place::backlog).sum();
        return new TenantBacklogs(
                top, waiting.size() - top.size(), others, backlog.size().asOf());
    }
}
