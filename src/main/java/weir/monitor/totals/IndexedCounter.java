package weir.monitor.totals;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.monitor.backfill.RecentPast;
import weir.monitor.rates.FlowInference;
import weir.monitor.rates.FlowMeter;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.CountedJobs;
import weir.monitor.tracking.EnqueueSpan;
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
 * Exact counts each second, through an index on state and enqueue time. Unfinished jobs are read at each poll. Finished
 * ones are remembered by slice, and a slice is recounted when it is new or one of its unfinished jobs has changed.
 * What can happen without that sign is caught by the counters, by cross-checks and by a slow routine pass.
 */
public final class IndexedCounter implements JobCounter {
    private static final long MOVING_SLICE_ROWS = 200;
    private static final long LIVE_STEP_ROWS = 10_000;
    private static final long SLICE_OVERHEAD_ROWS = 50;
    private static final long OUTAGE_SLICE_SECONDS = 10;
    /** What a slice from an outage is taken to hold, since nobody has counted it. */
    private static final long OUTAGE_SLICE_ROWS = 500;

    private final MappedQueue queue;
    private final QueryBudget budget;
    private final FlowMeter flow;
    private final UnfinishedJobs unfinished;
    private final SliceCounts sliceCounts = new SliceCounts();
    private final CounterCheck counterCheck = new CounterCheck();
    private final InitialCount initialCount;
    private final RecountScheduler recounts;

    private long poll;
    private @Nullable ServerProbe last;
    private boolean catchingUp;

    public IndexedCounter(MappedQueue queue, QueryBudget budget, FlowMeter flow, RecentPast past) {
        this.queue = queue;
        this.budget = budget;
        this.flow = flow;
        this.unfinished = new UnfinishedJobs(queue, EnumSet.copyOf(JobState.UNFINISHED));
        this.initialCount = new InitialCount(queue, sliceCounts, unfinished, past);
        this.recounts = new RecountScheduler(sliceCounts, counterCheck, budget);
    }

    @Override
    public void count(Transaction transaction, ServerProbe probe) {
        if (!budget.allows(Work.LIVE)) {
            return;
        }
        PlannerHints.useIndexes(transaction);
        poll++;
        FinishedRows finishedRows = FinishedRows.in(transaction, queue);
        if (unfinished.wasRead()) {
            budget.run(Work.LIVE, transaction, () -> followMovingJobs(transaction, probe, finishedRows));
        } else {
            followMovingJobs(transaction, probe, finishedRows);
        }
        while (!sliceCounts.isComplete()
                && (sliceCounts.countedFrom() == EnqueueSpan.END || budget.hasRoom(transaction))) {
            initialCount.step(transaction, finishedRows, probe, poll, budget.seconds());
        }
        if (last == null) {
            counterCheck.expectLateReportOf(
                    sliceCounts
                            .overlapping(
                                    new EnqueueSpan((long) probe.now() - CounterCheck.MAX_LAG_SECONDS, EnqueueSpan.END))
                            .stream()
                            .mapToLong(Slice::rows)
                            .sum());
        }
        counterCheck.check(probe, poll, budget.seconds());
        if (sliceCounts.isComplete()) {
            recounts.run(transaction, probe, recount(finishedRows));
        }
        sliceCounts.compact((long) probe.now() - 3 * UnfinishedJobs.RECENT_SECONDS, MOVING_SLICE_ROWS);
        if (catchingUp) {
            flow.restart();
            catchingUp = sliceCounts.hasChanges();
        }
        flow.mark(probe.now(), unfinished.wasReadWhole() && !sliceCounts.hasChanges());
        last = probe;
    }

    private void followMovingJobs(Transaction transaction, ServerProbe probe, FinishedRows finishedRows) {
        long now = (long) probe.now();
        long before = last == null ? now : Math.min(now, (long) last.now());
        if (now - before > 3 * OUTAGE_SLICE_SECONDS) {
            sliceCounts.cutLastSlice(now, OUTAGE_SLICE_SECONDS);
            catchingUp = true;
        }
        List<UnfinishedJobs.Change> uncounted = new ArrayList<>();
        for (UnfinishedJobs.Change change : unfinished.read(transaction, probe, sliceCounts::widen)) {
            if (change.second() < sliceCounts.countedFrom()) {
                uncounted.add(change);
            }
            sliceCounts.markChanged(new EnqueueSpan(change.second(), change.second() + 1), poll);
            counterCheck.saw(
                    Movement.NONE,
                    Math.max(change.before().sum(), change.after().sum()),
                    budget.seconds());
        }
        if (!uncounted.isEmpty()) {
            flow.addInferred(FlowInference.seenIn(uncounted, false));
        }
        // Jobs that come and go between two polls change no unfinished row.
        sliceCounts.markChanged(new EnqueueSpan(before - UnfinishedJobs.RECENT_SECONDS, now + 2), poll);
        recount(finishedRows)
                .of(
                        sliceCounts.changed().stream(),
                        LIVE_STEP_ROWS,
                        MOVING_SLICE_ROWS,
                        last == null ? null : last.visibility());
    }

    private SliceRecount recount(FinishedRows finishedRows) {
        return new SliceRecount(
                sliceCounts,
                unfinished,
                finishedRows,
                poll,
                budget.seconds(),
                catchingUp ? OUTAGE_SLICE_ROWS : SLICE_OVERHEAD_ROWS,
                movement -> {
                    flow.add(movement);
                    counterCheck.saw(movement, 0, budget.seconds());
                });
    }

    @Override
    public CountedJobs countedJobs() {
        Map<JobState, CountedJobs.Basis> bases = new EnumMap<>(JobState.class);
        unfinished.addBases(bases);
        List<JobGroup> groups = unfinished.groups();
        Tally all = Tally.of(groups);
        if (last != null && sliceCounts.isComplete()) {
            Map<CountKey, Long> finished = new HashMap<>(sliceCounts.total().counts());
            finished.keySet().removeIf(key -> key.state().isUnfinished());
            all = all.plus(new Tally(finished));
            // With no counters to report a purge, a total is only as recent as the oldest count that it is made of.
            double unverified = last.counters() != null
                    ? 0
                    : budget.seconds()
                            - sliceCounts.slices().stream()
                                    .mapToDouble(Slice::countedAt)
                                    .min()
                                    .orElseThrow();
            CountedJobs.Basis basis = new CountedJobs.Basis(
                    !sliceCounts.hasChanges()
                            && !counterCheck.isInDoubt()
                            && unverified < 3 * RecountScheduler.SOONEST_SECONDS,
                    last.seenAt());
            Stream.of(JobState.values())
                    .filter(state -> !state.isUnfinished())
                    .forEach(state -> bases.put(state, basis));
        }
        return new CountedJobs(groups, all, bases);
    }

    @Override
    public double progress() {
        return initialCount.progress();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(unfinished.notes());
        if (counterCheck.isInDoubt()) {
            notes.add(
                    "Finished rows were changed outside the queue's usual flow, perhaps by a purge. Their totals are being recounted.");
        }
        if (last != null && last.counters() == null) {
            notes.add(
                    "This server keeps no table counters, as on any standby, so a purge of finished rows shows only when Weir next rechecks them.");
        }
        return notes;
    }
}
