package weir.jobs.list;

import weir.db.Transaction;
import weir.jobs.JobFilter;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.scan.DistinctValues;
import weir.scan.PlannerEstimate;
import weir.scan.StepSize;

/**
 * How a list's pages are read.
 *
 * @param next the way to take if this one proves too slow, as it can when the planner's statistics are stale
 */
record ListStrategy(Way way, Way next) {
    enum Way {
        /** One query, since the planner can find all matches cheaply. */
        DIRECT,
        /** Along an index that starts with the sorted column. */
        INDEX,
        /** Along an index on the state and then the sorted column. */
        STATE_INDEX,
        /** A scan of the whole table, a range of blocks at a time. */
        BLOCKS
    }

    static ListStrategy choose(Transaction transaction, JobFilter filter, JobOrder order, StepSize stepSize) {
        Way stepped = stepped(transaction, order);
        if (!filter.keys().isEmpty()
                || (filter.searched() != null && filter.searched().count() != null)) {
            return new ListStrategy(Way.DIRECT, stepped);
        }
        boolean indexDecides = filter.names().isEmpty()
                && filter.attempts() == null
                && filter.texts().isEmpty()
                && filter.failureGroups().isEmpty()
                && filter.alternatives().isEmpty()
                && !(filter.byFinish() && filter.isTimed())
                && filter.searched() == null;
        if (stepped == Way.STATE_INDEX && indexDecides) {
            return new ListStrategy(stepped, Way.BLOCKS);
        }
        PlannerEstimate estimate = PlannerEstimate.of(transaction, order.queue(), filter.on(order.queue()));
        // A direct query finds and sorts every match for each page, so with many of them an index is better.
        return estimate.isCheap(stepSize) && (stepped == Way.BLOCKS || estimate.rows() <= stepSize.batchRows())
                ? new ListStrategy(Way.DIRECT, stepped)
                : new ListStrategy(stepped, Way.BLOCKS);
    }

    private static Way stepped(Transaction transaction, JobOrder order) {
        if (!order.sort().equals(JobSort.ENQUEUED) && !order.sort().equals(JobSort.KEY)) {
            return Way.BLOCKS;
        }
        MappedTable jobs = order.queue().jobs();
        Indexes indexes = Indexes.of(transaction, jobs);
        Field field = order.sort().field(order.queue());
        if (indexes.leadWith(Field.STATE, field)
                && DistinctValues.of(transaction, jobs, Field.STATE, IndexedPageReader.MAX_LANES)
                                .size()
                        < IndexedPageReader.MAX_LANES) {
            return Way.STATE_INDEX;
        }
        return indexes.leadWith(field) ? Way.INDEX : Way.BLOCKS;
    }

    ListStrategy slower() {
        return new ListStrategy(next, Way.BLOCKS);
    }
}
