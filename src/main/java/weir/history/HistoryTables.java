package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.result.ResultIterable;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import weir.model.Dimension;
import weir.sql.Sql;

/** History's tables within one transaction. Times are epoch seconds, and ranges exclude their end. */
final class HistoryTables {
    private static final Sql RANGE = Sql.load(HistoryTables.class, "range");
    private static final Sql PUT = Sql.load(HistoryTables.class, "put");
    private static final Sql RANGE_OF_SHARES = Sql.load(HistoryTables.class, "range-of-shares");
    private static final Sql PUT_SHARES = Sql.load(HistoryTables.class, "put-shares");
    private static final Sql EXPIRE = Sql.load(HistoryTables.class, "expire");
    private static final List<Resolution> RESOLUTIONS = List.of(Resolution.values());
    static final Duration SHARE_MINUTES_KEPT = Duration.ofDays(31);

    private final Handle handle;

    HistoryTables(Handle handle) {
        this.handle = handle;
    }

    void forEach(Resolution resolution, long from, long to, Consumer<HistoryBucket> reader) {
        buckets(resolution, from, to).forEach(reader);
    }

    ResultIterable<HistoryBucket> buckets(Resolution resolution, long from, long to) {
        return range(RANGE, resolution.table(), resolution.floor(from), to)
                .map((row, _) -> BucketFormat.CURRENT.decode(row.getLong(1), resolution.seconds(), row.getBytes(2)));
    }

    List<Long> starts(Resolution resolution, long from, long to) {
        return range(RANGE, resolution.table(), from, to).mapTo(Long.class).list();
    }

    /** The epoch days on which anything was recorded. */
    List<Long> recordedDays() {
        return handle.createQuery("SELECT start / 86400 FROM by_hour UNION SELECT start / 86400 FROM shares_by_hour")
                .mapTo(Long.class)
                .list();
    }

    private Query range(Sql query, String table, long from, long to) {
        return handle.createQuery(query.with("table", table).text())
                .bind("from", from)
                .bind("to", to);
    }

    /** Stores those of the buckets, oldest first, that are not there yet, and rolls them up. Returns them. */
    List<HistoryBucket> add(Resolution resolution, List<HistoryBucket> buckets) {
        if (buckets.isEmpty()) {
            return buckets;
        }
        long from = buckets.getFirst().startSecond();
        long to = buckets.getLast().startSecond() + 1;
        Set<Long> taken = new HashSet<>(starts(resolution, from, to));
        List<HistoryBucket> fresh = buckets.stream()
                .filter(bucket -> taken.add(bucket.startSecond()))
                .toList();
        put(resolution, fresh);
        for (int level = RESOLUTIONS.indexOf(resolution) + 1; level < RESOLUTIONS.size() && !fresh.isEmpty(); level++) {
            rollUp(RESOLUTIONS.get(level - 1), RESOLUTIONS.get(level), from, to);
        }
        return fresh;
    }

    /** Made afresh from the parts each time, so that nothing is ever added twice. */
    void rollUp(Resolution fine, Resolution coarse, long from, long to) {
        Map<Long, List<HistoryBucket>> parts =
                buckets(fine, coarse.floor(from), coarse.floor(to - 1) + coarse.seconds()).list().stream()
                        .collect(Collectors.groupingBy(
                                part -> coarse.floor(part.startSecond()), TreeMap::new, Collectors.toList()));
        List<HistoryBucket> rolled = new ArrayList<>();
        parts.forEach(
                (start, some) -> rolled.add(HistoryBucket.merge(Instant.ofEpochSecond(start), coarse.seconds(), some)));
        put(coarse, rolled);
    }

    void put(Resolution resolution, List<HistoryBucket> buckets) {
        try (PreparedBatch batch =
                handle.prepareBatch(PUT.with("table", resolution.table()).text())) {
            buckets.forEach(bucket -> batch.add(bucket.startSecond(), BucketFormat.CURRENT.encode(bucket)));
            batch.execute();
        }
    }

    void addTenants(Map<Long, TenantShares> bySecond) {
        addShares(Dimension.TENANT, bySecond);
    }

    /** Adds to what the minutes and hours of those seconds already hold. */
    void addShares(Dimension dimension, Map<Long, TenantShares> bySecond) {
        if (bySecond.isEmpty()) {
            return;
        }
        for (Resolution resolution : List.of(Resolution.MINUTE, Resolution.HOUR)) {
            TreeMap<Long, List<TenantShares>> parts = new TreeMap<>();
            bySecond.forEach((second, shares) -> parts.computeIfAbsent(resolution.floor(second), _ -> new ArrayList<>())
                    .add(shares));
            Map<Long, TenantShares> stored = shares(dimension, resolution, parts.firstKey(), parts.lastKey() + 1);
            Map<Long, TenantShares> sums = new TreeMap<>();
            parts.forEach((start, some) -> {
                Optional.ofNullable(stored.get(start)).ifPresent(some::add);
                sums.put(start, TenantShares.merge(some));
            });
            putShares(dimension, resolution, sums);
        }
    }

    void putShares(Dimension dimension, Resolution resolution, Map<Long, TenantShares> byStart) {
        try (PreparedBatch batch = handle.prepareBatch(
                PUT_SHARES.with("table", sharesTable(resolution)).text())) {
            byStart.forEach((start, shares) -> batch.add(dimension.word(), start, shares.encode()));
            batch.execute();
        }
    }

    /** Whole hours come from their own table, and the edges from the minutes while those are kept. */
    TenantShares sumOfShares(Dimension dimension, long from, long to) {
        Resolution hour = Resolution.HOUR;
        Resolution minute = Resolution.MINUTE;
        long minutesFrom = mark(Mark.EXPIRED_AT) - SHARE_MINUTES_KEPT.toSeconds();
        long first = hour.floor(from < minutesFrom ? from : from + hour.seconds() - 1);
        long last = Math.max(first, hour.floor(hour.floor(to) < minutesFrom ? to + hour.seconds() - 1 : to));
        List<TenantShares> parts =
                new ArrayList<>(shares(dimension, hour, first, last).values());
        parts.addAll(shares(dimension, minute, minute.floor(from), Math.min(first, to))
                .values());
        parts.addAll(shares(dimension, minute, last, to).values());
        return TenantShares.merge(parts);
    }

    Map<Long, TenantShares> shares(Dimension dimension, Resolution resolution, long from, long to) {
        Map<Long, TenantShares> byStart = new TreeMap<>();
        range(RANGE_OF_SHARES, sharesTable(resolution), from, to)
                .bind("dimension", dimension.word())
                .map((row, _) -> Map.entry(row.getLong(1), TenantShares.decode(row.getBytes(2))))
                .forEach(row -> byStart.put(row.getKey(), row.getValue()));
        return byStart;
    }

    private static String sharesTable(Resolution resolution) {
        return "shares_" + resolution.table();
    }

    void expire(long now) {
        for (Resolution resolution : RESOLUTIONS) {
            expire(resolution.table(), now - resolution.kept().toSeconds());
        }
        expire(sharesTable(Resolution.MINUTE), now - SHARE_MINUTES_KEPT.toSeconds());
        expire(sharesTable(Resolution.HOUR), now - Resolution.HOUR.kept().toSeconds());
        setMark(Mark.EXPIRED_AT, now);
    }

    /** By whole hours, so that a bucket is never rolled up again from only some of its parts. */
    private void expire(String table, long before) {
        handle.execute(EXPIRE.with("table", table).text(), Resolution.HOUR.floor(before));
    }

    /** Single numbers that the processes sharing a store agree on. Each is zero at first. */
    enum Mark {
        /** The random id of the recorder that writes. */
        RECORDER,
        /** The second up to which that recorder has written. */
        RECORDER_SEEN,
        EXPIRED_AT,
        /** The backfill can reconstruct nothing from before this second. */
        FILL_FLOOR
    }

    long mark(Mark mark) {
        return handle.select("SELECT value FROM marks WHERE name = ?", mark.name())
                .mapTo(Long.class)
                .findOne()
                .orElse(0L);
    }

    void setMark(Mark mark, long value) {
        handle.execute("REPLACE INTO marks VALUES (?, ?)", mark.name(), value);
    }
}
