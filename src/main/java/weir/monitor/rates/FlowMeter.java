package weir.monitor.rates;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.Flow;
import weir.model.Rates;
import weir.monitor.backfill.RecentPast;
import weir.monitor.backfill.Reconstruction.Step;
import weir.monitor.tracking.Movement;

/** Keeps the running totals of arrivals and completions, and turns them into mean rates over a period. */
public final class FlowMeter {

    public static final double LONG_SECONDS = 60;
    private static final double MIN_SECONDS = 1.5;
    /** With fewer completions a minute than this, ten seconds would show only zeros and spikes. */
    private static final long SPARSE_COMPLETIONS = 20;

    /** The running totals at one time. The number of scheduled jobs is NaN until it is known. */
    private record Mark(double at, Movement total, boolean exact, double scheduled) {}

    private final List<Mark> marks = new ArrayList<>();
    private Movement total = Movement.NONE;
    private boolean totalsExact = true;

    public void add(Movement counted) {
        total = total.plus(counted);
    }

    public void addInferred(Movement inferred) {
        add(inferred);
        totalsExact = false;
    }

    /** Notes that the totals are complete up to that time. */
    public void mark(double at, boolean exact) {
        if (!marks.isEmpty() && at <= marks.getLast().at()) {
            marks.clear();
        }
        marks.add(new Mark(at, total, exact, Double.NaN));
        while (marks.size() > 2 && marks.get(1).at() <= at - LONG_SECONDS) {
            marks.removeFirst();
        }
    }

    /** Notes how many jobs were scheduled at the latest mark. */
    public void markScheduled(long jobs) {
        if (!marks.isEmpty() && Double.isNaN(marks.getLast().scheduled())) {
            Mark last = marks.removeLast();
            marks.add(new Mark(last.at(), last.total(), last.exact(), (double) jobs));
        }
    }

    /** Forgets the rates, so that the work of an outage is not shown as a spike after it. The totals go on. */
    public void restart() {
        marks.clear();
    }

    /** The way of counting has changed, and what moved between the old count and the new one is seen by neither. */
    public void loseTrack() {
        totalsExact = false;
        restart();
    }

    /** Extends the marks back before polling began, given the steps up to then, oldest first. */
    public void precede(List<Step> steps) {
        if (steps.isEmpty()
                || marks.isEmpty()
                || marks.getFirst().at() != steps.getLast().end()) {
            return;
        }
        for (Step step : steps.reversed().subList(0, (int) LONG_SECONDS / RecentPast.STEP_SECONDS)) {
            Mark later = marks.getFirst();
            Movement back = Movement.of((long) -step.arrived(), (long) -step.completed(), (long) -step.failed());
            marks.addFirst(new Mark(
                    later.at() - RecentPast.STEP_SECONDS, later.total().plus(back), later.exact(), later.scheduled()));
        }
    }

    public Flow flow(boolean workWaits) {
        Rates minute = over(LONG_SECONDS);
        double completions = minute == null ? 0 : minute.completions() * minute.seconds();
        boolean sparse = workWaits
                && completions > 0
                && completions < SPARSE_COMPLETIONS
                && minute != null
                && minute.seconds() > 3 * Rates.MEAN_SECONDS;
        boolean exact = totalsExact && (marks.isEmpty() || marks.getLast().exact());
        return new Flow(
                total.arrived(),
                total.completed(),
                total.failed(),
                total.extraAttempts(),
                exact,
                sparse ? minute : over(Rates.MEAN_SECONDS));
    }

    /** The rates over the longest period that fits in those seconds, or over the last two marks if none does. */
    public @Nullable Rates over(double seconds) {
        if (marks.size() < 2) {
            return null;
        }
        Mark last = marks.getLast();
        int index = marks.size() - 2;
        while (index > 0 && last.at() - marks.get(index - 1).at() <= seconds + 0.5) {
            index--;
        }
        Mark first = marks.get(index);
        double period = last.at() - first.at();
        if (period < MIN_SECONDS) {
            return null;
        }
        // Work arrives when it falls due. Otherwise a wave of scheduled jobs would pile up under the word "draining".
        double deferred = last.scheduled() - first.scheduled();
        return new Rates(
                Math.max(0, last.total().arrived() - first.total().arrived() - (Double.isNaN(deferred) ? 0 : deferred))
                        / period,
                (last.total().completed() - first.total().completed()) / period,
                (last.total().failed() - first.total().failed()) / period,
                period,
                first.exact() && last.exact());
    }
}
