package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.result.ResultIterable;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import weir.sql.Sql;

/** History's tables within one transaction. Times are epoch seconds, and ranges exclude their end. */
final class HistoryTables {
    private static final Sql RANGE = Sql.load(HistoryTables.class, "range");
    private static final Sql PUT = Sql.load(HistoryTables.class, "put");
    private static final Sql EXPIRE = Sql.load(HistoryTables.class, "expire");
    private static final List<Resolution> RESOLUTIONS = List.of(Resolution.values());
    private static final List<Resolution> OF_TENANTS = List.of(Resolution.MINUTE, Resolution.HOUR);
    private static final Duration TENANT_MINUTES_KEPT = Duration.ofDays(31);

    private final Handle handle;

    HistoryTables(Handle handle) {
        this.handle = handle;
    }

    void forEach(Resolution resolution, long from, long to, Consumer<HistoryBucket> reader) {
        buckets(resolution, from, to).forEach(reader);
    }

    private ResultIterable<HistoryBucket> buckets(Resolution resolution, long from, long to) {
        return range(resolution.table(), resolution.floor(from), to)
                .map((row, _) -> HistoryBucket.decode(row.getLong(1), resolution.seconds(), row.getBytes(2)));
    }

    List<Long> starts(Resolution resolution, long from, long to) {
        return range(resolution.table(), from, to).mapTo(Long.class).list();
    }

    private Query range(String table, long from, long to) {
        return handle.createQuery(RANGE.with("table", table).text())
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
    private void rollUp(Resolution fine, Resolution coarse, long from, long to) {
        Map<Long, List<HistoryBucket>> parts =
                buckets(fine, coarse.floor(from), coarse.floor(to - 1) + coarse.seconds()).list().stream()
                        .collect(Collectors.groupingBy(
                                part -> coarse.floor(part.startSecond()), TreeMap::new, Collectors.toList()));
        List<HistoryBucket> rolled = new ArrayList<>();
        parts.forEach(
                (start, some) -> rolled.add(HistoryBucket.merge(Instant.ofEpochSecond(start), coarse.seconds(), some)));
        put(coarse, rolled);
    }

    private void put(Resolution resolution, List<HistoryBucket> buckets) {
        try (PreparedBatch batch = batch(resolution.table())) {
            buckets.forEach(bucket -> batch.add(bucket.startSecond(), bucket.encode()));
            batch.execute();
        }
    }

    private PreparedBatch batch(String table) {
        return handle.prepareBatch(PUT.with("table", table).text());
    }

    /** Adds to what the minutes and hours of those seconds already hold. */
    void addTenants(Map<Long, TenantShares> bySecond) {
        for (Resolution resolution : OF_TENANTS) {
            TreeMap<Long, List<TenantShares>> parts = new TreeMap<>();
            bySecond.forEach((second, shares) -> parts.computeIfAbsent(resolution.floor(second), _ -> new ArrayList<>())
                    .add(shares));
            if (parts.isEmpty()) {
                return;
            }
            range(tenantTable(resolution), parts.firstKey(), parts.lastKey() + 1)
                    .map((row, _) -> Map.entry(row.getLong(1), TenantShares.decode(row.getBytes(2))))
                    .filter(stored -> parts.containsKey(stored.getKey()))
                    .forEach(stored -> parts.getOrDefault(stored.getKey(), new ArrayList<>())
                            .add(stored.getValue()));
            try (PreparedBatch batch = batch(tenantTable(resolution))) {
                parts.forEach((start, some) ->
                        batch.add(start, TenantShares.merge(some).encode()));
                batch.execute();
            }
        }
    }

    /** Whole hours come from their own table, and the edges from the minutes while those are kept. */
    TenantShares tenants(long from, long to) {
        Resolution hour = Resolution.HOUR;
        long minutesFrom = mark(Mark.EXPIRED_AT) - TENANT_MINUTES_KEPT.toSeconds();
        long first = hour.floor(from < minutesFrom ? from : from + hour.seconds() - 1);
        long last = Math.max(first, hour.floor(hour.floor(to) < minutesFrom ? to + hour.seconds() - 1 : to));
        List<TenantShares> parts = new ArrayList<>(tenants(hour, first, last));
        parts.addAll(tenants(Resolution.MINUTE, Resolution.MINUTE.floor(from), Math.min(first, to)));
        parts.addAll(tenants(Resolution.MINUTE, last, to));
        return TenantShares.merge(parts);
    }

    private List<TenantShares> tenants(Resolution resolution, long from, long to) {
        return range(tenantTable(resolution), from, to)
                .map((row, _) -> TenantShares.decode(row.getBytes(2)))
                .list();
    }

    private static String tenantTable(Resolution resolution) {
        return "tenants_" + resolution.table();
    }

    void expire(long now) {
        for (Resolution resolution : RESOLUTIONS) {
            expire(resolution.table(), now - resolution.kept().toSeconds());
        }
        expire(tenantTable(Resolution.MINUTE), now - TENANT_MINUTES_KEPT.toSeconds());
        expire(tenantTable(Resolution.HOUR), now - Resolution.HOUR.kept().toSeconds());
        setMark(Mark.EXPIRED_AT, now);
    }

    /** By whole hours, so that no roll-up is ever made again from some of its parts. */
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
        /** The table has nothing more to tell of the time before this. */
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
