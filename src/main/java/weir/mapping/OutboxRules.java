package weir.mapping;

import java.util.List;
import java.util.Map;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.MappedAction.Rule;
import weir.queue.JobState;

/**
 * Keeps a job from being delivered twice through an outbox. An unpublished row cannot stand in for a new one: the
 * dispatcher may have sent it already, to a worker that dropped it.
 */
final class OutboxRules {
    private static final Sql UNPUBLISHED = Sql.load(OutboxRules.class, "unpublished");
    private static final int MOST_BLOCKS_SCANNED = 4096;

    private OutboxRules() {}

    static Map<String, Rule> byAction(Transaction transaction, MappedTable jobs, MappedTable outbox) {
        if (!canSearch(transaction, outbox)) {
            Rule unknown = new Rule(
                    "true",
                    "",
                    "The outbox is too large to search without an index. If it still has an unpublished row for any of {jobs}, that one is delivered twice.");
            return Map.of("retry", unknown, "requeue", unknown);
        }
        String unpublished = UNPUBLISHED
                .with(Map.of(
                        "waits", jobs.inStates(List.of(JobState.QUEUED, JobState.SCHEDULED)),
                        "outbox", outbox.from(),
                        "published_at", outbox.sql(Field.PUBLISHED_AT),
                        "job", outbox.sql(Field.JOB),
                        "key", jobs.keyText(),
                        "job_type", outbox.definition(Field.JOB).type()))
                .text()
                .strip();
        return Map.of(
                "retry",
                new Rule(unpublished, "unpublished", ""),
                "requeue",
                new Rule(
                        unpublished,
                        "",
                        "The outbox still has an unpublished row for {jobs}. With the new one, a worker that does not test the job's state runs it twice."));
    }

    private static boolean canSearch(Transaction transaction, MappedTable outbox) {
        if (Blocks.of(transaction, outbox).total() <= MOST_BLOCKS_SCANNED) {
            return true;
        }
        Indexes indexes = Indexes.of(transaction, outbox);
        return indexes.leadWith(Field.JOB) || indexes.reach(transaction, outbox.sql(Field.PUBLISHED_AT) + " IS NULL");
    }
}
