package weir.monitor.tracking;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Which transactions a poll could see, by their numbers.
 *
 * @param oldestOpen all before it had ended
 * @param next none from it on had ended
 * @param open those in between that had not. It omits their savepoints, which have numbers of their own
 */
public record TransactionSnapshot(long oldestOpen, long next, Set<Long> open) {
    /** Reads what {@code pg_current_snapshot()} prints: xmin:xmax:open,open. */
    static TransactionSnapshot parse(String text) {
        long[] numbers =
                Arrays.stream(text.split("[:,]", 0)).mapToLong(Long::parseLong).toArray();
        return new TransactionSnapshot(
                numbers[0], numbers[1], Arrays.stream(numbers).skip(2).boxed().collect(Collectors.toSet()));
    }

    /** Whether that transaction had certainly not ended. */
    public boolean hides(long transaction) {
        return transaction >= next || open.contains(transaction);
    }

    /** Rows carry only the low half of a transaction's number. This gives the nearest number with that half. */
    long widen(long half) {
        return half < 3 ? 0 : next + (int) (half - next);
    }

    /** True of the rows that this poll could not see, and of all that were written by transactions from {@code from} on. */
    String writtenSince(long from) {
        String later = "age(j.xmin) BETWEEN 0 AND (SELECT age(" + xid(Math.min(from, next)) + "))";
        String older = open.stream()
                .filter(number -> number < from)
                .map(TransactionSnapshot::xid)
                .collect(Collectors.joining(", "));
        return "(" + later + (older.isEmpty() ? "" : " OR j.xmin IN (" + older + ")") + ")";
    }

    static String xid(long number) {
        return "'" + (number & 0xFFFF_FFFFL) + "'::xid";
    }
}
