package weir.capacity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds when within a long step its jobs arrived. Spread evenly, an upload would meet workers that had already done part
 * of it, and its waits would be short by up to the step.
 *
 * <p>The later steps tell. While the oldest go first, the job at the head of the line arrived one oldest wait ago, and the
 * whole backlog came after it. That is a point on the curve of arrivals, and two points in a step give the surge's rate.
 */
final class Surges {
    /** As fine as a watch records. */
    private static final long SHORTEST_MILLIS = 1000;

    private static final double MIN_JOBS = 20;
    /** A surge that fills more of its step than this is as good as even. */
    private static final double MAX_SHARE_OF_STEP = 0.8;

    /** That many of a step's jobs had arrived so long after its start. */
    private record Point(double millis, double jobs) {}

    private Surges() {}

    /**
     * Splits each step that had a surge into the parts before, during and after it.
     *
     * @param recorded the same steps with their waits as measured, since those that {@link Leftovers} estimates prove nothing
     */
    static Trace locatedIn(Trace trace, Trace recorded) {
        List<TraceStep> all = trace.steps();
        Map<Integer, List<Point>> points = points(recorded);
        List<TraceStep> steps = new ArrayList<>(all.size());
        for (int index = 0; index < all.size(); index++) {
            List<Point> its = points.getOrDefault(index, List.of());
            if (its.size() > 1 && trace.continuesAt(index) && trace.continuesAt(index + 1)) {
                steps.addAll(split(all.get(index - 1), all.get(index), all.get(index + 1), its));
            } else {
                steps.add(all.get(index));
            }
        }
        return new Trace(List.copyOf(steps));
    }

    /** By the index of the step in which they lie. */
    private static Map<Integer, List<Point>> points(Trace trace) {
        List<TraceStep> all = trace.steps();
        Map<Integer, List<Point>> points = new HashMap<>();
        double[] arrivedBefore = new double[all.size() + 1];
        int head = 0;
        for (int index = 0; index < all.size(); index++) {
            TraceStep step = all.get(index);
            arrivedBefore[index + 1] = arrivedBefore[index] + step.arrived();
            head = trace.continuesAt(index) ? head : index;
            if (step.closingBacklog() > BurstFinder.NEGLIGIBLE_JOBS && step.oldestWait() > 0) {
                double came = (double) step.to() - 1000 * step.oldestWait();
                while (head < index && (double) all.get(head).to() <= came) {
                    head++;
                }
                TraceStep its = all.get(head);
                Point point = new Point(
                        came - (double) its.from(),
                        arrivedBefore[index + 1] - step.closingBacklog() - arrivedBefore[head]);
                // Where the time and the count disagree on the step, the oldest did not go first.
                if (point.millis() >= 0 && point.jobs() >= 0 && point.jobs() <= its.arrived()) {
                    points.computeIfAbsent(head, _ -> new ArrayList<>()).add(point);
                }
            }
        }
        return points;
    }

    private static List<TraceStep> split(TraceStep earlier, TraceStep step, TraceStep later, List<Point> points) {
        long millis = step.to() - step.from();
        double usual = Math.min(earlier.arrivalRate(), later.arrivalRate()) * step.seconds() / (double) millis;
        double surge = step.arrived() - usual * (double) millis;
        Point first = points.getFirst();
        Point last = points.getLast();
        double between = last.millis() - first.millis();
        double more = last.jobs() - first.jobs() - usual * between;
        if (surge < MIN_JOBS || more < MIN_JOBS) {
            return List.of(step);
        }
        double millisAJob = Math.max(0, between) / more;
        long length = Math.max(SHORTEST_MILLIS, Math.round(surge * millisAJob));
        if ((double) length > MAX_SHARE_OF_STEP * (double) millis) {
            return List.of(step);
        }
        long before = Math.clamp(
                Math.round(first.millis() - (first.jobs() - usual * first.millis()) * millisAJob), 0, millis - length);
        long after = millis - before - length;
        // Until the surge, workers with no backlog finish only what arrives.
        double doneBefore = step.completed() * (double) before / (double) millis;
        if (earlier.closingBacklog() <= BurstFinder.NEGLIGIBLE_JOBS) {
            doneBefore = Math.min(doneBefore, usual * (double) before);
        }
        double doneAMilli = (step.completed() - doneBefore) / (double) (length + after);
        long start = step.from() + before;
        List<TraceStep> parts = new ArrayList<>(List.of(
                step.part(step.from(), start, usual * (double) before, doneBefore, earlier),
                step.part(start, start + length, surge + usual * (double) length, doneAMilli * (double) length, step),
                step.part(start + length, step.to(), usual * (double) after, doneAMilli * (double) after, step)));
        parts.removeIf(part -> part.from() == part.to());
        return parts;
    }
}
