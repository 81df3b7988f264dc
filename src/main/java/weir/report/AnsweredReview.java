package weir.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.capacity.CapacityReview;
import weir.capacity.Headroom;
import weir.capacity.ReviewQuestion;
import weir.capacity.Sizing;
import weir.model.Format;

/**
 * Everything that the Capacity screen and the HTML report show: a review, and the answer to one question about it.
 *
 * @param queues the answer for each named queue, where the review is of several
 * @param sizing null without the evidence for a what-if, like {@code waits}
 * @param headroom null if nothing is on record
 */
public record AnsweredReview(
        CapacityReview review,
        ReviewQuestion question,
        ReviewSummary summary,
        WorkersAnswer answer,
        List<QueueAnswer> queues,
        List<String> warnings,
        List<ReviewFact> facts,
        @Nullable Sizing sizing,
        @Nullable ChartData waits,
        @Nullable Headroom headroom,
        List<String> assumptions) {

    /** The answer for one named queue, if it has workers of its own. */
    public record QueueAnswer(String name, ReviewSummary summary, WorkersAnswer answer, List<String> warnings) {
        /** Says why, if there is no number. */
        public String verdict() {
            return answer.sentence() + (answer.tone() == WorkersAnswer.Tone.UNKNOWN ? " " + answer.reason() : "");
        }

        public String line() {
            return (name + ": " + summary.sentence()).strip() + " " + (verdict() + " " + summary.outlook()).strip();
        }
    }

    public static AnsweredReview of(CapacityReview review, ReviewQuestion question) {
        return of(review, Map.of(), question);
    }

    /** With the reviews of its named queues, by name. */
    public static AnsweredReview of(
            CapacityReview review, Map<String, CapacityReview> byQueue, ReviewQuestion question) {
        Sizing sizing = Sizing.of(review, question);
        QueueAnswer whole = answer("", review, question, sizing);
        ReviewQuestion each = question.ofOneQueue();
        List<QueueAnswer> queues = new ArrayList<>();
        byQueue.forEach((name, one) -> queues.add(answer(Format.printable(name), one, each, Sizing.of(one, each))));
        List<String> warnings = new ArrayList<>(whole.warnings());
        int pooled = review.namedQueues().size();
        if (pooled > Math.max(1, queues.size())) {
            warnings.addFirst("Named queues with no answer of their own here: " + Format.count(pooled - queues.size())
                    + ". Each has one when it is reviewed alone.");
        }
        return new AnsweredReview(
                review,
                question,
                whole.summary(),
                whole.answer(),
                queues,
                warnings,
                ReviewFact.of(review),
                sizing,
                sizing == null ? null : ReviewCharts.waits(sizing, question.targetSeconds()),
                review.trace().isEmpty() ? null : Headroom.of(review.trace(), question),
                ReviewCaveats.assumptions(review, question, sizing));
    }

    private static QueueAnswer answer(
            String name, CapacityReview review, ReviewQuestion question, @Nullable Sizing sizing) {
        WorkersAnswer answer = WorkersAnswer.of(review, question, sizing);
        boolean pooled = review.namedQueues().size() > 1;
        boolean known = answer.tone() != WorkersAnswer.Tone.UNKNOWN;
        ReviewSummary summary = ReviewSummary.of(review, question, known && !pooled ? sizing : null);
        if (pooled) {
            summary = new ReviewSummary(
                    summary.sentence(),
                    summary.missed(),
                    summary.worst(),
                    summary.figures().subList(0, 2));
            answer = known ? answer.ifShared(review.namedQueues().size()) : answer;
        }
        return new QueueAnswer(
                name,
                summary,
                summary.missed() ? answer.afterMiss() : answer,
                ReviewCaveats.warnings(review, question, sizing));
    }

    /** A copy that says that it rests on part of the period, and why. */
    public AnsweredReview provisional(String why) {
        ReviewSummary marked = new ReviewSummary(
                summary.sentence().isEmpty() ? "" : WorkersAnswer.fromPart(summary.sentence()),
                summary.missed(),
                summary.worst(),
                summary.figures());
        return new AnsweredReview(
                review,
                question,
                marked,
                answer.provisional(why),
                queues,
                warnings,
                facts,
                sizing,
                waits,
                headroom,
                assumptions);
    }
}
