package weir.monitor.totals;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.monitor.tracking.JobGroup;
import weir.monitor.tracking.Movement;
import weir.monitor.tracking.Tally;
import weir.monitor.tracking.TransactionSnapshot;
import weir.monitor.tracking.UnfinishedJobs;

/**
 * Recounts some slices within one poll, so that finished and unfinished jobs come from the same snapshot.
 *
 * @param now the budget's clock
 * @param overheadRows what a slice is taken to cost beside the rows that it is known to hold
 * @param moved is told what each recount shows to have happened
 */
record SliceRecount(
        SliceCounts sliceCounts,
        UnfinishedJobs unfinished,
        FinishedRows finishedRows,
        long poll,
        double now,
        long overheadRows,
        Consumer<Movement> moved) {

    /**
     * Recounts the first candidates, up to about that many rows, and tells whether there were any.
     *
     * @param sliceRows larger slices are cut to about this size
     * @param since the previous poll, if the candidates were current then
     */
    boolean of(Stream<Slice> candidates, long rows, long sliceRows, @Nullable TransactionSnapshot since) {
        List<Slice> chosen = choose(candidates, rows);
        if (chosen.isEmpty()) {
            return false;
        }
        List<List<JobGroup>> counts = finishedRows.count(
                chosen.stream()
                        .map(slice -> new FinishedRows.Request(slice.span(), slice.bucketSeconds(sliceRows)))
                        .toList(),
                since);
        for (int i = 0; i < chosen.size(); i++) {
            Slice slice = chosen.get(i);
            List<JobGroup> groups = counts.get(i);
            long newlyFinished = JobGroup.newlyFinished(groups);
            groups.addAll(unfinished.within(slice.span()));
            sliceCounts.put(slice.span(), slice.bucketSeconds(sliceRows), groups, poll, now);
            moved.accept(Movement.between(slice.tally(), Tally.of(groups), newlyFinished));
        }
        return true;
    }

    private List<Slice> choose(Stream<Slice> candidates, long rows) {
        List<Slice> chosen = new ArrayList<>();
        long taken = 0;
        for (Slice slice : candidates.filter(slice -> slice.poll() < poll).toList()) {
            if (taken >= rows) {
                break;
            }
            if (unfinished.isFresh(slice.span())) {
                chosen.add(slice);
                taken += slice.tally().sum(key -> !key.state().isUnfinished()) + overheadRows;
            }
        }
        return chosen;
    }
}
