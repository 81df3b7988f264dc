package weir.capacity;

import static java.util.stream.Collectors.groupingBy;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import weir.history.DimensionShares;
import weir.history.History;
import weir.history.HistoryBucket;
import weir.history.Measure;
import weir.history.Resolution;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.Field;

/** Builds a {@link CapacityReview} from a queue's history. Its methods block. */
public record ReviewReader(History history) {
    private static final int MAX_BURSTS = 200;
    /** How far back ten-second steps are read. They are stored for longer, but more would slow a replay. */
    private static final Duration TEN_SECOND_PERIOD = Duration.ofDays(15);

    /** The window reads a review again and again, so it scans only a small table for worker names. */
    private static final long BLOCKS_ON_SCREEN = 20_000;

    private static final long BLOCKS_COMMANDED = 500_000;

    public CapacityReview review(
            QueueConnection connection, Instant from, Instant now, ZoneId zone, List<String> notes) {
        return review(connection, connection.queue(), true, from, now, zone, notes);
    }

    /** Also asks the table how many workers and which named queues there were. The history must be that queue's. */
    public CapacityReview review(
            QueueConnection connection,
            MappedQueue queue,
            boolean commanded,
            Instant from,
            Instant now,
            ZoneId zone,
            List<String> notes) {
        String name = connection.profile().name();
        String database = connection.profile().source().database();
        String table = queue.title() + " in " + database;
        CapacityReview review = review(name.equals(database) ? table : name + ", " + table, from, now, zone);
        boolean pooled = queue.jobs().has(Field.QUEUE) && queue.jobs().scope() == null;
        Integer workers = WorkerCounter.count(
                connection.database(), queue, review, commanded ? BLOCKS_COMMANDED : BLOCKS_ON_SCREEN);
        try {
            return review.with(workers, pooled ? connection.namedQueues().names() : List.of(), notes);
        } catch (DatabaseException unread) {
            List<String> all = new ArrayList<>(notes);
            all.add("The named queues could not be listed, so this takes it that they share their workers. "
                    + unread.getMessage());
            return review.with(workers, List.of(), all);
        }
    }

    public CapacityReview review(String queue, Instant since, Instant now, ZoneId zone) {
        Instant oldest = now.minus(CapacityReview.MAX_PERIOD);
        Instant from = since.isBefore(oldest) ? oldest : since;
        Instant minutesFrom = resolutionStart(now.minus(Resolution.MINUTE.kept()), from);
        Instant tenSecondsFrom = resolutionStart(now.minus(TEN_SECOND_PERIOD), from);
        List<HistoryBucket> buckets = new ArrayList<>(read(from, minutesFrom, Resolution.FIVE_MINUTES));
        buckets.addAll(read(minutesFrom, tenSecondsFrom, Resolution.MINUTE));
        buckets.addAll(read(tenSecondsFrom, now, Resolution.TEN_SECONDS));
        Trace recorded = refineBursts(buckets, now);
        Trace trace = Surges.locatedIn(Leftovers.removeFrom(recorded), recorded);
        List<Burst> bursts = BurstFinder.find(trace);
        return new CapacityReview(
                queue,
                from.toEpochMilli(),
                now.toEpochMilli(),
                zone,
                recorded,
                trace,
                Burst.largest(bursts, MAX_BURSTS).stream()
                        .map(this::withTenants)
                        .toList(),
                bursts.size(),
                new HeatMap(trace, zone),
                ServiceRate.measure(trace),
                null,
                List.of(),
                List.of());
    }

    /** Where a finer step takes over: on the hour, so that no two steps overlap. */
    private static Instant resolutionStart(Instant keptSince, Instant from) {
        Instant hour = keptSince.truncatedTo(ChronoUnit.HOURS).plus(1, ChronoUnit.HOURS);
        return hour.isBefore(from) ? from : hour;
    }

    private List<HistoryBucket> read(Instant from, Instant to, Resolution resolution) {
        return from.isBefore(to)
                ? history.read(from, to, resolution).stream()
                        .filter(bucket -> bucket.knows(Measure.ARRIVALS))
                        .toList()
                : List.of();
    }

    /** Replaces ten-second steps with one-second steps inside each burst for which history still has those. */
    private Trace refineBursts(List<HistoryBucket> buckets, Instant now) {
        int stepSeconds = Resolution.TEN_SECONDS.seconds();
        Trace coarse = new Trace(
                buckets.stream().map(bucket -> TraceStep.of(bucket, bucket)).toList());
        long kept = now.minus(Resolution.SECOND.kept()).toEpochMilli();
        Map<Long, List<HistoryBucket>> secondsByStep = BurstFinder.find(Leftovers.removeFrom(coarse)).stream()
                .filter(burst -> burst.to() > kept)
                .flatMap(burst ->
                        read(Instant.ofEpochMilli(burst.from()), Instant.ofEpochMilli(burst.to()), Resolution.SECOND)
                                .stream())
                .collect(groupingBy(second -> second.start().getEpochSecond() / stepSeconds));
        List<TraceStep> steps = new ArrayList<>();
        for (int index = 0; index < buckets.size(); index++) {
            HistoryBucket bucket = buckets.get(index);
            List<HistoryBucket> seconds =
                    secondsByStep.getOrDefault(bucket.start().getEpochSecond() / stepSeconds, List.of());
            if (seconds.stream().mapToDouble(HistoryBucket::covered).sum() >= 0.99 * bucket.known(Measure.ARRIVALS)) {
                seconds.forEach(second -> steps.add(TraceStep.of(second, bucket)));
            } else {
                steps.add(coarse.steps().get(index));
            }
        }
        return new Trace(List.copyOf(steps));
    }

    private Burst withTenants(Burst burst) {
        DimensionShares shares =
                history.shares(Dimension.TENANT, Instant.ofEpochMilli(burst.from()), Instant.ofEpochMilli(burst.to()));
        List<Burst.Share> tenants = shares.top().stream()
                .map(share -> new Burst.Share(share.name(), shares.fraction(share)))
                .filter(share -> share.part() > 0)
                .toList();
        return new Burst(burst.steps(), tenants, burst.startUnseen(), burst.endUnseen());
    }
}
