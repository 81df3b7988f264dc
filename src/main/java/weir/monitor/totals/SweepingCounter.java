package weir.monitor.totals;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.monitor.backfill.RecentPast;
import weir.monitor.rates.DepartureClassifier;
import weir.monitor.rates.FlowInference;
import weir.monitor.rates.FlowMeter;
import weir.monitor.rates.ShortJobCounter;
import weir.monitor.tracking.CountedJobs;
import weir.monitor.tracking.EnqueueSpan;
import weir.monitor.tracking.JobBuckets;
import weir.monitor.tracking.JobCounter;
import weir.monitor.tracking.JobGroup;
import weir.monitor.tracking.Movement;
import weir.monitor.tracking.PlannerHints;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.Tally;
import weir.monitor.tracking.UnfinishedJobs;
import weir.scan.QueryBudget;
import weir.scan.QueryBudget.Work;

/**
 * Counts a table that has no index on state and enqueue time. The unfinished states that some index reaches are read
 * at each poll. The rest come from sweeps of the table, as often as the budget allows, and carry their age.
 */
public final class SweepingCounter implements JobCounter {
    /** About half a second of scanning: up to here a sweep is one statement, and so is exact. */
    private static final long MAX_BLOCKS_AT_ONCE = 24_000;
    /** Up to here sweeps are frequent enough to give the rates as well. */
    private static final long MAX_BLOCKS_FOR_RATES = 4_000;

    private static final long STEP_BLOCKS = 4_096;
    private static final double CHEAP_SWEEP_MILLIS = 4;
    private static final double SWEEP_SPACING_SECONDS = 2.5;

    private final MappedQueue queue;
    private final Set<JobState> indexedStates;
    private final String reason;
    private final boolean inSmallSteps;
    private final QueryBudget budget;
    private final FlowMeter flow;
    private final RecentPast past;
    private final UnfinishedJobs live;
    private final FlowInference inference = new FlowInference();
    private final DepartureClassifier departures = new DepartureClassifier();

    private @Nullable ShortJobCounter shortJobs;
    private @Nullable TableSweep lastSweep;
    private @Nullable TableSweep currentSweep;
    private @Nullable String storage;
    private long coarseBefore;
    private long blocks;
    private double sweepMillis;
    private double sweptAt;
    private boolean ratesFromSweeps;

    /**
     * Counts live what an index reaches.
     *
     * @param reason why the table is swept, to end the sentence "… because"
     * @param inSmallSteps never tries the table in one statement, since that has proved too slow
     */
    public SweepingCounter(
            MappedQueue queue,
            Set<JobState> indexedStates,
            String reason,
            boolean inSmallSteps,
            QueryBudget budget,
            FlowMeter flow,
            RecentPast past) {
        this.queue = queue;
        this.indexedStates = indexedStates;
        this.reason = reason;
        this.inSmallSteps = inSmallSteps;
        this.budget = budget;
        this.flow = flow;
        this.past = past;
        this.live = new UnfinishedJobs(queue, indexedStates);
    }

    @Override
    public void count(Transaction transaction, ServerProbe probe) {
        boolean rewritten = storage != null && !storage.equals(probe.storage());
        if (storage == null || rewritten) {
            measure(transaction, probe);
            if (currentSweep != null) {
                past.close();
            }
            currentSweep = null;
        }
        if (!indexedStates.isEmpty() && budget.allows(Work.LIVE)) {
            PlannerHints.useIndexes(transaction);
            if (live.wasRead()) {
                budget.run(Work.LIVE, transaction, () -> readLive(transaction, probe, rewritten));
            } else {
                readLive(transaction, probe, false);
            }
        }
        storage = probe.storage();
        boolean rested = !hasLiveBacklog()
                || sweepMillis <= CHEAP_SWEEP_MILLIS
                || budget.seconds() - sweptAt >= SWEEP_SPACING_SECONDS;
        if (lastSweep == null) {
            PlannerHints.scanBlocks(transaction);
            while (lastSweep == null && (currentSweep == null || budget.hasRoom(transaction))) {
                advance(transaction, probe);
            }
        } else if ((currentSweep != null || rested) && budget.allows(Work.SPARE)) {
            PlannerHints.scanBlocks(transaction);
            do {
                budget.run(Work.SPARE, transaction, () -> advance(transaction, probe));
            } while (currentSweep != null && budget.hasRoom(transaction) && budget.allows(Work.SPARE));
        }
    }

    private void measure(Transaction transaction, ServerProbe probe) {
        blocks = TableBlocks.of(transaction, queue.jobs()).total();
        boolean fromSweeps = !hasLiveBacklog() || (blocks <= MAX_BLOCKS_FOR_RATES && !inSmallSteps);
        if (storage == null) {
            coarseBefore = (long) probe.now() / 60 * 60 - 86_400;
        } else if (fromSweeps != ratesFromSweeps) {
            flow.loseTrack();
            shortJobs = null;
        }
        ratesFromSweeps = fromSweeps;
    }

    private boolean hasLiveBacklog() {
        return indexedStates.contains(JobState.QUEUED) && indexedStates.contains(JobState.RUNNING);
    }

    private void readLive(Transaction transaction, ServerProbe probe, boolean rewritten) {
        List<UnfinishedJobs.Change> changes = live.read(transaction, probe, UnaryOperator.identity());
        // Jobs that a TRUNCATE took away did not finish.
        Movement seen = FlowInference.seenIn(rewritten ? List.of() : changes, JobBuckets.reusesRows(queue));
        if (!ratesFromSweeps) {
            boolean updatesToFinish = queue.capabilities().retention().keepsEveryRow();
            flow.addInferred(
                    withShortJobs(transaction, probe, updatesToFinish ? departures.confirm(seen, probe) : seen, 0));
            flow.mark(probe.now(), false);
        }
    }

    private Movement withShortJobs(Transaction transaction, ServerProbe probe, Movement seen, long otherRows) {
        if (shortJobs == null) {
            shortJobs = ShortJobCounter.choose(transaction, queue, probe);
        }
        return inference.infer(
                seen, shortJobs.kind(), shortJobs.countSinceLast(transaction, probe), otherRows, probe.now());
    }

    private void advance(Transaction transaction, ServerProbe probe) {
        TableSweep previous = lastSweep;
        if (currentSweep == null) {
            measure(transaction, probe);
            currentSweep = new TableSweep(queue, probe, previous, coarseBefore);
            sweepMillis = 0;
        }
        TableSweep sweep = currentSweep;
        double before = transaction.spentMillis();
        // A table of messages is scanned once for each consumer.
        long scans = queue.mapping().jobs().consumers() == null
                ? 1
                : queue.mapping().jobs().consumers().size();
        boolean atOnce = blocks * scans <= MAX_BLOCKS_AT_ONCE && !inSmallSteps;
        long stepBlocks = inSmallSteps ? STEP_BLOCKS / 4 : STEP_BLOCKS;
        String step = sweep.advance(transaction, probe, atOnce ? 2 * MAX_BLOCKS_AT_ONCE : stepBlocks);
        sweepMillis += transaction.spentMillis() - before;
        if (sweep.isDone()) {
            finish(transaction, sweep, previous);
        }
        if (previous == null && queue.keepsItsPast()) {
            offerToPast(transaction, step, sweep.isDone());
        }
    }

    private void offerToPast(Transaction transaction, String step, boolean last) {
        try {
            past.read(transaction, queue, step);
        } catch (RuntimeException failure) {
            // The sweep has moved on, and will not offer these rows again.
            past.close();
            throw failure;
        }
        if (last) {
            past.knownBackTo(EnqueueSpan.BEGINNING);
        }
    }

    private void finish(Transaction transaction, TableSweep sweep, @Nullable TableSweep previous) {
        lastSweep = sweep;
        currentSweep = null;
        sweptAt = budget.seconds();
        if (ratesFromSweeps) {
            boolean exact = queue.keepsItsPast() && sweep.isExact() && (previous == null || previous.isExact());
            Movement movement = Movement.NONE;
            if (previous != null) {
                movement = queue.keepsItsPast() ? sweep.since(previous) : sweep.conservedSince(previous);
            }
            if (queue.capabilities().retention().deletesFinished()) {
                long otherRows = previous == null ? 0 : sweep.gained(previous, JobState.OTHER::equals);
                movement = withShortJobs(transaction, sweep.ended(), movement, otherRows);
            }
            if (exact) {
                flow.add(movement);
            } else {
                flow.addInferred(movement);
            }
            // Rows that move are mostly at the table's end, which a sweep reads last.
            flow.mark(sweep.ended().now(), exact);
        }
    }

    @Override
    public CountedJobs countedJobs() {
        Map<JobState, CountedJobs.Basis> bases = new EnumMap<>(JobState.class);
        List<JobGroup> groups = new ArrayList<>(live.groups());
        if (lastSweep != null) {
            for (JobState state : JobState.values()) {
                bases.put(
                        state,
                        new CountedJobs.Basis(
                                lastSweep.isExact(),
                                (lastSweep.isExact() ? lastSweep.ended() : lastSweep.began()).seenAt()));
            }
            // By the stored state, as the live read goes: a queued job that is not yet due is shown as scheduled.
            lastSweep.groups().stream()
                    .filter(group -> !indexedStates.contains(
                            queue.jobs().stateOf(group.key().value())))
                    .forEach(groups::add);
        }
        live.addBases(bases);
        return new CountedJobs(
                groups.stream().filter(group -> group.state().isUnfinished()).toList(), Tally.of(groups), bases);
    }

    @Override
    public double progress() {
        if (lastSweep != null) {
            return 1;
        }
        return currentSweep == null ? 0 : currentSweep.progress();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(live.notes());
        if (sweepMillis > CHEAP_SWEEP_MILLIS || currentSweep != null) {
            notes.add((hasLiveBacklog() ? "Finished jobs are" : "Jobs are")
                    + " counted by reading the whole table now and then, because " + reason
                    + ". Each count shows its age.");
        }
        if (shortJobs != null && shortJobs.kind() == ShortJobCounter.Kind.NONE) {
            notes.add("Jobs that come and go between two counts are not seen here, so the true rates may be higher.");
        } else if (queue.capabilities().retention().deletesFinished()) {
            notes.add("Finished jobs are deleted, so rates are inferred from the jobs that disappear and from the"
                    + " server's counters.");
        }

        return notes;
    }
}
