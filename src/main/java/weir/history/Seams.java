package weir.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The ten-second steps of the last day in which a watch began or ended. Their unwatched seconds are reconstructed too,
 * since a whole burst can arrive in them. Times are epoch seconds.
 */
final class Seams {
    private static final int STEP = Resolution.TEN_SECONDS.seconds();
    private static final double WHOLE = 0.99;

    /** A recorder that has written this lately is taken to be at work, and to hold the seconds since. */
    private static final int RECORDING_SECONDS = 10;

    /** By step, and then by second: the part of it that nothing covers. */
    private final Map<Long, Map<Long, Double>> holes = new HashMap<>();

    private final List<Double> watched = new ArrayList<>();

    Seams(HistoryTables tables, long now) {
        long from = now - Resolution.SECOND.kept().toSeconds() + Resolution.HOUR.seconds();
        long seen = tables.mark(HistoryTables.Mark.RECORDER_SEEN);
        boolean recording = tables.mark(HistoryTables.Mark.RECORDER) != 0 && now - seen <= RECORDING_SECONDS;
        for (HistoryBucket step : tables.buckets(Resolution.TEN_SECONDS, from, now + 1)) {
            if (step.covered() < STEP - 1 + WHOLE) {
                note(tables, step.startSecond(), recording ? seen : now);
            }
        }
    }

    private void note(HistoryTables tables, long step, long recordedFrom) {
        Map<Long, HistoryBucket> seconds = seconds(tables, step - 1, step + STEP);
        for (long second = step; second < step + STEP && !seconds.isEmpty(); second++) {
            HistoryBucket stored = seconds.get(second);
            double covered = second >= recordedFrom ? 1 : stored == null ? 0 : Math.min(1, stored.covered());
            if (covered < WHOLE) {
                holes.computeIfAbsent(step, _ -> new TreeMap<>()).put(second, 1 - covered);
            }
            if (covered > 0) {
                // A watch that ended in this second covers its start, and one that began in it covers its end.
                double start = seconds.containsKey(second - 1) ? (double) second : (double) second + 1 - covered;
                watched.addAll(List.of(start, start + covered));
            }
        }
    }

    private static Map<Long, HistoryBucket> seconds(HistoryTables tables, long from, long to) {
        Map<Long, HistoryBucket> seconds = new HashMap<>();
        tables.buckets(Resolution.SECOND, from, to).forEach(second -> seconds.put(second.startSecond(), second));
        return seconds;
    }

    Set<Long> steps() {
        return holes.keySet();
    }

    boolean has(long step) {
        return holes.containsKey(step);
    }

    /** Where the watched parts of those steps begin and end, in turn. */
    List<Double> watched() {
        return watched;
    }

    /** Spreads a step's reconstruction, which holds only the moves that were not watched, over its unwatched seconds. */
    void close(HistoryTables tables, HistoryBucket step) {
        long start = step.startSecond();
        Map<Long, Double> open = holes.getOrDefault(start, Map.of());
        double unwatched = open.values().stream().mapToDouble(hole -> hole).sum();
        Map<Long, HistoryBucket> seconds = seconds(tables, start, start + STEP);
        List<HistoryBucket> closed = new ArrayList<>();
        open.forEach((second, hole) -> {
            Instant at = Instant.ofEpochSecond(second);
            HistoryBucket.Builder rest = HistoryBucket.at(at, 1, HistoryOrigin.RECONSTRUCTED)
                    .covering(hole)
                    .waits(step.waits().times(hole / STEP));
            for (Measure measure : Measure.values()) {
                rest.with(measure, measure.isFlow() ? step.total(measure) / unwatched : step.mean(measure));
            }
            HistoryBucket stored = seconds.get(second);
            if (stored == null) {
                closed.add(rest.build());
            } else if (stored.covered() < WHOLE) {
                closed.add(HistoryBucket.merge(at, 1, List.of(stored, rest.build())));
            }
        });
        tables.put(Resolution.SECOND, closed);
        tables.rollUpFrom(Resolution.SECOND, start, start + STEP);
    }
}
