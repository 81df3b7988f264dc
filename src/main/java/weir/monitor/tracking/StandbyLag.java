package weir.monitor.tracking;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.sql.Sql;

/**
 * How far a standby is behind, from one poll to the next. Having replayed all that it received proves nothing by
 * itself: to a standby, a link that has gone silent looks just like a primary that is idle.
 */
public final class StandbyLag {
    private static final Sql REPLAY = Sql.load(StandbyLag.class, "standby-lag");
    /** How recently a standby must have heard from its primary to count as caught up. */
    private static final double EVIDENCE_SECONDS = 3;
    /** Not supported, as on Aurora; no right; no such function. */
    private static final Set<String> REFUSALS = Set.of("0A000", "42501", "42883");

    private boolean refused;
    private @Nullable String received;
    private double polledAt = Double.NEGATIVE_INFINITY;
    private double heardAt = Double.NEGATIVE_INFINITY;
    private double caughtUpAt = Double.NEGATIVE_INFINITY;
    /** When it last had a link, and nothing left to replay. */
    private double drainedAt = Double.NEGATIVE_INFINITY;

    /** Whether the server has refused to tell. That ended the transaction, and it is not asked again. */
    public boolean isRefused() {
        return refused;
    }

    /** In seconds; null if it cannot be told. */
    @Nullable
    Double read(Transaction transaction, double now) {
        if (refused) {
            return null;
        }
        try {
            return transaction
                    .query(REPLAY)
                    .map((row, _) -> Optional.ofNullable(lag(row, now)))
                    .one()
                    .orElse(null);
        } catch (JdbiException failure) {
            refused = failure.getCause() instanceof SQLException server
                    && REFUSALS.contains(String.valueOf(server.getSQLState()));
            throw failure;
        }
    }

    private @Nullable Double lag(ResultSet row, double now) throws SQLException {
        Double lastCommitAt = row.getObject("last_commit_at", Double.class);
        boolean receiving = row.getBoolean("receiving");
        listen(row, lastCommitAt, now);
        if (receiving && row.getBoolean("all_replayed")) {
            drainedAt = now;
            if (Math.abs(now - heardAt) > EVIDENCE_SECONDS) {
                return null;
            }
            caughtUpAt = now;
            return 0.0;
        }
        // The last commit may be old just because the primary was idle. A link that has ended may have been silent
        // for as long as its timeout.
        double timeout = row.getDouble("timeout_seconds");
        double currentAt = receiving ? drainedAt : Math.max(caughtUpAt, timeout > 0 ? drainedAt - timeout : caughtUpAt);
        return lastCommitAt == null ? null : Math.max(0.001, Math.min(now - lastCommitAt, Math.abs(now - currentAt)));
    }

    private void listen(ResultSet row, @Nullable Double lastCommitAt, double now) throws SQLException {
        String position = row.getString("received");
        Double lastMessageAt = row.getObject("last_message_at", Double.class);
        if (lastMessageAt != null) {
            heardAt = lastMessageAt;
        } else if (!Objects.equals(position, received)) {
            // It arrived since the last poll. If that was long ago, only the primary's clock can say when.
            heardAt = now - polledAt < EVIDENCE_SECONDS ? now : Objects.requireNonNullElse(lastCommitAt, polledAt);
        }
        received = position;
        polledAt = now;
    }
}
