package weir.monitor.tracking;

import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;

/**
 * The SQL that puts each unfinished job in a bucket that it never leaves, so that a bucket which shrinks has lost jobs.
 */
public final class JobBuckets {
    /** Few enough to read each second, and enough that a job seldom arrives in the one that another has just left. */
    private static final int BY_KEY = 4_096;

    private JobBuckets() {}

    /**
     * A job's bucket, as a time: its enqueue time or, where it has none, a minute of 1970 that its key picks. Where a
     * row is used again for its next run, that run is a new job, so its ready time has a part in the pick.
     */
    public static String of(MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        if (jobs.isStored(Field.ENQUEUED_AT)) {
            return jobs.sql(Field.ENQUEUED_AT);
        }
        String run = reusesRows(queue) ? " || coalesce(date_part('epoch', " + jobs.sql(Field.READY_AT) + "), 0)" : "";
        return "coalesce(" + jobs.sql(Field.ENQUEUED_AT) + ", to_timestamp(60 * (hashtext(" + jobs.keyText() + run
                + ") & " + (BY_KEY - 1) + ")))";
    }

    public static boolean reusesRows(MappedQueue queue) {
        return queue.capabilities().retention().deletesFinished()
                && !queue.capabilities().knowsEnqueueTimes()
                && queue.capabilities().schedulesJobs();
    }
}
