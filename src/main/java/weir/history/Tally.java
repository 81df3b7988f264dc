package weir.history;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weir.model.Moves;
import weir.model.TimeHistogram;

/**
 * What the jobs of one place did over a stretch of time. Times are in seconds.
 *
 * @param waited job-seconds in the backlog
 * @param lastWorked the epoch second in which an attempt last began or ended, or a worker was last seen; zero if never
 * @param waits of the jobs whose first attempt began
 * @param errors failed attempts by their {@linkplain FoldedErrors folded error}, for the commonest
 * @param troubled a finding named it
 * @param partial for some of the time it was not among the places that are kept, so its numbers are lower bounds
 */
public record Tally(
        double waited,
        Peaks peaks,
        Moves moves,
        long lastWorked,
        TimeHistogram runs,
        TimeHistogram waits,
        Map<String, Long> errors,
        boolean troubled,
        boolean partial) {
    public static final Tally NOTHING = new Tally(
            0, new Peaks(0, 0, 0, 0), Moves.NONE, 0, TimeHistogram.NONE, TimeHistogram.NONE, Map.of(), false, false);

    /** The highest that each was. A count is {@link #UNKNOWN} if it never was known. */
    public record Peaks(long backlog, double oldestWait, long running, long backingOff) {
        public static final long UNKNOWN = -1;

        Peaks max(Peaks other) {
            return new Peaks(
                    Math.max(backlog, other.backlog),
                    Math.max(oldestWait, other.oldestWait),
                    Math.max(running, other.running),
                    Math.max(backingOff, other.backingOff));
        }
    }

    /** This and the same place at another time. */
    Tally plus(Tally other) {
        Map<String, Long> both = new HashMap<>(errors);
        other.errors.forEach((error, count) -> both.merge(error, count, Long::sum));
        return new Tally(
                waited + other.waited,
                peaks.max(other.peaks),
                moves.plus(other.moves),
                Math.max(lastWorked, other.lastWorked),
                runs.plus(other.runs),
                waits.plus(other.waits),
                Map.copyOf(both),
                troubled || other.troubled,
                partial || other.partial);
    }

    Tally asPartial() {
        return partial ? this : new Tally(waited, peaks, moves, lastWorked, runs, waits, errors, troubled, true);
    }

    Tally keepingErrors(int most) {
        if (errors.size() <= most) {
            return this;
        }
        Map<String, Long> kept = commonestErrors().stream()
                .limit(most)
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
        return new Tally(waited, peaks, moves, lastWorked, runs, waits, kept, troubled, partial);
    }

    public List<Map.Entry<String, Long>> commonestErrors() {
        return errors.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue(Comparator.reverseOrder())
                        .thenComparing(Map.Entry.comparingByKey()))
                .toList();
    }

    /** The failed attempts whose error was not seen or not kept. Some may have had one of those that were. */
    public long unlistedFailures() {
        return Math.max(
                0,
                moves.attemptsFailed()
                        - errors.values().stream().mapToLong(Long::longValue).sum());
    }
}
