package weir.monitor.line;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.DoublePredicate;
import org.jspecify.annotations.Nullable;
import weir.monitor.line.QueueStep.Kind;
import weir.monitor.line.WorkerPace.Inflow;
import weir.monitor.tracking.TrackedJob;

/** Some workers and the lines that they serve. It plays their work forward to find when a job's turn comes. */
record WorkerPool(List<Line> lines, WorkerPace pace, double now) {
    static final double HORIZON_SECONDS = 7 * 86_400;
    private static final double FIRST_STEP_SECONDS = 0.05;
    private static final double STEP_SHARE = 0.002;
    /** A line that gets nothing while the others have jobs gets all once they have none. */
    private static final double MIN_SHARE = 1e-6;

    /**
     * When a job's turn comes.
     *
     * @param seconds from now; infinite if that is beyond the horizon
     * @param overtaking the share of its line's work that went to jobs which are yet to come
     * @param unseen the share of the jobs ahead of it whose kind has not been seen to run
     */
    record Turn(double seconds, double overtaking, double unseen) {}

    Line lineOf(TrackedJob job) {
        return lines.stream()
                .filter(line -> line.queues().contains(job.queue()))
                .findFirst()
                .orElseThrow();
    }

    Turn turnOf(TrackedJob job) {
        Line line = lineOf(job);
        Backlog own = new Backlog(line, job);
        List<Backlog> all = new ArrayList<>(List.of(own));
        lines.stream()
                .filter(other -> !other.queues().equals(line.queues()))
                .forEach(other -> all.add(new Backlog(other, null)));
        double due = job.row().ready() > now ? job.row().ready() - now : 0;
        double capacity = pace.capacity();
        double seconds = 0;
        while ((seconds < due || own.work > 0) && seconds < HORIZON_SECONDS) {
            double end = seconds + Math.max(FIRST_STEP_SECONDS, STEP_SHARE * seconds);
            end = seconds < due ? Math.min(end, due) : end;
            for (Backlog backlog : all) {
                backlog.fill(seconds, end);
            }
            serve(all, capacity * (end - seconds));
            seconds = end;
        }
        return new Turn(
                seconds < HORIZON_SECONDS ? seconds : Double.POSITIVE_INFINITY,
                own.overtaking / Math.max(Double.MIN_VALUE, own.served + own.work),
                (double) own.unseen / Math.max(1, own.jobs));
    }

    /** Each line gets its share, and what one cannot use goes to the others. */
    private static void serve(List<Backlog> all, double work) {
        all.sort(Comparator.comparingDouble(backlog -> backlog.work / backlog.share));
        double shares = all.stream().mapToDouble(backlog -> backlog.share).sum();
        double left = work;
        for (Backlog backlog : all) {
            double served = Math.min(backlog.work, left * backlog.share / Math.max(backlog.share, shares));
            backlog.work -= served;
            backlog.served += served;
            left -= served;
            shares -= backlog.share;
        }
    }

    /** The work that must start in a line before some job can; with no job, all of that line's work. */
    private final class Backlog {
        final double share;
        final Queue<TrackedJob> scheduled =
                new PriorityQueue<>(Comparator.comparingDouble(job -> job.row().ready()));
        final List<Inflow> inflows = new ArrayList<>();
        double work;
        double served;
        double overtaking;
        int jobs;
        int unseen;

        Backlog(Line line, @Nullable TrackedJob job) {
            share = Math.max(MIN_SHARE, lines.size() == 1 ? 1 : pace.share(line.queues()));
            line.ahead(line.waiting(), job).forEach(this::add);
            scheduled.addAll(line.ahead(line.scheduled(), job));
            // Newcomers go ahead either for good or, in the order of ready times, until the job is due.
            for (double until : job != null && job.row().ready() > now
                    ? List.of(Double.POSITIVE_INFINITY, job.row().ready())
                    : List.of(Double.POSITIVE_INFINITY)) {
                inflows.add(
                        new Inflow(pace.arrivals(line.queues(), overtake(line, job, false, until)), 0, until - now));
                inflows.add(pace.retries(line.queues(), overtake(line, job, true, until), until - now));
            }
        }

        private static DoublePredicate overtake(Line line, @Nullable TrackedJob job, boolean retry, double until) {
            return priority -> job == null || line.order().overtakesUntil(job.row(), priority, retry) == until;
        }

        private void add(TrackedJob job) {
            Kind kind = Kind.of(job.row());
            work += pace.work(kind);
            jobs++;
            unseen += pace.runTimes().knows(kind) ? 0 : 1;
        }

        void fill(double from, double to) {
            while (!scheduled.isEmpty() && scheduled.element().row().ready() <= now + to) {
                add(scheduled.remove());
            }
            for (Inflow inflow : inflows) {
                double more = inflow.between(from, to);
                work += more;
                overtaking += Double.isInfinite(inflow.until()) ? more : 0;
            }
        }
    }
}
