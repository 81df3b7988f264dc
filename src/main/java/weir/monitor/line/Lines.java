package weir.monitor.line;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.model.EpochSeconds;
import weir.model.Format;
import weir.model.JobState;
import weir.monitor.line.QueueStep.Kind;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.TrackedJob;

/** The lines of a table as one poll left them. Questions take time in proportion to the jobs, so ask off the FX thread. */
public final class Lines {
    /** What is in line by the time that a later job falls due is anyone's guess. */
    private static final double MAX_SECONDS_UNTIL_DUE = 3600;
    /** Past this share, a small error in the rate of more urgent jobs is a large one in the time. */
    private static final double MAX_OVERTAKING = 0.75;

    private static final double MAX_UNSEEN = 0.1;
    /** A job is overdue after this many times its kind's mean, and some seconds more. */
    private static final double OVERDUE_TIMES = 3;

    private static final double OVERDUE_SECONDS = 60;

    private final LineFinder finder;
    private final MappedQueue queue;
    private final List<TrackedJob> jobs;
    private final Set<JobState> whole;
    private final boolean withTenants;
    private final double now;

    Lines(
            LineFinder finder,
            MappedQueue queue,
            List<TrackedJob> jobs,
            Set<JobState> whole,
            boolean withTenants,
            double now) {
        this.withTenants = withTenants;
        this.finder = finder;
        this.queue = queue;
        this.jobs = jobs;
        this.whole = whole;
        this.now = now;
    }

    /** For one job, or the jobs of a document. Empty if none of them is known to wait, run or be scheduled. */
    public Optional<Outlook> of(Set<String> keys) {
        List<TrackedJob> its = jobs.stream()
                .filter(job -> job.isUnderWay() && keys.contains(job.key()))
                .toList();
        return its.isEmpty() ? Optional.empty() : Optional.of(ofAll(its));
    }

    /** Within the chosen named queue, if there is one. Empty until every waiting job is known. */
    public Optional<TenantOutlook> ofTenant(String tenant) {
        if (!withTenants || !whole.contains(JobState.QUEUED)) {
            return Optional.empty();
        }
        String scope = queue.jobs().scope();
        List<TrackedJob> its = jobs.stream()
                .filter(job -> tenant.equals(job.row().tenant()) && (scope == null || scope.equals(job.queue())))
                .toList();
        List<TrackedJob> active = its.stream()
                .filter(job -> job.isActive() && !job.isExpired(now))
                .toList();
        return Optional.of(new TenantOutlook(
                count(active, job -> job.state() == JobState.QUEUED),
                count(active, job -> job.state() == JobState.RUNNING),
                count(its, job -> job.isExpired(now)),
                whole.contains(JobState.SCHEDULED) ? count(its, job -> job.state() == JobState.SCHEDULED) : null,
                whole.containsAll(List.of(JobState.FAILED, JobState.PARTIAL))
                        ? count(its, job -> job.state() == JobState.FAILED || job.state() == JobState.PARTIAL)
                        : null,
                active.isEmpty() ? null : ofAll(active)));
    }

    private static long count(List<TrackedJob> jobs, Predicate<TrackedJob> which) {
        return jobs.stream().filter(which).count();
    }

    /** The place of the job that starts first, and the finish of the one that ends last. */
    private Outlook ofAll(List<TrackedJob> its) {
        List<Outlook> outlooks = new ArrayList<>();
        IdentityHashMap<Line, List<TrackedJob>> byLine = new IdentityHashMap<>();
        for (TrackedJob job : its) {
            if (job.state() == JobState.RUNNING) {
                outlooks.add(ofRunning(job));
            } else {
                byLine.computeIfAbsent(finder.poolOf(job.queue()).lineOf(job), _ -> new ArrayList<>())
                        .add(job);
            }
        }
        byLine.forEach((line, inLine) -> {
            double run = longestRun(inLine);
            decisive(line, inLine).forEach(job -> outlooks.add(ofWaiting(job, run)));
        });
        Outlook first = Collections.min(
                outlooks,
                Comparator.comparing((Outlook one) -> one.state() == JobState.RUNNING)
                        .thenComparing(Outlook::startsIn, Comparator.nullsLast(Comparator.naturalOrder()))
                        .thenComparing(Outlook::ahead, Comparator.nullsLast(Comparator.naturalOrder())));
        Outlook last = Collections.max(
                outlooks, Comparator.comparing(Outlook::finishesIn, Comparator.nullsLast(Comparator.naturalOrder())));
        return first.endingAs(last, its.size(), count(its, job -> job.state() != JobState.RUNNING));
    }

    /** Those of one line's jobs that may start first or last, or never. */
    private static Collection<TrackedJob> decisive(Line line, List<TrackedJob> jobs) {
        Comparator<TrackedJob> inOrder = Comparator.comparing(TrackedJob::row, line.order());
        Comparator<TrackedJob> byState = Comparator.comparing(job -> job.state() != JobState.QUEUED);
        return Stream.of(
                        byState.thenComparing(inOrder).reversed(),
                        inOrder,
                        Comparator.comparing(TrackedJob::isHeld)
                                .thenComparingDouble(job -> job.row().ready()),
                        Comparator.comparing(line::isPassedOver).thenComparing(inOrder))
                .map(order -> Collections.max(jobs, order))
                .distinct()
                .toList();
    }

    /** NaN if one of their kinds has not been seen to run. */
    private double longestRun(List<TrackedJob> jobs) {
        RunTimes runs = finder.poolOf(jobs.getFirst().queue()).pace().runTimes();
        return jobs.stream()
                .map(job -> Kind.of(job.row()))
                .mapToDouble(kind -> runs.knows(kind) ? runs.seconds(kind) : Double.NaN)
                .reduce(0, Math::max);
    }

    private Outlook ofRunning(TrackedJob job) {
        Outlook running = Outlook.of(JobState.RUNNING, EpochSeconds.instant(now), null, null, null);
        double run = longestRun(List.of(job));
        JobVersion row = job.row();
        double elapsed = now - (job.isLocked() || Double.isNaN(row.started()) ? job.seenRunningAt() : row.started());
        if (job.isExpired(now)) {
            return running.untimed("a worker has held the job past its time limit.");
        }
        if (Double.isNaN(run) || Double.isNaN(elapsed)) {
            return running.untimed(
                    Double.isNaN(run)
                            ? "no job of this kind has finished lately."
                            : "the table does not say when the work began.");
        }
        return elapsed > OVERDUE_TIMES * run + OVERDUE_SECONDS
                ? running.untimed("the work is taking longer than the usual " + Format.duration(run) + ".")
                : running.timed(null, Math.max(0, run - elapsed));
    }

    private Outlook ofWaiting(TrackedJob job, double run) {
        Instant at = EpochSeconds.instant(now);
        if (job.isHeld()) {
            return Outlook.of(JobState.SCHEDULED, at, null, null, null)
                    .untimed(whyHeld(job.row().heldBy()));
        }
        WorkerPool pool = finder.poolOf(job.queue());
        Line line = pool.lineOf(job);
        boolean due = job.state() == JobState.QUEUED;
        String unplaced = whyUnplaced(job, line);
        Outlook placed = Outlook.of(
                job.state(),
                at,
                line.queues().size() == 1 ? job.queue() : null,
                due && unplaced == null ? (long) line.ahead(line.waiting(), job).size() : null,
                due ? null : EpochSeconds.instant(job.row().ready()));
        if (!due
                && (job.row().ready() > now + MAX_SECONDS_UNTIL_DUE
                        || !pool.pace().isMeasured())) {
            return placed;
        }
        String untimed = unplaced == null ? whyUnpaced(pool.pace(), line) : unplaced;
        if (untimed != null) {
            return placed.untimed(untimed);
        }
        WorkerPool.Turn turn = pool.turnOf(job);
        if (turn.overtaking() > MAX_OVERTAKING) {
            return placed.untimed("more urgent jobs keep arriving and take nearly all of the workers' time.");
        }
        if (turn.unseen() > MAX_UNSEEN) {
            return placed.untimed("many jobs ahead are of a kind that has not run lately.");
        }
        if (Double.isInfinite(turn.seconds())) {
            return placed.untimed("at the present pace, the wait is over a week.");
        }
        return Double.isNaN(run)
                ? placed.timed(turn.seconds(), null).untimed("no job of this kind has finished lately.")
                : placed.timed(turn.seconds(), turn.seconds() + run);
    }

    private static String whyHeld(@Nullable String heldBy) {
        return switch (Objects.requireNonNullElse(heldBy, "")) {
            case "" -> "the job is on hold.";
            case "paused" -> "the queue is paused.";
            case "dependency" -> "the job waits for others to finish.";
            default -> "the job waits behind " + Format.printable(String.valueOf(heldBy)) + ".";
        };
    }

    private @Nullable String whyUnplaced(TrackedJob job, Line line) {
        if (!whole.contains(JobState.QUEUED)) {
            return "Weir has not seen all of the waiting jobs.";
        }
        if (line.check().refuted()) {
            return "workers are not taking jobs in the order that Weir expects.";
        }
        if (line.isPassedOver(job)) {
            return "workers are passing over this work for later jobs.";
        }
        return queue.claimOrder().isEmpty() && !line.check().tested()
                ? "Weir has not yet seen in which order workers take jobs."
                : null;
    }

    private static @Nullable String whyUnpaced(WorkerPace pace, Line line) {
        double stopped = pace.stoppedSeconds();
        if (stopped > 0) {
            return "no job has started for at least " + Format.duration(stopped) + ".";
        }
        // A line that waits for its workers to leave another has had no starts to test its order by.
        boolean checked = line.check().tested() || !pace.serves(line.queues());
        return pace.isMeasured() && checked ? null : "Weir is still measuring how fast the line moves.";
    }
}
