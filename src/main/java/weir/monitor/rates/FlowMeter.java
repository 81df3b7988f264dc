package weir.monitor.rates;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.Flow;
import weir.model.Moves;
import weir.model.Rates;
import weir.monitor.backfill.RecentPast;
import weir.monitor.backfill.Reconstruction.Step;

/** Keeps the running totals of moves, and turns them into mean rates over a period. */
public final class FlowMeter {
    static final double MIN_SECONDS = 1.5;

    /**
     * The running totals at one time.
     *
     * @param exact nothing was inferred or missed since the mark before
     */
    private record Mark(double at, Moves total, boolean exact) {}

    private final List<Mark> marks = new ArrayList<>();
    private Moves total = Moves.NONE;
    private boolean totalsExact = true;
    private boolean lastComplete = true;

    /**
     * Adds the moves up to that time.
     *
     * @param inferred some were not read from rows
     * @param complete none can have been missed
     */
    public void add(double at, Moves moves, boolean inferred, boolean complete) {
        total = total.plus(moves);
        totalsExact &= !inferred;
        lastComplete = complete;
        if (!marks.isEmpty() && at <= marks.getLast().at()) {
            marks.clear();
        }
        marks.add(new Mark(at, total, complete && !inferred));
        while (marks.size() > 2 && marks.get(1).at() <= at - Rates.TREND_SECONDS) {
            marks.removeFirst();
        }
    }

    /** A meter that has seen the logged moves of one named queue, or of all for null. */
    public static FlowMeter of(MoveLog log, @Nullable String queue) {
        FlowMeter meter = new FlowMeter();
        for (MoveLog.Interval interval : log.intervals()) {
            if (meter.marks.isEmpty()) {
                meter.add(interval.from(), Moves.NONE, false, true);
            }
            meter.add(interval.to(), interval.moves(queue), interval.isInferred(), interval.complete());
        }
        return meter;
    }

    /** Forgets the rates, so that the work of an outage is not shown as a spike after it. The totals go on. */
    public void restart() {
        marks.clear();
    }

    /** Counting starts over, and what moved between the old count and the new one is seen by neither. */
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
        for (Step step : steps.reversed().subList(0, (int) Rates.TREND_SECONDS / RecentPast.STEP_SECONDS)) {
            Mark later = marks.removeFirst();
            Moves moves =
                    Moves.of((long) step.arrived(), (long) (step.completed() - step.failed()), (long) step.failed());
            // A row keeps only its last attempt, so those that backed off are not among these.
            marks.addFirst(new Mark(later.at(), later.total(), false));
            marks.addFirst(
                    new Mark(later.at() - RecentPast.STEP_SECONDS, later.total().minus(moves), false));
        }
    }

    public Flow flow(boolean workWaits) {
        Rates minute = over(Rates.TREND_SECONDS);
        boolean sparse = workWaits && minute != null && minute.isSparse();
        return new Flow(total, totalsExact && lastComplete, sparse ? minute : over(Rates.MEAN_SECONDS), minute);
    }

    /** The rates over the longest period that fits in those seconds, or over the last two marks if none does. */
    private @Nullable Rates over(double seconds) {
        if (marks.size() < 2) {
            return null;
        }
        Mark last = marks.getLast();
        int index = marks.size() - 2;
        while (index > 0 && last.at() - marks.get(index - 1).at() <= seconds + 0.5) {
            index--;
        }
        Mark first = marks.get(index);
        boolean exact = marks.subList(index + 1, marks.size()).stream().allMatch(Mark::exact);
        return last.at() - first.at() < MIN_SECONDS
                ? null
                : new Rates(last.total().minus(first.total()), last.at() - first.at(), exact);
    }
}
