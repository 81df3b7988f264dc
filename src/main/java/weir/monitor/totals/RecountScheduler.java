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

/** Spends what the budget has left on the slices that are most likely to have changed with no sign among the live jobs. */
final class RecountScheduler {
    static final double SOONEST_SECONDS = 5;

    private static final long HUNT_STEP_ROWS = 50_000;
    private static final long ROUTINE_STEP_ROWS = 8_000;
    private static final double AGE_AT_REST_SECONDS = 3600;
    private static final long MAX_CROSS_CHECK = 2_000_000;

    private final SliceCounts ledger;
    private final CounterCheck audit;
    private final QueryBudget budget;
    private Set<String> checkedValues = Set.of();

    RecountScheduler(SliceCounts ledger, CounterCheck audit, QueryBudget budget) {
        this.ledger = ledger;
        this.audit = audit;
        this.budget = budget;
    }

    void run(Transaction transaction, ServerProbe probe, SliceRecount recount) {
        Set<String> values = Set.copyOf(recount.settled().values());
        if (!ledger.hasChanges() && !audit.isInDoubt() && budget.hasRoom(transaction)) {
            // A value that has come or gone is a sure sign of change.
            budget.run(
                    values.equals(checkedValues) ? Work.CROSS_CHECK : Work.SPARE,
                    transaction,
                    () -> crossCheck(values, recount));
            checkedValues = values;
        }
        while (recheck(transaction, recount, Work.SPARE, HUNT_STEP_ROWS, hunted())) {
            audit.settle(ledger);
        }
        recheck(
                transaction,
                recount,
                Work.SUSPECT_RECOUNT,
                ROUTINE_STEP_ROWS,
                ledger.slices().stream().filter(audit::suspects));
        recheck(transaction, recount, Work.ROUTINE_RECOUNT, ROUTINE_STEP_ROWS, mostOverdue(probe));
        audit.settle(ledger);
    }

    private Stream<Slice> hunted() {
        Comparator<Slice> oldestFirst =
                Comparator.comparingLong(slice -> slice.span().from());
        Stream<Slice> doubted = ledger.slices().stream()
                .filter(audit::doubts)
                .sorted(audit.huntsOldestFirst() ? oldestFirst : oldestFirst.reversed());
        return Stream.concat(ledger.changed().stream(), doubted).distinct();
    }

    /** The younger a slice, the more often it comes round: late commits land in young ones. */
    private Stream<Slice> mostOverdue(ServerProbe probe) {
        double now = budget.seconds();
        return ledger.slices().stream()
                .filter(slice -> now - slice.countedAt() >= SOONEST_SECONDS)
                .sorted(Comparator.comparingDouble(slice -> {
                    double age = probe.now() - EnqueueSpan.epoch(slice.span().to());
                    return (slice.countedAt() - now) / Math.clamp(age, 1, AGE_AT_REST_SECONDS);
                }));
    }

    /**
     * Counts each settled value but the commonest in the index alone. That finds a failed job that was retried and
     * finished between two polls, and with the table's total known, it vouches for the commonest value too.
     */
    private void crossCheck(Set<String> present, SliceRecount recount) {
        Map<String, Long> known = new HashMap<>();
        present.forEach(value -> known.put(value, 0L));
        ledger.total().counts().forEach((cell, count) -> {
            if (cell.value() != null && !cell.state().isUnfinished()) {
                known.merge(cell.value(), count, Long::sum);
            }
        });
        long commonest = known.values().stream().max(Comparator.naturalOrder()).orElse(0L);
        known.forEach((value, count) -> {
            boolean cheap = count == 0 || !present.contains(value) || (count < commonest && count <= MAX_CROSS_CHECK);
            if (cheap && recount.settled().countValue(value) != count) {
                markDifferences(value, recount);
            }
        });
    }

    private void markDifferences(String value, SliceRecount recount) {
        List<Slice> slices = List.copyOf(ledger.slices());
        Map<Long, Long> counted = recount.settled()
                .countBySlice(
                        value, slices.stream().map(slice -> slice.span().from()).toList());
        slices.stream()
                .filter(slice -> counted.getOrDefault(slice.span().from(), 0L)
                        != slice.tally().sum(cell -> value.equals(cell.value())))
                .forEach(slice -> ledger.markChanged(slice.span(), recount.poll()));
    }

    /** Tells whether there was anything to recheck, and time for it. */
    private boolean recheck(
            Transaction transaction, SliceRecount recount, Work work, long rows, Stream<Slice> candidates) {
        AtomicBoolean any = new AtomicBoolean();
        return budget.hasRoom(transaction)
                && budget.run(
                        work, transaction, () -> any.set(recount.of(candidates, rows, ledger.settledSliceRows(), null)))
                && any.get();
    }
}
