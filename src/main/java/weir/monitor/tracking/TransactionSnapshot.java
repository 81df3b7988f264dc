package weir.monitor.tracking;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Which transactions a poll could see, as {@code pg_current_snapshot()} prints it: xmin:xmax:running,running. */
public record TransactionSnapshot(String snapshot) {
    /** True of the job rows that were written by a transaction which this poll could not see yet. */
    public String writtenSince() {
        String[] parts = snapshot.split(":", -1);
        String later = "age(j.xmin) BETWEEN 0 AND (SELECT age(" + xid(parts[1]) + "))";
        return parts[2].isEmpty()
                ? later
                : Arrays.stream(parts[2].split(",", -1))
                        .map(TransactionSnapshot::xid)
                        .collect(Collectors.joining(", ", later + " OR j.xmin IN (", ")"));
    }

    /** Rows carry only the low half of a transaction's number. */
    private static String xid(String full) {
        return "'" + (Long.parseLong(full) & 0xFFFF_FFFFL) + "'::xid";
    }
}
