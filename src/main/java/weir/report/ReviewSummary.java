package weir.report;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.ReviewQuestion;
import weir.capacity.Sizing;
import weir.model.Format;

/**
 * What a manager decides from: how the queue did against its target, and what it needs.
 *
 * @param sentence how it did; empty if no waits are on record
 * @param missed whether a job waited longer than the target
 * @param worst names the bursts that broke the target by most; empty if none did
 */
public record ReviewSummary(String sentence, boolean missed, String worst, List<ReviewFact> figures) {
    private static final int NAMED_BURSTS = 3;

    /** The sizing is null where the record cannot bear an answer. */
    static ReviewSummary of(CapacityReview review, ReviewQuestion question, @Nullable Sizing sizing) {
        String target = Format.duration(question.targetSeconds());
        double share = review.trace().shareWithin(question.targetSeconds());
        List<Burst> timed = review.bursts().stream()
                .filter(burst -> !Double.isNaN(burst.worstWait()))
                .toList();
        List<Burst> broke = timed.stream()
                .filter(burst -> burst.worstWait() > question.targetSeconds())
                .sorted(Comparator.comparingDouble(Burst::worstWait).reversed())
                .toList();
        ReviewFact within = ReviewFact.unknown(
                "Started within " + target,
                "no waits on record",
                "The share of the jobs on record that waited no longer, taking it that the oldest went first.");
        ReviewFact bursts = ReviewFact.unknown(
                "Bursts over target", "no waits on record", "The bursts in which a job waited longer than the target.");
        String sentence = "";
        if (!Double.isNaN(share)) {
            // Rounded down, so that only a clean record reads as 100%.
            String percent = share == 1 ? "100%" : String.format("%.1f%%", Math.floor(1000 * share) / 10);
            String largest = review.burstsFound() > review.bursts().size() ? "largest burst" : "burst";
            String of = " of " + Format.counted(timed.size(), largest);
            within = within.withValue(percent, "of the jobs on record");
            bursts = bursts.withValue(Format.count(broke.size()), of.strip());
            sentence = (broke.isEmpty() ? "No burst" : broke.size() + of) + " broke the target of " + target + ". "
                    + (share == 1 && !broke.isEmpty()
                            ? "The late jobs were requeued, or came before the record begins."
                            : (share == 1 ? "" : "About ") + percent + " of jobs started within it.");
        }
        String worst = broke.stream()
                .limit(NAMED_BURSTS)
                .map(burst -> ReviewWording.burst(burst, review.zone()) + " with waits of "
                        + BurstMeasure.WORST_WAIT.text(burst))
                .collect(joining("; ", "Worst: ", "."));
        return new ReviewSummary(
                sentence,
                share < 1 || !broke.isEmpty(),
                broke.isEmpty() ? "" : worst,
                List.of(within, bursts, needed(sizing), growth(sizing)));
    }

    private static ReviewFact needed(@Nullable Sizing sizing) {
        ReviewFact fact = ReviewFact.unknown(
                (sizing == null ? "Workers" : sizing.unit()) + " needed",
                "the record cannot tell",
                "The fewest that keep every wait within the target. The range is for jobs that run faster or slower.");
        if (sizing == null) {
            return fact;
        }
        if (sizing.fewest().isEmpty()) {
            return fact.withValue(
                    "None will do", "today " + Format.count(sizing.today().workers()));
        }
        OptionalInt most = sizing.fewestAt(1 - sizing.spread());
        return fact.withValue(
                Format.count(sizing.best()),
                Format.count(sizing.fewestAt(1 + sizing.spread()).orElse(sizing.best()))
                        + (most.isPresent() ? " to " + Format.count(most.getAsInt()) : " or more")
                        + " at speeds within " + ReviewWording.percent(sizing.spread()) + "; today "
                        + Format.count(sizing.today().workers()));
    }

    private static ReviewFact growth(@Nullable Sizing sizing) {
        ReviewFact fact = ReviewFact.unknown(
                "Room to grow",
                "the record cannot tell",
                "The growth in the recorded arrivals at which today's workers begin to miss the target.");
        if (sizing == null) {
            return fact;
        }
        double most = sizing.mostGrowth();
        if (most >= 1) {
            String percent = ReviewWording.percent(Math.floor(100 * (most - 1)) / 100);
            return fact.withValue(
                    most < Sizing.MAX_GROWTH ? percent : "Over " + percent, "more jobs, before today's run out");
        }
        return fact.withValue(
                "None", "today's can take " + ReviewWording.percent(Math.floor(100 * most) / 100) + " of these jobs");
    }

    /** The two figures that the sentence leaves out; empty if they are unknown. */
    public String outlook() {
        return figures.stream()
                .skip(2)
                .filter(ReviewFact::isKnown)
                .map(fact -> fact.name() + ": " + fact.value() + " (" + fact.basis() + ").")
                .collect(joining(" "));
    }
}
