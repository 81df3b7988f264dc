package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jdbi.v3.core.statement.Query;
import weir.model.Dimension;
import weir.sql.Sql;
import weir.store.Tables;

/** History's tables within one transaction. Times are epoch seconds, and ranges exclude their end. */
record HistoryTables(Tables tables) {
    private static final List<Resolution> RESOLUTIONS = List.of(Resolution.values());
    static final Duration SHARE_MINUTES_KEPT = Duration.ofDays(31);

    List<HistoryBucket> buckets(Resolution resolution, long from, long to) {
        return range("range", resolution.table(), resolution.floor(from), to)
                .map((row, _) -> BucketFormat.CURRENT.decode(row.getLong(1), resolution.seconds(), row.getBytes(2)))
                .list();
    }

    List<Long> starts(Resolution resolution, long from, long to) {
        return range("starts", resolution.table(), from, to).mapTo(Long.class).list();
    }

    /** One bit for each ten-second step from the start, set where there is a bucket. */
    BitSet storedSteps(long from, long to) {
        int step = Resolution.TEN_SECONDS.seconds();
        BitSet stored = new BitSet();
        range("runs", Resolution.TEN_SECONDS.table(), from, to)
                .bind("step", step)
                .map((row, _) -> Map.entry((row.getLong(1) - from) / step, (row.getLong(2) - from) / step))
                .forEach(run ->
                        stored.set(run.getKey().intValue(), run.getValue().intValue() + 1));
        return stored;
    }

    /** The starts of the hours in which anything was recorded, from the one that holds that second on. */
    List<Long> recordedHours(long from) {
        return tables.query(sql("recorded-hours", ""))
                .bind("from", Resolution.HOUR.floor(from))
                .mapTo(Long.class)
                .list();
    }

    DetailsTable details() {
        return new DetailsTable(tables);
    }

    FindingTable findings() {
        return new FindingTable(tables);
    }

    private static Sql sql(String statement, String table) {
        return Sql.load(HistoryTables.class, statement).with("table", table);
    }

    private Query range(String statement, String table, long from, long to) {
        return tables.query(sql(statement, table)).bind("from", from).bind("to", to);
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
        if (!fresh.isEmpty()) {
            rollUpFrom(resolution, from, to);
        }
        return fresh;
    }

    void rollUpFrom(Resolution finest, long from, long to) {
        for (int level = RESOLUTIONS.indexOf(finest) + 1; level < RESOLUTIONS.size(); level++) {
            rollUp(RESOLUTIONS.get(level - 1), RESOLUTIONS.get(level), from, to);
        }
    }

    /** Made afresh from the parts each time, so that nothing is ever added twice. */
    void rollUp(Resolution fine, Resolution coarse, long from, long to) {
        Map<Long, List<HistoryBucket>> parts =
                buckets(fine, coarse.floor(from), coarse.floor(to - 1) + coarse.seconds()).stream()
                        .collect(Collectors.groupingBy(
                                part -> coarse.floor(part.startSecond()), TreeMap::new, Collectors.toList()));
        List<HistoryBucket> rolled = new ArrayList<>();
        parts.forEach(
                (start, some) -> rolled.add(HistoryBucket.merge(Instant.ofEpochSecond(start), coarse.seconds(), some)));
        put(coarse, rolled);
    }

    void put(Resolution resolution, List<HistoryBucket> buckets) {
        try (PreparedBatch batch = tables.batch(sql("put", resolution.table()))) {
            buckets.forEach(bucket ->
                    batch.add(Map.of("start", bucket.startSecond(), "data", BucketFormat.CURRENT.encode(bucket))));
            batch.execute();
        }
    }

    /** Adds to what the minutes and hours of those seconds already hold. */
    void addShares(Dimension dimension, Map<Long, DimensionShares> bySecond) {
        if (bySecond.isEmpty()) {
            return;
        }
        for (Resolution resolution : List.of(Resolution.MINUTE, Resolution.HOUR)) {
            TreeMap<Long, List<DimensionShares>> parts = new TreeMap<>();
            bySecond.forEach((second, shares) -> parts.computeIfAbsent(resolution.floor(second), _ -> new ArrayList<>())
                    .add(shares));
            Map<Long, DimensionShares> stored = shares(dimension, resolution, parts.firstKey(), parts.lastKey() + 1);
            Map<Long, DimensionShares> sums = new TreeMap<>();
            parts.forEach((start, some) -> {
                Optional.ofNullable(stored.get(start)).ifPresent(some::add);
                sums.put(start, DimensionShares.merge(some));
            });
            putShares(dimension, resolution, sums);
        }
    }

    void putShares(Dimension dimension, Resolution resolution, Map<Long, DimensionShares> byStart) {
        try (PreparedBatch batch = tables.batch(sql("put-shares", sharesTable(resolution)))) {
            byStart.forEach((start, shares) ->
                    batch.add(Map.of("dimension", dimension.word(), "start", start, "data", shares.encode())));
            batch.execute();
        }
    }

    /** Whole hours come from their own table, and the edges from the minutes while those are kept. */
    DimensionShares sumOfShares(Dimension dimension, long from, long to) {
        Resolution hour = Resolution.HOUR;
        Resolution minute = Resolution.MINUTE;
        long minutesFrom = mark(Mark.EXPIRED_AT) - SHARE_MINUTES_KEPT.toSeconds();
        long first = hour.floor(from < minutesFrom ? from : from + hour.seconds() - 1);
        long last = Math.max(first, hour.floor(hour.floor(to) < minutesFrom ? to + hour.seconds() - 1 : to));
        List<DimensionShares> parts =
                new ArrayList<>(shares(dimension, hour, first, last).values());
        parts.addAll(shares(dimension, minute, minute.floor(from), Math.min(first, to))
                .values());
        parts.addAll(shares(dimension, minute, last, to).values());
        return DimensionShares.merge(parts);
    }

    Map<Long, DimensionShares> shares(Dimension dimension, Resolution resolution, long from, long to) {
        return range("range-of-shares", sharesTable(resolution), from, to)
                .bind("dimension", dimension.word())
                .map((row, _) -> Map.entry(row.getLong(1), DimensionShares.decode(row.getBytes(2))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, DimensionShares::plus, TreeMap::new));
    }

    private static String sharesTable(Resolution resolution) {
        return "shares_" + resolution.table();
    }

    void expireHourly(long now) {
        if (Math.abs(now - mark(Mark.EXPIRED_AT)) >= Resolution.HOUR.seconds()) {
            expire(now);
        }
    }

    void expire(long now) {
        for (Resolution resolution : RESOLUTIONS) {
            expire(resolution.table(), now - resolution.kept().toSeconds());
        }
        expire(sharesTable(Resolution.MINUTE), now - SHARE_MINUTES_KEPT.toSeconds());
        expire(sharesTable(Resolution.HOUR), now - Resolution.HOUR.kept().toSeconds());
        findings().expire(now - Resolution.HOUR.kept().toSeconds());
        details().expire(now);
        setMark(Mark.EXPIRED_AT, now);
    }

    /** By whole hours, so that a bucket is never rolled up again from only some of its parts. */
    private void expire(String table, long before) {
        tables.update(sql("expire", table), Map.of("before", Resolution.HOUR.floor(before)));
    }

    /** Single numbers that the processes sharing a store agree on. Each is zero at first. */
    enum Mark {
        /** The random id of the recorder that writes. */
        RECORDER,
        /** The second up to which that recorder has written. */
        RECORDER_SEEN,
        EXPIRED_AT,
        /** The backfill can reconstruct nothing from before this second. */
        FILL_FLOOR,
        /** The second from which this file has been recorded for a team. */
        TEAM_SINCE,
        /** A random number, by which a team's store knows how much of this file it has. */
        FILE_ID
    }

    long mark(Mark mark) {
        return mark(mark.name());
    }

    long mark(String name) {
        return tables.query(sql("mark", ""))
                .bind("name", name)
                .mapTo(Long.class)
                .findOne()
                .orElse(0L);
    }

    void setMark(Mark mark, long value) {
        setMark(mark.name(), value);
    }

    void setMark(String name, long value) {
        tables.update(sql("set-mark", ""), Map.of("name", name, "value", value));
    }
}
