package weir.action.journal;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import weir.db.Database;
import weir.db.Transaction;
import weir.sql.Sql;

/**
 * A random run of empty transactions that Weir commits or rolls back just before it writes. The server remembers how
 * each ended, and so does any standby or copy that has what followed. A copy taken earlier has the same system
 * identifier and hands out the same transaction ids again, but does not end them in this pattern.
 */
public record CommitWatermark(List<Long> committed, List<Long> aborted) {
    private static final int OF_EACH = 10;
    private static final Sql STATUSES = Sql.load(CommitWatermark.class, "watermark-statuses");

    /** Changes no row. All of the transactions go in one round trip. */
    public static CommitWatermark leave(Database primary) {
        List<Boolean> commits = new ArrayList<>(Collections.nCopies(OF_EACH, true));
        commits.addAll(Collections.nCopies(OF_EACH, false));
        Collections.shuffle(commits);
        String script = commits.stream()
                .map(commit ->
                        "SELECT pg_current_xact_id()::text::bigint; " + (commit ? "COMMIT" : "ROLLBACK") + " AND CHAIN")
                .collect(Collectors.joining("; "));
        return primary.read(transaction -> transaction.query(script).execute((executed, context) -> {
            try (context) {
                PreparedStatement results = executed.get();
                CommitWatermark mark = new CommitWatermark(new ArrayList<>(), new ArrayList<>());
                for (boolean commit : commits) {
                    try (ResultSet id = results.getResultSet()) {
                        id.next();
                        (commit ? mark.committed : mark.aborted).add(id.getLong(1));
                    }
                    // Past the COMMIT or ROLLBACK, to the next SELECT.
                    results.getMoreResults();
                    results.getMoreResults();
                }
                return mark;
            }
        }));
    }

    /** Unknown once the server has forgotten transactions this old. */
    ServerLineage find(Transaction transaction) {
        Set<String> ofCommitted = statuses(transaction, committed);
        Set<String> ofAborted = statuses(transaction, aborted);
        if (ofCommitted.contains("forgotten") || ofAborted.contains("forgotten")) {
            return ServerLineage.UNKNOWN;
        }
        return ofCommitted.equals(Set.of("committed")) && ofAborted.equals(Set.of("aborted"))
                ? ServerLineage.SAME
                : ServerLineage.DIVERGED;
    }

    static Set<String> statuses(Transaction transaction, List<Long> ids) {
        return transaction
                .query(STATUSES)
                .bindArray("ids", Long.class, ids)
                .mapTo(String.class)
                .set();
    }
}
