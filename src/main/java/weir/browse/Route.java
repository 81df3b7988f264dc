package weir.browse;

import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.Indexes;
import weir.mapping.MappedTable;

/**
 * How a list's pages are read.
 *
 * @param next the way to take if this one proves too slow, as it can when the planner's statistics are stale
 */
record Route(Way way, Way next) {
    enum Way {
        /** One query, since the planner can find all matches cheaply. */
        DIRECT,
        /** Along an index that starts with the sorted column. */
        INDEX,
        /** Along an index on the state and then the sorted column. */
        STATE_INDEX,
        BLOCKS
    }

    static Route choose(Transaction transaction, JobFilter filter, Ordering order, Effort effort) {
        Way stepped = stepped(transaction, order);
        if (!filter.keys().isEmpty()
                || (filter.searched() != null && filter.searched().count() != null)) {
            return new Route(Way.DIRECT, stepped);
        }
        boolean indexDecides = filter.tenant() == null
                && filter.attempts() == null
                && filter.errorText() == null
                && filter.failureGroup() == null
                && filter.searched() == null;
        if (stepped == Way.STATE_INDEX && indexDecides) {
            return new Route(stepped, Way.BLOCKS);
        }
        Estimate estimate = Estimate.of(transaction, order.queue(), filter.on(order.queue()));
        // A direct query finds and sorts every match for each page, so with many of them an index is better.
        return estimate.isCheap(effort) && (stepped == Way.BLOCKS || estimate.rows() <= effort.batchRows())
                ? new Route(Way.DIRECT, stepped)
                : new Route(stepped, Way.BLOCKS);
    }

    private static Way stepped(Transaction transaction, Ordering order) {
        if (order.sort() != Sort.ENQUEUED && order.sort() != Sort.KEY) {
            return Way.BLOCKS;
        }
        MappedTable jobs = order.queue().jobs();
        Indexes indexes = Indexes.of(transaction, jobs);
        Field field = order.sort().field(order.queue());
        if (indexes.leadWith(Field.STATE, field)
                && DistinctValues.of(transaction, jobs, Field.STATE, IndexWalk.MOST_LANES)
                                .size()
                        < IndexWalk.MOST_LANES) {
            return Way.STATE_INDEX;
        }
        return indexes.leadWith(field) ? Way.INDEX : Way.BLOCKS;
    }

    Route slower() {
        return new Route(next, Way.BLOCKS);
    }
}
