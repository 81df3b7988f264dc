package weir.monitor.line;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.monitor.line.LineLog.Step;
import weir.monitor.line.QueueStep.Kind;
import weir.monitor.line.QueueStep.Tally;

/** How long each kind of job has run lately, in some named queues. */
final class RunTimes {
    private static final class Sums {
        long ended;
        long timed;
        double timedSeconds;
        double runningSeconds;

        void add(Tally tally, double seconds) {
            ended += tally.ended;
            timed += tally.timed;
            timedSeconds += tally.timedSeconds;
            runningSeconds += (double) tally.running * seconds;
        }

        /** Where rows do not tell, the time that polls saw jobs running is shared among those that ended. */
        double mean() {
            return 2 * timed > ended ? timedSeconds / (double) timed : runningSeconds / (double) Math.max(1, ended);
        }
    }

    private final Map<Kind, Sums> kinds = new HashMap<>();
    private final Sums all = new Sums();

    RunTimes(Set<@Nullable String> queues, List<Step> steps) {
        for (Step step : steps) {
            for (QueueStep queue : step.of(queues)) {
                queue.tallies.forEach((group, tally) -> {
                    kinds.computeIfAbsent(group.kind(), _ -> new Sums()).add(tally, step.seconds());
                    all.add(tally, step.seconds());
                });
            }
        }
    }

    /** Whether a job of that kind has been seen to end. */
    boolean knows(Kind kind) {
        Sums sums = kinds.get(kind);
        return sums != null && sums.ended > 0;
    }

    /** The mean of the kind or, if that is not known, of all kinds. */
    double seconds(Kind kind) {
        Sums sums = kinds.get(kind);
        return (sums != null && sums.ended > 0 ? sums : all).mean();
    }
}
