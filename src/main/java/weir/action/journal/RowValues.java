package weir.action.journal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a job or page that an action tests or writes. Times are the server's own text, so that they go back
 * exactly as they came.
 */
public record RowValues(
        @Nullable String state,
        @Nullable Long attempt,
        @Nullable Long maxAttempts,
        @Nullable String leaseExpires,
        @Nullable String readyAt,
        @Nullable String finishedAt) {

    public static RowValues read(ResultSet row) throws SQLException {
        String state = row.getString("state");
        return new RowValues(
                // A preview holds up to half a million of these, with a handful of states among them.
                state == null ? null : state.intern(),
                row.getObject("attempt", Long.class),
                row.getObject("max_attempts", Long.class),
                row.getString("lease_expires"),
                row.getString("ready_at"),
                row.getString("finished_at"));
    }

    /** Null if the job has no ready time. One too far off to parse, such as infinity, is the first or the last instant. */
    public @Nullable Instant due() {
        if (readyAt == null) {
            return null;
        }
        try {
            // A column with no zone that holds UTC is read as it is, and prints no offset.
            String offset = readyAt.matches(".*:\\d\\d:[\\d.]+") ? "Z" : "";
            return OffsetDateTime.parse(readyAt.replace(' ', 'T') + offset).toInstant();
        } catch (DateTimeParseException farOff) {
            return readyAt.startsWith("-") || readyAt.endsWith("BC") ? Instant.MIN : Instant.MAX;
        }
    }

    String describeChangeTo(RowValues after) {
        return (Objects.equals(state, after.state) ? "stays " + state : state + " → " + after.state)
                + (attempt == null ? "" : " at attempt " + attempt)
                + (Objects.equals(maxAttempts, after.maxAttempts)
                        ? ""
                        : ", limit " + maxAttempts + " → " + after.maxAttempts)
                + (Objects.equals(state, after.state) && !Objects.equals(readyAt, after.readyAt) ? ", rescheduled" : "")
                + (leaseExpires != null && after.leaseExpires == null ? ", lease cleared" : "");
    }
}
