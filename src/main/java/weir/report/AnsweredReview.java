package weir.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.capacity.CapacityReview;
import weir.capacity.Headroom;
import weir.capacity.ReviewQuestion;
import weir.capacity.Sizing;

/**
 * Everything that the Capacity screen and the HTML report show: a review, and the answer to one question about it.
 *
 * @param sizing null without the evidence for a what-if, like {@code waits}
 * @param headroom null if nothing is on record
 */
public record AnsweredReview(
        CapacityReview review,
        ReviewQuestion question,
        WorkersAnswer answer,
        List<String> warnings,
        List<ReviewFact> facts,
        @Nullable Sizing sizing,
        @Nullable ChartData waits,
        @Nullable Headroom headroom,
        List<String> assumptions) {

    public static AnsweredReview of(CapacityReview review, ReviewQuestion question) {
        Sizing sizing = Sizing.of(review, question);
        return new AnsweredReview(
                review,
                question,
                WorkersAnswer.of(review, question, sizing),
                ReviewCaveats.warnings(review, question, sizing),
                ReviewFact.of(review),
                sizing,
                sizing == null ? null : ReviewCharts.waits(sizing, question.targetSeconds()),
                review.trace().isEmpty() ? null : Headroom.of(review.trace(), question),
                ReviewCaveats.assumptions(review, question, sizing));
    }

    /** A copy whose answer says that the past is still being reconstructed. */
    public AnsweredReview provisional() {
        return new AnsweredReview(
                review, question, answer.provisional(), warnings, facts, sizing, waits, headroom, assumptions);
    }
}
