package weir.monitor.totals;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import weir.db.Transaction;
import weir.monitor.tracking.EnqueueSpan;
import weir.monitor.tracking.ServerProbe;
import weir.scan.QueryBudget;
import weir.scan.QueryBudget.Work;

/**
 * Chooses which slices to recount with a poll's spare budget, to catch changes to finished rows that no unfinished job
 * shows.
 */
final class RecountScheduler {
    static final double SOONEST_SECONDS = 5;

    private static final long HUNT_STEP_ROWS = 50_000;
    private static final long ROUTINE_STEP_ROWS = 8_000;
    private static final double AGE_AT_REST_SECONDS = 3600;
    private static final long MAX_CROSS_CHECK = 2_000_000;

    private final SliceCounts sliceCounts;
    private final CounterCheck counterCheck;
    private final QueryBudget budget;
    private Set<String> checkedValues = Set.of();

    RecountScheduler(SliceCounts sliceCounts, CounterCheck counterCheck, QueryBudget budget) {
        this.sliceCounts = sliceCounts;
        this.counterCheck = counterCheck;
        this.budget = budget;
    }

    void run(Transaction transaction, ServerProbe probe, SliceRecount recount) {
        Set<String> values = Set.copyOf(recount.finishedRows().values());
        if (!sliceCounts.hasChanges() && !counterCheck.isInDoubt() && budget.hasRoom(transaction)) {
            // A value that has come or gone is a sure sign of change.
            budget.run(
                    values.equals(checkedValues) ? Work.CROSS_CHECK : Work.SPARE,
                    transaction,
                    () -> crossCheck(values, recount));
            checkedValues = values;
        }
        while (recheck(transaction, recount, Work.SPARE, HUNT_STEP_ROWS, hunted())) {
            counterCheck.endCompletedChecks(sliceCounts);
        }
        recheck(
                transaction,
                recount,
                Work.SUSPECT_RECOUNT,
                ROUTINE_STEP_ROWS,
                sliceCounts.slices().stream().filter(counterCheck::suspects));
        recheck(transaction, recount, Work.ROUTINE_RECOUNT, ROUTINE_STEP_ROWS, mostOverdue(probe));
        counterCheck.endCompletedChecks(sliceCounts);
    }

    private Stream<Slice> hunted() {
        Comparator<Slice> oldestFirst =
                Comparator.comparingLong(slice -> slice.span().from());
        Stream<Slice> doubted = sliceCounts.slices().stream()
                .filter(counterCheck::doubts)
                .sorted(counterCheck.huntsOldestFirst() ? oldestFirst : oldestFirst.reversed());
        return Stream.concat(sliceCounts.changed().stream(), doubted).distinct();
    }

    /** The younger a slice, the more often it comes round: late commits land in young ones. */
    private Stream<Slice> mostOverdue(ServerProbe probe) {
        double now = budget.seconds();
        return sliceCounts.slices().stream()
                .filter(slice -> now - slice.countedAt() >= SOONEST_SECONDS)
                .sorted(Comparator.comparingDouble(slice -> {
                    double age = probe.now() - EnqueueSpan.epoch(slice.span().to());
                    return (slice.countedAt() - now) / Math.clamp(age, 1, AGE_AT_REST_SECONDS);
                }));
    }

    /**
     * Counts each finished value but the commonest in the index alone. That finds a failed job that was retried and
     * finished between two polls, and with the table's total known, it vouches for the commonest value too.
     */
    private void crossCheck(Set<String> present, SliceRecount recount) {
        Map<String, Long> known = new HashMap<>();
        present.forEach(value -> known.put(value, 0L));
        sliceCounts.total().counts().forEach((key, count) -> {
            if (key.value() != null && !key.state().isUnfinished()) {
                known.merge(key.value(), count, Long::sum);
            }
        });
        long commonest = known.values().stream().max(Comparator.naturalOrder()).orElse(0L);
        known.forEach((value, count) -> {
            boolean cheap = count == 0 || !present.contains(value) || (count < commonest && count <= MAX_CROSS_CHECK);
            if (cheap && recount.finishedRows().countValue(value) != count) {
                markDifferences(value, recount);
            }
        });
    }

    private void markDifferences(String value, SliceRecount recount) {
        List<Slice> slices = List.copyOf(sliceCounts.slices());
        Map<Long, Long> counted = recount.finishedRows()
                .countBySlice(
                        value, slices.stream().map(slice -> slice.span().from()).toList());
        slices.stream()
                .filter(slice -> counted.getOrDefault(slice.span().from(), 0L)
                        != slice.tally().sum(key -> value.equals(key.value())))
                .forEach(slice -> sliceCounts.markChanged(slice.span(), recount.poll()));
    }

    /** Tells whether there was anything to recheck, and time for it. */
    private boolean recheck(
            Transaction transaction, SliceRecount recount, Work work, long rows, Stream<Slice> candidates) {
        AtomicBoolean any = new AtomicBoolean();
        return budget.hasRoom(transaction)
                && budget.run(
                        work,
                        transaction,
                        () -> any.set(recount.of(candidates, rows, sliceCounts.finishedSliceRows(), null)))
                && any.get();
    }
}
