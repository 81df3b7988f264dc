package weir.monitor.findings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Backlog;
import weir.model.Dimension;
import weir.model.EpochSeconds;
import weir.model.Finding;
import weir.model.Finding.What;
import weir.model.Moves;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Verdict;
import weir.monitor.backfill.Reconstruction.Step;

/** Turns readings into findings and a verdict: that of the worst finding or, with none, the way the backlog is going. */
public final class VerdictEvaluator {
    private static final double PLACE_REMEMBERED_SECONDS = 900;
    private static final long MANY_BACKING_OFF = 10;
    private static final double LONG_WAIT_SECONDS = 30;

    /**
     * What to show.
     *
     * @param since when the verdict's evidence began, in epoch seconds
     * @param drainSeconds how long the backlog will take to clear; null unless it is shrinking
     */
    public record Result(
            Verdict verdict, double since, @Nullable Double drainSeconds, List<Finding> findings) {}

    private final Activity whole = new Activity();
    private final Map<Dimension.Value, Activity> places = new HashMap<>();
    private final RuleFindings unsure = new RuleFindings(new UnsureRule());
    private final RunPaces paces = new RunPaces();
    private final List<RuleFindings> rules = rules(paces);
    private @Nullable Moves total;
    private boolean settled;
    private boolean hadFindings;

    /** A new kind of finding is one more rule here. Causes come before their symptoms. */
    private static List<RuleFindings> rules(RunPaces paces) {
        return Stream.of(
                        new HandoffRule(),
                        new SilenceRule(),
                        new FailingRule(),
                        new HeldRule(What.BLOCKED),
                        new HeldRule(What.PAUSED),
                        new DeadWorkerRule(),
                        new LateRule(),
                        new SlownessRule(What.SLOWER, paces),
                        new SlownessRule(What.SLOW_WORKER, paces),
                        new StarvedRule(),
                        new FallingBehindRule())
                .map(RuleFindings::new)
                .toList();
    }

    /** Measures afresh after a gap in the readings. */
    public void reset() {
        whole.reset();
        places.values().forEach(Activity::reset);
        rules.forEach(RuleFindings::sawGap);
        total = null;
        settled = false;
    }

    /**
     * Takes the next reading.
     *
     * @param past the hour before polling began; given once, with the reading at which it became known
     */
    public Result evaluate(Reading reading, Setting setting, List<Step> past) {
        double now = EpochSeconds.seconds(reading.at());
        Backlog backlog = reading.backlog();
        if (backlog == null) {
            return new Result(Verdict.NO_DATA, now, null, List.of());
        }
        Survey survey = new Survey(reading, backlog, setting, whole, places);
        observe(survey, past);
        List<Finding> findings = new ArrayList<>(unsure.next(survey, new ArrayList<>()));
        if (survey.isTooOld() || reading.unseenQueue() != null) {
            return new Result(Verdict.NO_DATA, now, null, List.copyOf(findings));
        }
        List<Claim> causes = new ArrayList<>();
        rules.forEach(rule -> findings.addAll(rule.next(survey, causes)));
        findings.sort(Finding.WORST_FIRST);
        Direction direction = whole.direction();
        Double drainSeconds = direction.drainSeconds(survey.whole());
        settled = settled || !needsWatching(survey);
        hadFindings = !findings.isEmpty() || (hadFindings && !settled);
        for (Finding finding : findings) {
            Verdict verdict = finding.what().verdict();
            if (verdict != null) {
                double since = EpochSeconds.seconds(finding.since());
                return new Result(verdict, since, drainSeconds, List.copyOf(findings));
            }
        }
        // Good news has to be earned, and Unsure takes that away.
        boolean earned = settled
                && (direction.verdict() == Verdict.FALLING_BEHIND
                        || findings.stream().noneMatch(finding -> finding.what() == What.UNSURE));
        return new Result(
                earned ? direction.verdict() : Verdict.NO_DATA, direction.since(), drainSeconds, List.copyOf(findings));
    }

    private void observe(Survey survey, List<Step> past) {
        Moves moves = survey.reading().flow().moves();
        whole.observe(survey.whole(), total == null ? Moves.NONE : moves.minus(total));
        total = moves;
        whole.addPast(past);
        paces.observe(survey.reading().breakdown().cells(), survey.now());
        whole.direction().observe(survey.whole());
        for (Site site : survey.parts()) {
            site.activity().observe(site, site.place().latest());
            site.activity().direction().observe(site);
        }
        places.values().removeIf(activity -> activity.seenAt() < survey.now() - PLACE_REMEMBERED_SECONDS);
    }

    /**
     * The table's past shows neither the attempts that backed off nor which queue was served. Where it hints at such
     * trouble, or there was some before a gap, a good verdict waits until the rules have had time to find it.
     */
    private boolean needsWatching(Survey survey) {
        Rates watched = survey.whole().place().trend();
        double seconds = watched == null ? 0 : watched.seconds();
        boolean unproven = survey.by(Dimension.QUEUE).stream()
                .anyMatch(queue -> queue.oldestWait() > LONG_WAIT_SECONDS
                        && queue.atWork() == 0
                        && !queue.activity().wasServed());
        return seconds <= SilenceRule.MIN_SECONDS
                && (hadFindings || unproven || survey.whole().place().backingOff() >= MANY_BACKING_OFF);
    }
}
