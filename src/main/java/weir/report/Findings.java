package weir.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.capacity.Headroom;
import weir.capacity.Question;
import weir.capacity.Review;
import weir.capacity.Sizing;

/**
 * A review with a question answered, as the screen and the page show it.
 *
 * @param sizing null without the evidence for a what-if, like {@code waits}
 * @param headroom null if nothing is on record
 */
public record Findings(
        Review review,
        Question question,
        Answer answer,
        List<String> warnings,
        List<Fact> facts,
        @Nullable Sizing sizing,
        @Nullable Figure waits,
        @Nullable Headroom headroom,
        List<String> assumptions) {

    public static Findings of(Review review, Question question) {
        Sizing sizing = Sizing.of(review, question);
        return new Findings(
                review,
                question,
                Answer.of(review, question, sizing),
                Caveats.warnings(review, question, sizing),
                Fact.of(review),
                sizing,
                sizing == null ? null : Figures.waits(sizing, question.targetSeconds()),
                review.trace().intervals().isEmpty() ? null : Headroom.of(review.trace(), question),
                Caveats.assumptions(review, question, sizing));
    }

    /** The same, marked as resting on a past that is still coming in. */
    public Findings provisional() {
        return new Findings(
                review, question, answer.provisional(), warnings, facts, sizing, waits, headroom, assumptions);
    }
}
