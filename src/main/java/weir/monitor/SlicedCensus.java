package weir.monitor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.connect.Transaction;
import weir.mapping.MappedQueue;
import weir.monitor.Governor.Lane;
import weir.queue.JobState;

/**
 * Exact counts each second, through an index on state and enqueue time. Unfinished jobs are read at each poll. Settled
 * ones are remembered by slice, and a slice is recounted when it is new or one of its unfinished jobs has changed.
 * What can happen without that sign is caught by the counters, by cross-checks and by a slow routine pass.
 */
final class SlicedCensus implements Census {
    private static final long MOVING_SLICE_ROWS = 200;
    private static final long LIVE_STEP_ROWS = 10_000;
    private static final long HUNT_STEP_ROWS = 50_000;
    private static final long ROUTINE_STEP_ROWS = 8_000;
    /** What a slice costs beside its rows, and what one from an outage is taken to hold. */
    private static final long SLICE_OVERHEAD_ROWS = 50;

    private static final long OUTAGE_SLICE_SECONDS = 10;
    private static final double SOONEST_RECHECK_SECONDS = 5;
    private static final double AGE_AT_REST_SECONDS = 3600;
    private static final long LARGEST_CROSS_CHECK = 2_000_000;

    private final MappedQueue queue;
    private final Governor governor;
    private final FlowMeter flow;
    private final UnfinishedJobs unfinished;
    private final Ledger ledger = new Ledger();
    private final CounterAudit audit = new CounterAudit();
    private final FirstPass firstPass;

    private long poll;
    private @Nullable Probe last;
    private Set<String> lastValues = Set.of();
    private boolean catchingUp;

    SlicedCensus(MappedQueue queue, Governor governor, FlowMeter flow, Past past) {
        this.queue = queue;
        this.governor = governor;
        this.flow = flow;
        this.unfinished = new UnfinishedJobs(queue, EnumSet.copyOf(JobState.UNFINISHED));
        this.firstPass = new FirstPass(queue, ledger, unfinished, past);
    }

    @Override
    public void count(Transaction transaction, Probe probe) {
        if (!governor.allows(Lane.LIVE)) {
            return;
        }
        Planner.useIndexes(transaction);
        Round round = new Round(transaction, probe, ++poll, SettledRows.in(transaction, queue));
        if (unfinished.wasRead()) {
            governor.run(Lane.LIVE, transaction, round::followMovingJobs);
        } else {
            round.followMovingJobs();
        }
        while (!ledger.isComplete() && (ledger.frontier() == Span.END || governor.hasRoom(transaction))) {
            firstPass.step(transaction, round.settled, probe, poll, governor.seconds());
        }
        if (last == null) {
            audit.expectLateReportOf(ledger.overlapping(new Span((long) probe.now() - 15, Span.END)).stream()
                    .mapToLong(Slice::rows)
                    .sum());
        }
        audit.check(probe, poll, governor.seconds());
        if (ledger.isComplete()) {
            round.verify();
        }
        ledger.compact((long) probe.now() - 3 * UnfinishedJobs.RECENT_SECONDS, MOVING_SLICE_ROWS);
        if (catchingUp) {
            flow.restart();
            catchingUp = ledger.hasChanges();
        }
        flow.mark(probe.now(), unfinished.wasReadWhole() && !ledger.hasChanges());
        last = probe;
    }

    /** The work of one poll, all in one snapshot. */
    private final class Round {
        private final Transaction transaction;
        private final Probe probe;
        private final long number;
        private final SettledRows settled;

        Round(Transaction transaction, Probe probe, long number, SettledRows settled) {
            this.transaction = transaction;
            this.probe = probe;
            this.number = number;
            this.settled = settled;
        }

        void followMovingJobs() {
            long now = (long) probe.now();
            long before = last == null ? now : Math.min(now, (long) last.now());
            if (now - before > 3 * OUTAGE_SLICE_SECONDS) {
                ledger.cutLastSlice(now, OUTAGE_SLICE_SECONDS);
                catchingUp = true;
            }
            List<UnfinishedJobs.Change> uncounted = new ArrayList<>();
            for (UnfinishedJobs.Change change : unfinished.read(transaction, probe, ledger::widen)) {
                if (change.second() < ledger.frontier()) {
                    uncounted.add(change);
                }
                ledger.markChanged(new Span(change.second(), change.second() + 1), number);
                audit.saw(
                        Movement.NONE,
                        Math.max(change.before().sum(), change.after().sum()),
                        governor.seconds());
            }
            if (!uncounted.isEmpty()) {
                flow.addInferred(FlowInference.seenIn(uncounted, false));
            }
            // Jobs that come and go between two polls change no unfinished row.
            ledger.markChanged(new Span(before - UnfinishedJobs.RECENT_SECONDS, now + 2), number);
            recount(
                    ledger.changed().stream(),
                    LIVE_STEP_ROWS,
                    MOVING_SLICE_ROWS,
                    last == null ? null : last.visibility());
        }

        /** Spends what the budget has left on the slices that are most likely to be out of date. */
        void verify() {
            crossCheck();
            boolean more = true;
            while (more && governor.hasRoom(transaction) && governor.allows(Lane.SPARE)) {
                Stream<Slice> doubted = ledger.slices().stream().filter(audit::doubts);
                more = recheck(
                        Lane.SPARE,
                        HUNT_STEP_ROWS,
                        Stream.concat(
                                        ledger.changed().stream(),
                                        audit.huntsOldestFirst()
                                                ? doubted
                                                : doubted.sorted(Comparator.comparingLong((Slice slice) ->
                                                                slice.span().from())
                                                        .reversed()))
                                .distinct());
                audit.settle(ledger);
            }
            recheck(Lane.BRISK, ROUTINE_STEP_ROWS, ledger.slices().stream().filter(audit::suspects));
            double now = governor.seconds();
            recheck(
                    Lane.ROUTINE,
                    ROUTINE_STEP_ROWS,
                    ledger.slices().stream()
                            .filter(slice -> now - slice.countedAt() >= SOONEST_RECHECK_SECONDS)
                            .sorted(Comparator.comparingDouble(slice -> (slice.countedAt() - now)
                                    / Math.clamp(
                                            probe.now()
                                                    - Span.epoch(slice.span().to()),
                                            1,
                                            AGE_AT_REST_SECONDS))));
            audit.settle(ledger);
        }

        /**
         * Counts each settled value but the commonest in the index alone. That finds a failed job that was retried and
         * finished between two polls, and with the table's total known, it vouches for the commonest value too.
         */
        private void crossCheck() {
            Map<String, Long> known = new HashMap<>();
            settled.values().forEach(value -> known.put(value, 0L));
            ledger.total().counts().forEach((cell, count) -> {
                if (cell.value() != null && !cell.state().isUnfinished()) {
                    known.merge(cell.value(), count, Long::sum);
                }
            });
            List<String> values = known.keySet().stream()
                    .sorted(Comparator.comparing(value -> known.getOrDefault(value, 0L)))
                    .toList();
            Set<String> present = Set.copyOf(settled.values());
            Runnable check = () -> values.stream()
                    .filter(value -> !value.equals(values.getLast())
                            || !present.contains(value)
                            || known.getOrDefault(value, 0L) == 0)
                    .filter(value -> known.getOrDefault(value, 0L) <= LARGEST_CROSS_CHECK || !present.contains(value))
                    .filter(value -> settled.countValue(value) != known.getOrDefault(value, 0L))
                    .forEach(this::findDifferences);
            if (!ledger.hasChanges() && !audit.isInDoubt() && governor.hasRoom(transaction)) {
                governor.run(present.equals(lastValues) ? Lane.CROSS_CHECK : Lane.SPARE, transaction, check);
                lastValues = present;
            }
        }

        private void findDifferences(String value) {
            List<Slice> slices = List.copyOf(ledger.slices());
            Map<Long, Long> counted = settled.countBySlice(
                    value, slices.stream().map(slice -> slice.span().from()).toList());
            slices.stream()
                    .filter(slice -> counted.getOrDefault(slice.span().from(), 0L)
                            != slice.tally().sum(cell -> value.equals(cell.value())))
                    .forEach(slice -> ledger.markChanged(slice.span(), number));
        }

        /** Tells whether there was anything to recheck, and time for it. */
        private boolean recheck(Lane lane, long rows, Stream<Slice> candidates) {
            boolean[] any = {false};
            if (governor.hasRoom(transaction)) {
                governor.run(
                        lane, transaction, () -> any[0] = recount(candidates, rows, ledger.settledSliceRows(), null));
            }
            return any[0];
        }

        /** Recounts the first candidates, up to about that many rows, and tells whether there were any. */
        private boolean recount(Stream<Slice> candidates, long rows, long sliceRows, @Nullable Visibility since) {
            List<Slice> chosen = new ArrayList<>();
            long taken = 0;
            for (Slice slice : candidates.filter(slice -> slice.poll() < number).toList()) {
                if (taken >= rows) {
                    break;
                }
                if (unfinished.isFresh(slice.span())) {
                    chosen.add(slice);
                    taken += slice.tally().sum(cell -> !cell.state().isUnfinished())
                            + SLICE_OVERHEAD_ROWS * (catchingUp ? 10 : 1);
                }
            }
            if (chosen.isEmpty()) {
                return false;
            }
            List<List<JobGroup>> counts = settled.count(
                    chosen.stream()
                            .map(slice -> new SettledRows.Request(slice.span(), slice.grain(sliceRows)))
                            .toList(),
                    since);
            for (int i = 0; i < chosen.size(); i++) {
                Slice slice = chosen.get(i);
                List<JobGroup> groups = counts.get(i);
                long newlyFinished = groups.stream()
                        .filter(group -> group.state().isFinished())
                        .mapToLong(JobGroup::mark)
                        .sum();
                groups.addAll(unfinished.within(slice.span()));
                Movement movement = Movement.between(slice.tally(), Tally.of(groups), newlyFinished);
                ledger.enter(slice.span(), slice.grain(sliceRows), groups, number, governor.seconds());
                flow.add(movement);
                audit.saw(movement, 0, governor.seconds());
            }
            return true;
        }
    }

    @Override
    public Stock stock() {
        Map<JobState, Stock.Basis> bases = new EnumMap<>(JobState.class);
        unfinished.describe(bases);
        List<JobGroup> groups = unfinished.groups();
        Tally all = Tally.of(groups);
        if (last != null && ledger.isComplete()) {
            Map<Cell, Long> settled = new HashMap<>(ledger.total().counts());
            settled.keySet().removeIf(cell -> cell.state().isUnfinished());
            all = all.plus(new Tally(settled));
            // With no counters to report a purge, a total is only as recent as the oldest count that it is made of.
            double unverified = last.counters() != null
                    ? 0
                    : governor.seconds()
                            - ledger.slices().stream()
                                    .mapToDouble(Slice::countedAt)
                                    .min()
                                    .orElseThrow();
            Stock.Basis basis = new Stock.Basis(
                    !ledger.hasChanges() && !audit.isInDoubt() && unverified < 3 * SOONEST_RECHECK_SECONDS,
                    last.seenAt());
            Stream.of(JobState.values())
                    .filter(state -> !state.isUnfinished())
                    .forEach(state -> bases.put(state, basis));
        }
        return new Stock(groups, all, bases);
    }

    @Override
    public double progress() {
        return firstPass.progress();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(unfinished.notes());
        if (audit.isInDoubt()) {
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
