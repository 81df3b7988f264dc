package weir.monitor.rates;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import weir.model.Breakdown;
import weir.model.Breakdown.Attempt;
import weir.model.Breakdown.Cell;
import weir.model.Breakdown.HeldJob;
import weir.model.Breakdown.Names;
import weir.model.Breakdown.Presence;
import weir.model.Breakdown.Runs;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Place;
import weir.model.Rates;
import weir.model.TimeHistogram;
import weir.monitor.rates.MoveLog.Interval;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.TrackedJob;

/** Sums the followed jobs and their moves by named queue, kind, tenant and worker. It costs the database nothing. */
public final class BreakdownBuilder {
    /** A job is passed over once one that is this much newer has started. Workers side by side reorder jobs a little. */
    private static final double PASSED_OVER_SECONDS = 60;

    private static final class Sums {
        long backlog;
        double since = Double.POSITIVE_INFINITY;
        double newestStarted = Double.NEGATIVE_INFINITY;
        long passedOver;
        long atWork;
        long expired;
        long backingOff;
        final Map<String, Place.Held> held = new HashMap<>(0);
        Moves latest = Moves.NONE;
        Moves recent = Moves.NONE;
        Moves minute = Moves.NONE;
        double lastMove = Double.NEGATIVE_INFINITY;
        final List<Double> runs = new ArrayList<>();

        final Set<String> failedJobs = new HashSet<>(0);
        double firstFailure = Double.POSITIVE_INFINITY;
        double lastFailure;

        @Nullable
        String error;

        void addFailure(JobVersion row, double at) {
            failedJobs.add(row.key());
            firstFailure = Math.min(firstFailure, at);
            lastFailure = at;
            error = row.error() == null ? error : row.error();
        }
    }

    private static final class CellSums {
        long backlog;
        double since = Double.POSITIVE_INFINITY;
        long held;
        Moves recent = Moves.NONE;
        Runs runs = Runs.NONE;
    }

    private final Sums whole = new Sums();
    private final Map<String, Map<JobState, Long>> queueCounts = new HashMap<>();
    private final Map<Dimension, Map<@Nullable String, Sums>> places = new EnumMap<>(Dimension.class);
    private final Map<Names, CellSums> cells = new HashMap<>();
    /** For each named queue, since when the newest job that started lately had waited. */
    private final Map<@Nullable String, Double> newestStarted = new HashMap<>();

    /** For each named queue, since when the oldest job that started in the last seconds had waited. */
    private final Map<@Nullable String, Double> oldestStarted = new HashMap<>();

    private final List<Attempt> attempts = new ArrayList<>();
    private final Map<String, List<HeldJob>> heldByWorker = new HashMap<>();

    private final @Nullable String scope;
    private final List<Interval> minute;
    private final List<Interval> recent;
    private final double now;

    /** Only the jobs of the named queue {@code scope} count, if there is one. With {@code moved}, the log's last interval is new. */
    public BreakdownBuilder(
            Collection<Dimension> dimensions, @Nullable String scope, MoveLog log, boolean moved, double now) {
        dimensions.forEach(dimension -> places.put(dimension, new HashMap<>()));
        this.scope = scope;
        this.now = now;
        minute = log.intervals();
        recent = minute.stream()
                .filter(interval ->
                        interval.to() == minute.getLast().to() || interval.from() >= now - Rates.MEAN_SECONDS - 0.5)
                .toList();
        for (int i = 0; i < minute.size(); i++) {
            add(minute.get(i), moved && i == minute.size() - 1, i >= minute.size() - recent.size());
        }
    }

    private void add(Interval interval, boolean isLatest, boolean isRecent) {
        Function<Moves, Consumer<Sums>> adding = moves -> sums -> {
            sums.minute = sums.minute.plus(moves);
            sums.recent = isRecent ? sums.recent.plus(moves) : sums.recent;
            sums.latest = isLatest ? sums.latest.plus(moves) : sums.latest;
        };
        if (scope == null) {
            adding.apply(Moves.of(interval.unplaced(), interval.unplaced(), 0)).accept(whole);
        }
        for (JobMoves job : interval.jobs()) {
            // A job that is reclaimed or retried may keep its old place in line, and so passes no one.
            if (job.moves().started() > 0 && job.row().attempt() <= 1) {
                newestStarted.merge(job.row().counted().queue(), job.waitedSince(), Math::max);
                if (isRecent) {
                    oldestStarted.merge(job.row().counted().queue(), job.waitedSince(), Math::min);
                }
            }
            String worker = job.moves().started() + job.moves().attemptsEnded() > 0 ? job.worker() : null;
            if (isLatest
                    && isInScope(job.row())
                    && job.moves().started() + job.moves().attemptsEnded() > 0) {
                attempts.add(attempt(job, interval));
            }
            if (isRecent) {
                inCell(job.row(), worker, cell -> {
                    cell.recent = cell.recent.plus(job.moves());
                    cell.runs =
                            isLatest && !Double.isNaN(job.runSeconds()) ? cell.runs.plus(job.runSeconds()) : cell.runs;
                });
            }
            inPlaces(job.row(), worker, adding.apply(job.moves()).andThen(sums -> {
                sums.lastMove = interval.to();
                if (!Double.isNaN(job.runSeconds())) {
                    sums.runs.add(job.runSeconds());
                }
                if (job.moves().attemptsFailed() > 0) {
                    sums.addFailure(job.row(), interval.to());
                }
            }));
        }
    }

    private static Attempt attempt(JobMoves job, Interval interval) {
        JobVersion row = job.row();
        Moves moves = job.moves();
        // A row with an error from an earlier attempt has run before, even where its count of attempts was reset.
        boolean first = moves.started() > 0
                && row.attempt() <= moves.started()
                && (row.error() == null || (moves.attemptsFailed() > 0 && row.attempt() == moves.started()));
        double started = row.started() >= job.waitedSince() ? Math.min(row.started(), interval.to()) : interval.to();
        return new Attempt(
                row.key(),
                row.names(job.worker()),
                first ? Math.max(0, started - job.waitedSince()) : Double.NaN,
                job.runSeconds(),
                moves.attemptsFailed(),
                row.error());
    }

    /** Adds jobs that wait or run. */
    public BreakdownBuilder withActive(Collection<TrackedJob> jobs) {
        for (TrackedJob job : jobs) {
            double since = job.inBacklogSince(now);
            boolean running = job.state() == JobState.RUNNING;
            String holder = job.row().worker();
            if (running && holder != null && !job.isLocked() && isInScope(job.row())) {
                double claimed = Double.isNaN(job.row().started())
                        ? job.seenRunningAt()
                        : job.row().started();
                heldByWorker
                        .computeIfAbsent(holder, _ -> new ArrayList<>())
                        .add(new HeldJob(job.key(), Math.max(0, now - claimed), job.isExpired(now)));
            }
            if (!Double.isNaN(since)) {
                double newest = newestStarted.getOrDefault(job.queue(), Double.NEGATIVE_INFINITY);
                boolean passedOver = since < newest - PASSED_OVER_SECONDS;
                // Urgent jobs pass every waiting job. One that older jobs still start ahead of only waits for its turn.
                boolean inLine = oldestStarted.getOrDefault(job.queue(), Double.POSITIVE_INFINITY) <= since;
                double overtaker = inLine ? Double.NEGATIVE_INFINITY : newest;
                String worker = running ? job.row().worker() : null;
                inCell(job.row(), worker, cell -> {
                    cell.backlog++;
                    cell.since = Math.min(cell.since, since);
                });
                inPlaces(job.row(), worker, sums -> {
                    sums.backlog++;
                    sums.newestStarted = since < sums.since ? overtaker : sums.newestStarted;
                    sums.since = Math.min(sums.since, since);
                    sums.expired += running ? 1 : 0;
                    sums.passedOver += passedOver && !running ? 1 : 0;
                });
            } else if (running) {
                inPlaces(job.row(), job.isLocked() ? null : job.row().worker(), sums -> sums.atWork++);
            }
        }
        return this;
    }

    public BreakdownBuilder withBackingOffOrHeld(Collection<TrackedJob> jobs) {
        for (TrackedJob job : jobs) {
            if (job.isHeld()) {
                String reason = Objects.requireNonNullElse(job.row().heldBy(), "");
                double added = Double.isFinite(job.row().enqueued()) ? job.row().enqueued() : job.since();
                Place.Held one = new Place.Held(1, Math.max(0, now - added));
                inCell(job.row(), null, cell -> cell.held += reason.isEmpty() ? 0 : 1);
                inPlaces(job.row(), null, sums -> sums.held.merge(reason, one, Place.Held::plus));
            } else {
                inCell(job.row(), null, _ -> {});
                inPlaces(job.row(), null, sums -> sums.backingOff++);
            }
        }
        return this;
    }

    /** Adds the counts of all jobs in scope, followed or not. */
    public BreakdownBuilder withCounts(Map<CountKey, Long> counts) {
        counts.forEach((key, rows) -> queueCounts
                .computeIfAbsent(Objects.requireNonNullElse(key.queue(), ""), _ -> new EnumMap<>(JobState.class))
                .merge(key.state(), rows, Long::sum));
        return this;
    }

    private boolean isInScope(JobVersion row) {
        return scope == null || scope.equals(row.counted().queue());
    }

    private void inCell(JobVersion row, @Nullable String worker, Consumer<CellSums> change) {
        if (isInScope(row)) {
            change.accept(cells.computeIfAbsent(row.names(worker), _ -> new CellSums()));
        }
    }

    /** A waiting job's row may name the worker of its last attempt, who has nothing to do with it now. */
    private void inPlaces(JobVersion row, @Nullable String worker, Consumer<Sums> change) {
        if (!isInScope(row)) {
            return;
        }
        change.accept(whole);
        places.forEach((dimension, byName) -> {
            if (dimension != Dimension.WORKER || worker != null) {
                change.accept(byName.computeIfAbsent(
                        dimension == Dimension.WORKER ? worker : row.name(dimension), _ -> new Sums()));
            }
        });
    }

    public Breakdown build(WorkerHabits habits) {
        Rates period = period(recent);
        Rates trend = period(minute);
        Map<Dimension, List<Place>> listed = new EnumMap<>(Dimension.class);
        places.forEach((dimension, byName) -> listed.put(
                dimension,
                byName.entrySet().stream()
                        .map(entry -> place(entry.getKey(), entry.getValue(), period, trend))
                        .sorted(Comparator.comparingLong((Place place) -> -place.backlog())
                                .thenComparing(place -> Objects.requireNonNullElse(place.name(), "")))
                        .toList()));
        whole.newestStarted = newestStarted.values().stream().reduce(Double.NEGATIVE_INFINITY, Math::max);
        List<Cell> crossed = new ArrayList<>(cells.size());
        cells.forEach((names, sums) -> crossed.add(
                new Cell(names, sums.backlog, Math.max(0, now - sums.since), sums.held, sums.recent, sums.runs)));
        return new Breakdown(
                place(null, whole, period, trend),
                listed,
                crossed,
                minute.stream().mapToLong(Interval::unplaced).sum(),
                attempts,
                workers(habits),
                queueCounts);
    }

    private Map<String, Presence> workers(WorkerHabits habits) {
        Map<String, Presence> workers = new HashMap<>();
        places.getOrDefault(Dimension.WORKER, Map.of()).forEach((name, sums) -> {
            if (name != null) {
                List<HeldJob> jobs = heldByWorker.getOrDefault(name, List.of()).stream()
                        .sorted(Comparator.comparingDouble(HeldJob::seconds)
                                .thenComparing(HeldJob::key)
                                .reversed())
                        .toList();
                double sinceWrite = now - Math.max(sums.lastMove, habits.lastHeartbeatOf(name));
                double silence = DoubleStream.concat(
                                DoubleStream.of(sinceWrite), jobs.stream().mapToDouble(HeldJob::seconds))
                        .filter(Double::isFinite)
                        .min()
                        .orElse(Double.NaN);
                workers.put(name, new Presence(silence, jobs));
            }
        });
        return workers;
    }

    /** The length and exactness that the rates of all places share. */
    private static @Nullable Rates period(List<Interval> intervals) {
        double seconds = intervals.stream()
                .mapToDouble(interval -> interval.to() - interval.from())
                .sum();
        return seconds < FlowMeter.MIN_SECONDS
                ? null
                : new Rates(
                        Moves.NONE,
                        seconds,
                        intervals.stream().allMatch(interval -> interval.complete() && !interval.isInferred()));
    }

    private Place place(@Nullable String name, Sums sums, @Nullable Rates period, @Nullable Rates trend) {
        List<Double> runs = sums.runs;
        runs.sort(null);
        return new Place(
                name,
                sums.backlog,
                sums.backlog == 0 ? 0 : Math.max(0, now - sums.since),
                sums.passedOver,
                now - sums.newestStarted,
                sums.atWork,
                sums.expired,
                sums.backingOff,
                Map.copyOf(sums.held),
                sums.latest,
                period == null ? null : new Rates(sums.recent, period.seconds(), period.exact()),
                trend == null ? null : new Rates(sums.minute, trend.seconds(), trend.exact()),
                runs.isEmpty()
                        ? null
                        : new Place.RunTimes(
                                runs.get((runs.size() - 1) / 2),
                                runs.get(Math.ceilDiv(runs.size() * 95, 100) - 1),
                                TimeHistogram.of(runs)),
                sums.failedJobs.isEmpty()
                        ? null
                        : new Place.Failures(sums.failedJobs.size(), sums.lastFailure - sums.firstFailure),
                sums.error);
    }
}
