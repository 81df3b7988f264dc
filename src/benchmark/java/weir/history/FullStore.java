package weir.history;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import weir.model.WaitingGroup;

/** Writes the largest store that watching makes: every measure varies, and every class of wait and tenant is used. */
public final class FullStore {
    private FullStore() {}

    public static void write(Path file, Instant now) {
        try (History history = History.at(file)) {
            history.read(now, now, Resolution.HOUR);
        }
        byte[] tenants = DimensionShares.of(IntStream.range(0, 20)
                        .mapToObj(rank ->
                                new DimensionShares.Share(UUID.randomUUID().toString(), rank, 0))
                        .toList())
                .encode();
        WaitHistogram waits = WaitHistogram.of(
                IntStream.range(0, 200)
                        .mapToObj(n -> new WaitingGroup(-Math.pow(1.1, n), 5))
                        .toList(),
                0,
                1);
        try (Handle handle = Jdbi.open("jdbc:sqlite:" + file)) {
            for (Resolution resolution : Resolution.values()) {
                HistoryBucket.Builder bucket = HistoryBucket.at(now, resolution.seconds(), HistoryOrigin.WATCHED)
                        .waits(waits);
                List.of(Measure.values()).forEach(measure -> bucket.with(measure, 10, 20));
                fill(
                        handle,
                        resolution.table(),
                        now,
                        resolution.kept(),
                        resolution,
                        BucketFormat.CURRENT.encode(bucket.build()));
            }
            // Through the views that format 1's writers use.
            fill(handle, "tenants_by_minute", now, Resolution.TEN_SECONDS.kept(), Resolution.MINUTE, tenants);
            fill(handle, "tenants_by_hour", now, Resolution.HOUR.kept(), Resolution.HOUR, tenants);
        }
    }

    private static void fill(Handle handle, String table, Instant now, Duration kept, Resolution step, byte[] data) {
        handle.execute(
                "WITH RECURSIVE t (start) AS (SELECT ? UNION ALL SELECT start + ? FROM t WHERE start < ?) INSERT INTO "
                        + table + " SELECT start, ? FROM t",
                now.minus(kept).getEpochSecond() - 3600,
                step.seconds(),
                now.getEpochSecond(),
                data);
    }
}
