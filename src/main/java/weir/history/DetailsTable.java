package weir.history;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.PreparedBatch;
import weir.sql.Sql;
import weir.store.Tables;

/**
 * The stored {@link Details} within one transaction. They lie in the tables of shares, under names that no dimension
 * has. Times are epoch seconds, and ranges exclude their end.
 */
record DetailsTable(Tables tables) {
    /** Details are dropped early once a file has used this much of its bound, which leaves room for an hour's writes. */
    private static final double FULL = 0.97;

    /** Less than this many seconds is rounding. */
    private static final double SLIGHT = 0.5;

    /** The lengths of step that are stored, the shortest first. */
    enum Step {
        TEN_SECONDS(Resolution.TEN_SECONDS, "details of ten seconds", Resolution.MINUTE, Duration.ofDays(1)),
        MINUTE(Resolution.MINUTE, "details", Resolution.MINUTE, HistoryTables.SHARE_MINUTES_KEPT),
        HOUR(Resolution.HOUR, "details", Resolution.HOUR, Resolution.HOUR.kept());

        final Resolution length;
        private final String name;
        private final Resolution table;
        private final Duration kept;

        Step(Resolution length, String name, Resolution table, Duration kept) {
            this.length = length;
            this.name = name;
            this.table = table;
            this.kept = kept;
        }

        private Sql sql(String statement) {
            return Sql.load(DetailsTable.class, statement).with("table", "shares_" + table.table());
        }
    }

    /** Adds to what the steps of those seconds already hold. */
    void add(Map<Long, Details> bySecond) {
        for (Step step : Step.values()) {
            TreeMap<Long, Details> sums = new TreeMap<>();
            bySecond.forEach((second, details) -> {
                if (details.seconds() > 0) {
                    sums.merge(step.length.floor(second), details, Details::plus);
                }
            });
            if (!sums.isEmpty()) {
                Map<Long, byte[]> rows = new HashMap<>();
                Map<Long, byte[]> stored = rows(step, sums.firstKey(), sums.lastKey() + 1);
                sums.forEach((start, sum) -> rows.put(
                        start,
                        DetailsFormat.encode(
                                stored.containsKey(start)
                                        ? DetailsFormat.decode(stored.get(start))
                                                .plus(sum)
                                        : sum)));
                put(step, rows);
            }
        }
    }

    /** Those that start in the range, still encoded. */
    NavigableMap<Long, byte[]> rows(Step step, long from, long to) {
        return read("range-of-shares", step, from, to);
    }

    /** How many seconds of each were watched. It fetches little else. */
    private NavigableMap<Long, Double> watched(Step step, long from, long to) {
        NavigableMap<Long, Double> watched = new TreeMap<>();
        read("range-of-heads", step, from, to)
                .forEach((start, head) -> watched.put(start, DetailsFormat.seconds(head)));
        return watched;
    }

    private NavigableMap<Long, byte[]> read(String statement, Step step, long from, long to) {
        return tables.query(step.sql(statement))
                .bindMap(Map.of("dimension", step.name, "from", from, "to", to))
                .map((row, _) -> Map.entry(row.getLong(1), row.getBytes(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (one, _) -> one, TreeMap::new));
    }

    private void put(Step step, Map<Long, byte[]> rows) {
        try (PreparedBatch batch = tables.batch(step.sql("put-shares"))) {
            rows.forEach((start, data) -> batch.add(Map.of("dimension", step.name, "start", start, "data", data)));
            batch.execute();
        }
    }

    /** The shortest step that is still kept for all that was recorded of the range, and of which it has no more than that. */
    Step finest(long from, long to, int most) {
        int hour = Resolution.HOUR.seconds();
        Long first = watched(Step.HOUR, Resolution.HOUR.floor(from), to).ceilingKey(Long.MIN_VALUE);
        for (Step step : List.of(Step.TEN_SECONDS, Step.MINUTE)) {
            // Steps expire by whole hours, so one that is there in the first hour is there in all later ones.
            if (to - from <= (long) most * step.length.seconds()
                    && (first == null || !watched(step, first, first + hour).isEmpty())) {
                return step;
            }
        }
        return Step.HOUR;
    }

    /** Takes each step of a range of whole hours that the other watched more of, so nothing is counted twice. */
    void copyFrom(DetailsTable other, long from, long to) {
        Step finer = null;
        for (Step step : Step.values()) {
            Map<Long, Double> ours = watched(step, from, to);
            NavigableMap<Long, Double> fuller = other.watched(step, from, to);
            fuller.entrySet().removeIf(row -> row.getValue() < ours.getOrDefault(row.getKey(), -1.0) + SLIGHT);
            if (!fuller.isEmpty()) {
                Map<Long, byte[]> rows = other.rows(step, fuller.firstKey(), fuller.lastKey() + 1);
                rows.keySet().retainAll(fuller.keySet());
                put(step, rows);
                ours.putAll(fuller);
            }
            if (finer != null) {
                remakeFromParts(finer, step, ours, from, to);
            }
            finer = step;
        }
    }

    /** Where two recorders each watched a part of a step, the merged parts tell more than either one's sum. */
    private void remakeFromParts(Step finer, Step step, Map<Long, Double> watched, long from, long to) {
        Map<Long, Double> inParts = new HashMap<>();
        watched(finer, from, to)
                .forEach((start, seconds) -> inParts.merge(step.length.floor(start), seconds, Double::sum));
        Map<Long, byte[]> rows = new HashMap<>();
        inParts.forEach((start, seconds) -> {
            if (seconds > watched.getOrDefault(start, 0.0) + SLIGHT) {
                rows.put(
                        start,
                        DetailsFormat.encode(rows(finer, start, start + step.length.seconds()).values().stream()
                                .map(DetailsFormat::decode)
                                .reduce(Details.NONE, Details::plus)));
            }
        });
        put(step, rows);
    }

    /** Details take only the room that the buckets leave: while the file is full, each step is kept half as long. */
    void expire(long now) {
        long divisor = 1;
        do {
            for (Step step : Step.values()) {
                long before = Resolution.HOUR.floor(now - step.kept.toSeconds() / divisor);
                tables.update(step.sql("expire-details"), Map.of("dimension", step.name, "before", before));
            }
            divisor *= 2;
        } while (isFull() && divisor < Step.HOUR.kept.toHours());
    }

    /** A team's store has no bound on its size. */
    private boolean isFull() {
        return tables.queue() == null
                && (double) (pragma("page_count") - pragma("freelist_count"))
                        > FULL * (double) pragma("max_page_count");
    }

    private long pragma(String name) {
        return tables.handle().createQuery("PRAGMA " + name).mapTo(Long.class).one();
    }
}
