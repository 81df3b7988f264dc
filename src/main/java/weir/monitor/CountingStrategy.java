package weir.monitor;

import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.monitor.backfill.RecentPast;
import weir.monitor.rates.FlowMeter;
import weir.monitor.totals.IndexedCounter;
import weir.monitor.totals.SweepingCounter;
import weir.monitor.tracking.JobCounter;
import weir.scan.QueryBudget;

/**
 * Chooses how to count a table: by slices along an index on state and enqueue time, or else by sweeps of the whole
 * table. When a new choice differs from the last, counting starts over.
 *
 * @param indexedStates the unfinished states that an index finds
 * @param sweepBecause why it cannot be counted by slices; null if it can
 */
record CountingStrategy(
        MappedTable jobs,
        Set<JobState> indexedStates,
        @Nullable String sweepBecause,
        boolean inSmallSteps) {
    static CountingStrategy best(Transaction transaction, MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        Indexes indexes = Indexes.of(transaction, jobs);
        String sweepBecause = whyNotSlices(queue, indexes);
        if (sweepBecause == null) {
            return new CountingStrategy(jobs, EnumSet.copyOf(JobState.UNFINISHED), null, false);
        }
        Set<JobState> indexedStates = EnumSet.noneOf(JobState.class);
        if (indexes.reach(transaction, jobs.inStates(List.of(JobState.QUEUED)))) {
            JobState.UNFINISHED.stream()
                    .filter(state -> jobs.valuesOf(List.of(state)).isEmpty()
                            || indexes.reach(transaction, jobs.inStates(List.of(state))))
                    .forEach(indexedStates::add);
        }
        return new CountingStrategy(jobs, indexedStates, sweepBecause, false);
    }

    private static @Nullable String whyNotSlices(MappedQueue queue, Indexes indexes) {
        MappedTable jobs = queue.jobs();
        if (!jobs.isColumn(Field.STATE)
                || !jobs.isColumn(Field.ENQUEUED_AT)
                || !queue.keepsItsPast()
                || jobs.isView()) {
            return "no index can order them by state and enqueue time";
        }
        if (!indexes.leadWith(Field.STATE, Field.ENQUEUED_AT)) {
            return "no index starts with (" + jobs.definition(Field.STATE).name() + ", "
                    + jobs.definition(Field.ENQUEUED_AT).name() + ")";
        }
        // Slices are audited against the server's counters.
        return jobs.isWholeTable() ? null : "the server's counters do not tell these rows from the table's others";
    }

    /** A change to columns that the mapping does not use is no reason to count again. */
    boolean countsAlike(CountingStrategy other) {
        return jobs.readsAlike(other.jobs)
                && indexedStates.equals(other.indexedStates)
                && Objects.equals(sweepBecause, other.sweepBecause);
    }

    /** The next cheaper and less exact way, for a table on which this one has failed. */
    CountingStrategy fallback(String reason) {
        return sweepBecause == null
                ? new CountingStrategy(jobs, indexedStates, reason, false)
                : new CountingStrategy(
                        jobs, inSmallSteps ? EnumSet.noneOf(JobState.class) : indexedStates, reason, true);
    }

    JobCounter start(MappedQueue queue, QueryBudget budget, FlowMeter flow, RecentPast past) {
        return sweepBecause == null
                ? new IndexedCounter(queue, budget, flow, past)
                : new SweepingCounter(queue, indexedStates, sweepBecause, inSmallSteps, budget, flow, past);
    }
}
