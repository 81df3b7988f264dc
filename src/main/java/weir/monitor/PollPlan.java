package weir.monitor;

import java.util.Set;
import weir.model.JobState;
import weir.scan.QueryBudget.Work;

/**
 * What a poll looks at, beside the jobs that wait or run and the blocks that were last written.
 *
 * @param whole every row, since the table is small
 * @param counted the server's counters, which tell of writes to the rows that it does not look at
 * @param settled workers have been idle for so long that those are up to date
 * @param turns in how many polls it checks all the followed jobs that wait
 * @param allActive that is every poll, or often enough given the counters
 * @param allAtRest every other followed job too
 * @param allNew an index leads it to every new row
 * @param allWaiting at least to every new one that waits
 * @param listing which unfinished rows it reads through an index on their state
 * @param listed the states whose due jobs that listing finds
 */
record PollPlan(
        boolean whole,
        boolean counted,
        boolean settled,
        int turns,
        boolean allActive,
        boolean allAtRest,
        boolean allNew,
        boolean allWaiting,
        Listing listing,
        Set<JobState> listed) {
    static final PollPlan NOTHING =
            new PollPlan(false, false, false, 1, false, false, false, false, Listing.NONE, Set.of());

    enum Listing {
        NONE,
        /** Those that are due and were written since the last poll. */
        DUE,
        /** Those that are due, are not new, and were written since this was last asked: what someone has revived. */
        REVIVED,
        /** All that were written since they were last all read. */
        ALL;

        /** The allowance that pays for it. */
        Work work() {
            return switch (this) {
                case NONE, DUE -> Work.LIVE;
                case REVIVED -> Work.REVIVALS;
                case ALL -> Work.SPARE;
            };
        }
    }

    /** What is left of it when a search has found more rows than it may return, or workers took jobs that it left out. */
    PollPlan fallenShort() {
        return new PollPlan(whole, counted, settled, turns, allActive, allAtRest, false, false, Listing.NONE, Set.of());
    }

    /** The same, once it has found workers busy. */
    PollPlan unsettled() {
        return new PollPlan(whole, counted, false, turns, allActive, allAtRest, allNew, allWaiting, listing, listed);
    }
}
