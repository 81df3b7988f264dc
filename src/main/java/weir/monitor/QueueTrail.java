package weir.monitor;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.model.Breakdown;
import weir.model.ChartSample;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Place;
import weir.model.Rates;
import weir.monitor.backfill.RecentPast;

/** The last hour of the table and of its busiest named queues, so that the charts of one that is chosen start full. */
final class QueueTrail {
    private static final int MAX_QUEUES = 50;
    private static final int MAX_STOPS = 3600 / RecentPast.STEP_SECONDS;
    private static final long GAP_MILLIS = 3000L * RecentPast.STEP_SECONDS;

    /** The table's sample is under null. {@code others} is that of a queue with no sample of its own. */
    private record Stop(Map<@Nullable String, ChartSample> byQueue, ChartSample others) {}

    private final Deque<Stop> stops = new ArrayDeque<>();
    private double lastAt = Double.NEGATIVE_INFINITY;

    boolean isDue(double now) {
        return Math.abs(now - lastAt) >= RecentPast.STEP_SECONDS - 0.5;
    }

    /** The breakdown must be of the whole table. */
    void add(double now, JobTracker tracker, Breakdown breakdown) {
        if (breakdown.whole().rates() == null) {
            return;
        }
        if (now < lastAt) {
            stops.clear();
        }
        lastAt = now;
        Map<@Nullable String, Map<JobState, Long>> counts = new HashMap<>();
        tracker.counts().forEach((key, rows) -> {
            counts.computeIfAbsent(null, _ -> new HashMap<>()).merge(key.state(), rows, Long::sum);
            if (key.queue() != null) {
                counts.computeIfAbsent(key.queue(), _ -> new HashMap<>()).merge(key.state(), rows, Long::sum);
            }
        });
        Map<@Nullable String, Place> places = new HashMap<>();
        breakdown.by(Dimension.QUEUE).stream().limit(MAX_QUEUES).forEach(place -> places.put(place.name(), place));
        places.put(null, breakdown.whole());
        boolean all =
                counts.size() <= MAX_QUEUES && breakdown.by(Dimension.QUEUE).size() <= MAX_QUEUES;
        long millis = Math.round(now * 1000);
        Map<@Nullable String, ChartSample> byQueue = new HashMap<>();
        Function<@Nullable String, ChartSample> sampler = name -> sample(
                millis,
                places.get(name),
                state -> tracker.basisOf(state) == null
                        ? Float.NaN
                        : (float) counts.getOrDefault(name, Map.of()).getOrDefault(state, 0L));
        places.keySet().forEach(name -> byQueue.computeIfAbsent(name, sampler));
        if (all) {
            counts.keySet().forEach(name -> byQueue.computeIfAbsent(name, sampler));
        }
        stops.addLast(new Stop(byQueue, all ? sample(millis, null, _ -> 0f) : ChartSample.gap(millis, true)));
        if (stops.size() > MAX_STOPS) {
            stops.removeFirst();
        }
    }

    /** A queue with no place has no job that waits, runs or moves. */
    private static ChartSample sample(long millis, @Nullable Place place, Function<JobState, Float> jobs) {
        Rates rates = place == null || place.rates() == null ? new Rates(Moves.NONE, 1, true) : place.rates();
        return new ChartSample(
                millis,
                true,
                (float) rates.arrivals(),
                (float) rates.completions(),
                (float) rates.failedAttempts(),
                jobs.apply(JobState.SCHEDULED),
                jobs.apply(JobState.QUEUED),
                jobs.apply(JobState.RUNNING),
                place == null ? 0 : (float) place.expired(),
                jobs.apply(JobState.PARTIAL),
                place == null ? 0 : (float) place.oldestWait(),
                Float.NaN,
                Float.NaN,
                Float.NaN);
    }

    /** Of one named queue, or of the table for null. */
    List<ChartSample> of(@Nullable String queue) {
        return stops.stream()
                .map(stop -> stop.byQueue().getOrDefault(queue, stop.others()))
                .toList();
    }

    /** The hour before the watch and then a trail, with a gap at each break. */
    static List<ChartSample> join(List<ChartSample> hour, List<ChartSample> trail) {
        List<ChartSample> all = new ArrayList<>(hour);
        for (ChartSample sample : trail) {
            long pause = all.isEmpty() ? 1 : sample.millis() - all.getLast().millis();
            if (pause > GAP_MILLIS) {
                all.add(ChartSample.gap(all.getLast().millis() + 1, true));
            }
            if (pause > 0) {
                all.add(sample);
            }
        }
        return all;
    }
}
