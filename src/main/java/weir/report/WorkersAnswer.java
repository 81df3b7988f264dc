package weir.report;

import java.util.Comparator;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.Fleet;
import weir.capacity.ReviewQuestion;
import weir.capacity.Sizing;
import weir.capacity.Trace;
import weir.capacity.TraceStep;
import weir.model.Format;

/**
 * The headline of a capacity review: how many workers the queue needs, or why that cannot be said.
 *
 * @param burst the one that decides the number, or else the largest; null if there is none
 */
public record WorkersAnswer(
        Tone tone, String sentence, String reason, @Nullable Burst burst) {
    public enum Tone {
        UNKNOWN,
        PROVISIONAL,
        ENOUGH,
        SHORT,
        OUT_OF_REACH
    }

    private static final double UNEXPLAINED_RATIO = 1.15;
    private static final double UNEXPLAINED_SECONDS = 20;
    private static final String ADVICE_TO_WATCH =
            " Weir must watch a backlog being worked off, with its window open or \"weir record\" running.";

    static WorkersAnswer of(CapacityReview review, ReviewQuestion question, @Nullable Sizing sizing) {
        if (sizing == null) {
            return unknown(review);
        }
        long worstAt = sizing.worst(sizing.best()).millis();
        Burst deciding = review.burstAt(worstAt);
        Burst shown = deciding == null ? largest(review) : deciding;
        String target = Format.duration(question.targetSeconds())
                + (question.growthPercent() == 0 ? "" : " with " + ReviewWording.growth(question));
        double waiting = review.closingWait();
        if (waiting > UNEXPLAINED_RATIO * sizing.explainedWait() + UNEXPLAINED_SECONDS) {
            return new WorkersAnswer(
                    Tone.UNKNOWN,
                    "A job has now waited " + Format.duration(waiting)
                            + ", which the number of workers does not explain.",
                    "At their measured rate the longest wait would be " + Format.duration(sizing.explainedWait())
                            + ". A new shared limit, an outage or priorities may be the cause, so the record gives no number.",
                    review.bursts().isEmpty() ? null : review.bursts().getFirst());
        }
        if (sizing.fewest().isEmpty()) {
            return new WorkersAnswer(
                    Tone.OUT_OF_REACH,
                    "No number of workers keeps the wait under " + target + ".",
                    obstacle(sizing, question),
                    shown);
        }
        int needed = sizing.fewest().getAsInt();
        int today = sizing.today().workers();
        String sentence = "It takes " + sizing.words(needed) + " to keep every wait under " + target + ": "
                + comparison(sizing, needed, today);
        String counted = question.workersToday() == null && review.service() != null
                ? ", as counted " + ReviewWording.whenMeasured(review.service(), review.zone())
                : "";
        String reason = "With today's " + Format.count(today) + counted + ", " + longestWait(sizing, today)
                + " The hardest moment is "
                + (deciding == null
                        ? ReviewWording.moment(worstAt, review.zone())
                        : "the burst of " + ReviewWording.burst(deciding, review.zone()))
                + ".";
        return new WorkersAnswer(needed > today ? Tone.SHORT : Tone.ENOUGH, sentence, reason, shown);
    }

    private static String comparison(Sizing sizing, int needed, int today) {
        if (needed == today) {
            return "the same as today.";
        }
        if (!sizing.countsWorkers()) {
            return ReviewWording.percent((double) needed / today) + " of today's workers.";
        }
        return Format.count(Math.abs(needed - today)) + (needed > today ? " more" : " fewer") + " than today.";
    }

    private static String longestWait(Sizing sizing, int workers) {
        double wait = sizing.worst(workers).seconds();
        return Double.isInfinite(wait)
                ? "the backlog would grow without end."
                : "the longest wait would be " + Format.duration(wait) + ".";
    }

    private static String obstacle(Sizing sizing, ReviewQuestion question) {
        Fleet today = sizing.today();
        if (today.polling() != null && today.polling().seconds() > question.targetSeconds()) {
            return "A job can wait " + Format.duration(today.polling().seconds())
                    + " for the next poll alone. Poll more often.";
        }
        if (today.limit() == null) {
            return "Not even a million workers would.";
        }
        return (question.limit() == null ? "The measured plateau" : "The limit") + " of " + Format.rate(today.limit())
                + " holds them back: with " + sizing.words(sizing.best()) + " or more, "
                + longestWait(sizing, sizing.best())
                + " Raise that limit, or allow a longer wait.";
    }

    private static WorkersAnswer unknown(CapacityReview review) {
        Trace trace = review.trace();
        String span = Format.duration(trace.seconds());
        String sentence = "There is too little evidence to name a number of workers.";
        String reason;
        if (trace.isEmpty()) {
            reason =
                    "Nothing is on record for this period. Weir records while its window is open or \"weir record\" runs.";
        } else if (review.service() != null) {
            sentence = "An answer needs the number of workers that ran "
                    + ReviewWording.whenMeasured(review.service(), review.zone()) + ".";
            reason = "Together they finished " + Format.rate(review.service().rate())
                    + ", but the record does not show how many they were.";
        } else if (trace.seconds(step -> Double.isNaN(step.completed())) > trace.seconds() / 2) {
            reason = "The table keeps no finish times, so its past shows arrivals only." + ADVICE_TO_WATCH;
        } else if (trace.seconds(step -> Double.isNaN(step.backlog())) > trace.seconds() / 2) {
            reason = "The table keeps no start times, so its past shows no backlog." + ADVICE_TO_WATCH;
        } else if (trace.total(TraceStep::completed) == 0) {
            reason = "No job finished in the " + span + " on record, so nothing shows how fast the workers are.";
        } else {
            double longest = trace.peak(TraceStep::oldestWait);
            reason = "Only a backlog shows how fast workers can go, and in the " + span + " on record none lasted"
                    + " half a minute while jobs were finishing."
                    + (Double.isNaN(longest) ? "" : " The longest wait was " + Format.duration(longest) + ".");
        }
        return new WorkersAnswer(Tone.UNKNOWN, sentence, reason, largest(review));
    }

    private static @Nullable Burst largest(CapacityReview review) {
        return review.bursts().stream()
                .max(Comparator.comparingDouble(Burst::size))
                .orElse(null);
    }

    /** The caveat goes into the sentence itself, so that the answer is never shown or saved without it. */
    WorkersAnswer provisional(String why) {
        return new WorkersAnswer(Tone.PROVISIONAL, fromPart(sentence), why + " " + reason, burst);
    }

    static String fromPart(String sentence) {
        return after("From part of the period: ", sentence);
    }

    /** The table cannot show whether named queues share their workers, so an answer for them together is never green. */
    WorkersAnswer ifShared(int queues) {
        return new WorkersAnswer(
                tone == Tone.ENOUGH ? Tone.UNKNOWN : tone,
                after("Only if all " + Format.count(queues) + " named queues share their workers: ", sentence),
                reason,
                burst);
    }

    /** Nor is one for a period in which jobs were late. */
    WorkersAnswer afterMiss() {
        return tone != Tone.ENOUGH
                ? this
                : new WorkersAnswer(
                        Tone.SHORT,
                        sentence,
                        reason + " The real waits were longer, as when fewer workers ran or they were held up.",
                        burst);
    }

    private static String after(String opening, String sentence) {
        return opening + Character.toLowerCase(sentence.charAt(0)) + sentence.substring(1);
    }

    /** For a style class. */
    public String toneWord() {
        return tone.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
