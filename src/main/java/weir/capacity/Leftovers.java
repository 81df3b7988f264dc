package weir.capacity;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weir.history.HistoryOrigin;

/**
 * Takes out of a trace the rows that no worker is dealing with. Those that wait make idle workers look busy, and so
 * slow. Those that a dead worker left running look like more workers.
 */
final class Leftovers {
    private static final int FLAT_BLOCKS = 3;
    private static final double MIN_BLOCK_SECONDS = 10;
    private static final double MAX_BLOCK_SECONDS = 1200;
    private static final int IDLE_STEPS = 60;
    /** Nearer to the busy rate, an idle time is too like a busy one to tell anything. */
    private static final double MAX_IDLE_LOAD = 0.7;

    /** The steps from one index up to another, and their lowest backlog. */
    private record Block(int from, int to, double least) {}

    private Leftovers() {}

    static Trace removeFrom(Trace recorded) {
        return withoutAbandoned(withoutPassedOver(recorded));
    }

    private static Trace withoutPassedOver(Trace trace) {
        List<TraceStep> steps = new ArrayList<>(trace.steps());
        ArrivalCurve arrivals = new ArrivalCurve(trace);
        double[] standing = new double[steps.size()];
        List<Block> blocks = blocks(steps);
        for (int end = FLAT_BLOCKS; end <= blocks.size(); end++) {
            List<Block> run = blocks.subList(end - FLAT_BLOCKS, end);
            if (isPassedOver(run, steps, arrivals)) {
                run.forEach(block -> Arrays.fill(standing, block.from(), block.to(), block.least()));
            }
        }
        // They were there before and after, for as long as the backlog had room for them.
        for (int index = 1; index < steps.size(); index++) {
            TraceStep step = steps.get(index);
            double revealed = revealed(steps.get(index - 1), step);
            double room = revealed > 0 ? step.peakBacklog() : room(step);
            standing[index] = Math.max(standing[index], Math.min(standing[index - 1] + revealed, room));
        }
        for (int index = steps.size() - 2; index >= 0; index--) {
            standing[index] = Math.max(standing[index], Math.min(standing[index + 1], room(steps.get(index))));
        }
        for (int index = 0; index < steps.size(); index++) {
            TraceStep step = steps.get(index);
            if (standing[index] > 0) {
                double others = step.peakBacklog() - standing[index];
                double wait = others < 1 ? 0 : Math.min(step.oldestWait(), arrivals.secondsFor(others, step.to()));
                steps.set(index, step.without(standing[index], 0, wait));
            }
        }
        return new Trace(List.copyOf(steps));
    }

    /** A reconstruction takes expired leases for running jobs. They join the backlog when a watch begins, but are no burst. */
    private static double revealed(TraceStep before, TraceStep step) {
        boolean seam = before.origin() == HistoryOrigin.RECONSTRUCTED || step.origin() == HistoryOrigin.RECONSTRUCTED;
        return seam ? Math.max(0, step.peakExpired() - before.peakExpired()) : 0;
    }

    private static double room(TraceStep step) {
        return step.knowsBacklog() ? Math.floor(step.backlog() + 0.01) : 0;
    }

    /** A larger backlog needs more jobs to pass before its standing still means anything. */
    private static List<Block> blocks(List<TraceStep> steps) {
        List<Block> blocks = new ArrayList<>();
        for (int index = 0; index < steps.size(); ) {
            int from = index;
            double least = Double.POSITIVE_INFINITY;
            double jobs = 0;
            double seconds = 0;
            do {
                TraceStep step = steps.get(index++);
                least = Math.min(least, room(step));
                jobs += step.completed();
                seconds += step.seconds();
            } while (index < steps.size()
                    && seconds < MAX_BLOCK_SECONDS
                    && (seconds < MIN_BLOCK_SECONDS || jobs < Math.clamp(least / FLAT_BLOCKS, 10, 200)));
            blocks.add(new Block(from, index, least));
        }
        return blocks;
    }

    /**
     * A backlog that is being worked on rises or falls, and holds about the jobs that came since its oldest. This one
     * stays level while far more than that have come and gone.
     */
    private static boolean isPassedOver(List<Block> run, List<TraceStep> steps, ArrivalCurve arrivals) {
        double level = run.getLast().least();
        if (level == 0 || run.stream().anyMatch(block -> Math.abs(block.least() - level) > 1 + level / 100)) {
            return false;
        }
        Trace flat =
                new Trace(steps.subList(run.getFirst().from(), run.getLast().to()));
        TraceStep last = flat.steps().getLast();
        double since = Math.max(
                arrivals.between(last.to() - Math.round(1000 * last.oldestWait()), last.to()),
                flat.rate(TraceStep::arrived) * last.oldestWait());
        return since > 3 * last.peakBacklog() + 10;
    }

    private static Trace withoutAbandoned(Trace trace) {
        List<TraceStep> all = trace.steps();
        List<TraceStep> steps = new ArrayList<>(all);
        for (int from = 0; from < all.size(); from++) {
            int to = from;
            while (to < all.size() && all.get(to).backlog() > BurstFinder.NEGLIGIBLE_JOBS) {
                to++;
            }
            if (to > from) {
                Trace busy = new Trace(all.subList(from, to));
                double before = abandoned(busy, all.subList(0, from).reversed());
                double after = abandoned(busy, all.subList(to, all.size()));
                for (int index = from; index < to && before + after > 0; index++) {
                    TraceStep step = all.get(index);
                    double left = to < all.size() && step.running() > after ? after : before;
                    steps.set(index, step.without(0, Math.min(left, step.running()), step.oldestWait()));
                }
                from = to;
            }
        }
        return new Trace(List.copyOf(steps));
    }

    /**
     * By Little's law, the jobs at work are the rate at which they end times their run time. A busy time and the idle one
     * beside it give two such equations, and so the running jobs that never end.
     */
    private static double abandoned(Trace busy, List<TraceStep> beside) {
        Trace idle = new Trace(beside.stream()
                .limit(IDLE_STEPS)
                .takeWhile(step -> step.backlog() <= BurstFinder.NEGLIGIBLE_JOBS)
                .toList());
        double load = idle.rate(TraceStep::completed) / busy.rate(TraceStep::completed);
        double neverEnding = (idle.meanRunning() - load * busy.meanRunning()) / (1 - load);
        return load < MAX_IDLE_LOAD && neverEnding >= 1
                ? Math.min(Math.rint(neverEnding), Math.floor(idle.quantile(TraceStep::running, 0.1)))
                : 0;
    }
}
