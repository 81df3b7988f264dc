package weir.action;

import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.MappedQueue;
import weir.queue.Format;

/**
 * Revived jobs keep their enqueue time, so workers who take the oldest first take them before newer work.
 *
 * @param revived the jobs that join the backlog
 * @param waiting the other jobs in the backlog that are newer than the oldest of those; null if they could not be counted
 */
public record Overtaking(int revived, @Nullable Long waiting) {
    private static final Sql WAITING = Sql.load(Overtaking.class, "overtaken");

    static long waiting(Transaction transaction, MappedQueue queue, OffsetDateTime after, OffsetDateTime until) {
        return transaction
                .query(WAITING.with(queue.fragments())
                        .with("in_backlog", queue.inBacklog())
                        .text())
                .bind("after", after)
                .bind("until", until)
                .mapTo(Long.class)
                .one();
    }

    public boolean delaysOthers() {
        return waiting != null && waiting > 0;
    }

    /** Words it, given the rate at which the queue finishes jobs, where that is known. */
    public String describe(@Nullable Double completionsPerSecond) {
        String they = revived == 1 ? "It keeps its place and goes" : "They keep their place and go";
        if (waiting == null) {
            return they + " ahead of all newer waiting jobs, which the database could not count in time.";
        }
        if (waiting == 0) {
            return they + " ahead of no waiting job.";
        }
        String ahead = they + " ahead of " + Format.counted(waiting, "waiting job");
        if (completionsPerSecond == null) {
            return ahead + (waiting == 1 ? ", which waits" : ", which wait") + " that much longer.";
        }
        if (completionsPerSecond <= 0) {
            return ahead + ". For how long is unknown, as no job is finishing.";
        }
        return ahead + ", for about " + Format.duration(revived / completionsPerSecond) + " at the present "
                + Format.rate(completionsPerSecond)
                + (revived == 1 ? " if it is an average job." : " if they are average jobs.");
    }
}
