package weir.mapping.action;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.IndexAdvice;
import weir.mapping.index.Indexes;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.sql.Sql;

/**
 * Keeps a job from being delivered twice through an outbox. An unpublished row cannot stand in for a new one: the
 * dispatcher may have sent it already, to a worker that dropped it.
 *
 * @param search the statement that finds which of {@code :keys} have an unpublished row
 * @param lacking if the outbox is too large for that statement, a sentence with the index that would allow it
 */
public record OutboxRules(String search, @Nullable String lacking) {
    private static final Sql AMONG_UNPUBLISHED = Sql.load(OutboxRules.class, "unpublished");
    private static final Sql BY_JOB = Sql.load(OutboxRules.class, "unpublished-by-job");
    private static final int MAX_BLOCKS_SCANNED = 4096;

    static OutboxRules fit(Transaction transaction, MappedTable outbox) {
        Indexes indexes = Indexes.of(transaction, outbox);
        boolean byJob = indexes.leadWith(Field.JOB);
        boolean bounded = byJob
                || TableBlocks.of(transaction, outbox).total() <= MAX_BLOCKS_SCANNED
                || indexes.reach(transaction, outbox.sql(Field.PUBLISHED_AT) + " IS NULL");
        return new OutboxRules(
                (byJob ? BY_JOB : AMONG_UNPUBLISHED)
                        .with(Map.of(
                                "outbox", outbox.from(),
                                "published_at", outbox.sql(Field.PUBLISHED_AT),
                                "job", outbox.sql(Field.JOB),
                                "job_type", outbox.definition(Field.JOB).type()))
                        .text(),
                bounded ? null : indexAdvice(transaction, outbox));
    }

    /** Those of the jobs that still have an unpublished row. Where that cannot be known, all of them. */
    public Set<String> unpublished(Transaction transaction, List<String> jobs) {
        if (lacking != null || jobs.isEmpty()) {
            return Set.copyOf(jobs);
        }
        return transaction
                .query(search)
                .bindArray("keys", String.class, jobs)
                .mapTo(String.class)
                .set();
    }

    private static String indexAdvice(Transaction transaction, MappedTable outbox) {
        List<String> statements = IndexAdvice.forUnpublished(outbox).statements(transaction);
        if (statements.isEmpty()) {
            statements = IndexAdvice.forSearch(outbox, Field.JOB).statements(transaction);
        }
        return "To act on the jobs skipped as \"outbox unindexed\", have the owner of "
                + outbox.relation().fullName()
                + (statements.isEmpty()
                        ? " index the column that names the job."
                        : " run: " + String.join(" ", statements));
    }
}
