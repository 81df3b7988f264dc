package weir.monitor.findings;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.Backlog;
import weir.model.EpochSeconds;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Verdict;
import weir.monitor.backfill.Reconstruction.Step;

/**
 * Turns readings into a verdict that does not flicker. {@link VerdictRules} says what each reading supports, and this
 * shows a change only once it has held a while or the old verdict is plainly false.
 */
public final class VerdictEvaluator {
    private static final double HOLD_SECONDS = 2.5;

    /**
     * The verdict to show.
     *
     * @param since when its evidence began, in epoch seconds
     * @param drainSeconds how long the backlog will take to clear; null unless it is shrinking
     */
    public record Result(
            Verdict verdict, double since, @Nullable Double drainSeconds) {}

    private final Activity activity = new Activity();
    private Verdict shown = Verdict.NO_DATA;
    private Verdict candidate = Verdict.NO_DATA;
    private double shownSince;
    private double candidateSince;

    /** Starts afresh after a gap in the readings. */
    public void reset() {
        activity.reset();
        shown = Verdict.NO_DATA;
    }

    /**
     * Takes the next reading.
     *
     * @param trend the rates over the last minute
     * @param past the hour before polling began; given once, with the reading at which it became known
     */
    public Result evaluate(Reading reading, @Nullable Rates trend, List<Step> past) {
        double now = EpochSeconds.seconds(reading.at());
        activity.observe(reading, trend, past);
        Backlog backlog = reading.backlog();
        Verdict found =
                backlog == null ? Verdict.NO_DATA : new VerdictRules(reading, backlog, trend, activity, shown).find();
        if (found != candidate || shown == Verdict.NO_DATA) {
            candidate = found;
            candidateSince = now;
        }
        if (found != shown && (VerdictRules.contradicts(reading, shown) || now - candidateSince >= HOLD_SECONDS)) {
            shown = found;
            shownSince = candidateSince;
        }
        return new Result(
                shown, shown == Verdict.STALLED ? activity.lastCompletion() : shownSince, drainSeconds(reading));
    }

    private @Nullable Double drainSeconds(Reading reading) {
        Rates rates = reading.flow().rates();
        Backlog backlog = reading.backlog();
        boolean shrinking = shown == Verdict.DRAINING || (shown == Verdict.KEEPING_UP && candidate == Verdict.DRAINING);
        if (!shrinking || rates == null || backlog == null || backlog.size().value() == 0) {
            return null;
        }
        // A minute that holds one round of slow jobs, or none, says little of their pace.
        boolean slow = (rates.seconds() > Rates.TREND_SECONDS / 2 || rates.completions() == 0)
                && activity.gaps().usualPause(reading.atWork()) > Rates.TREND_SECONDS / 2;
        double net = slow ? activity.gaps().completions(reading.atWork()) - rates.arrivals() : rates.net();
        return net > 0 && Double.isFinite(net) ? backlog.size().value() / net : null;
    }
}
