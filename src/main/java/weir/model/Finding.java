package weir.model;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Something that is wrong, or not as it seems, in one place. Its texts are printable and hold no secret.
 *
 * @param place the named queue, kind, tenant or worker where it holds; empty for the whole table
 * @param since when its evidence began, which stays the same for as long as it is shown
 * @param evidence whole sentences, with numbers that follow each reading
 * @param hit a sentence on whose jobs these are; empty where the table does not say
 */
public record Finding(
        What what,
        Severity severity,
        Map<Dimension, String> place,
        Instant since,
        String evidence,
        String hit,
        String advice) {
    /** The wait that counts as late unless another is chosen. */
    public static final Duration USUAL_TARGET = Duration.ofMinutes(5);

    public static final Comparator<Finding> WORST_FIRST = Comparator.comparing(
                    Finding::severity, Comparator.reverseOrder())
            .thenComparing(Finding::what)
            .thenComparing(Finding::since)
            .thenComparing(Finding::where);

    /** Of two findings with one severity, the one that is declared first leads. */
    public enum What implements Worded {
        STALLED(Verdict.STALLED),
        HANDOFF_STUCK(Verdict.HANDOFF_STUCK),
        FAILING(Verdict.FAILING),
        UNSERVED(Verdict.UNSERVED),
        BLOCKED(Verdict.BLOCKED),
        SLOWER(null),
        FALLING_BEHIND(Verdict.FALLING_BEHIND),
        LATE(Verdict.LATE),
        STARVED(null),
        DEAD_WORKER(null),
        SLOW_WORKER(null),
        PAUSED(Verdict.PAUSED),
        UNSURE(null);

        private final @Nullable Verdict verdict;

        What(@Nullable Verdict verdict) {
            this.verdict = verdict;
        }

        /** The verdict of a queue whose worst finding this is; null if that still says how work flows. */
        public @Nullable Verdict verdict() {
            return verdict;
        }

        public String words() {
            return word().replace('_', ' ');
        }

        public String label() {
            return words().toUpperCase(Locale.ROOT);
        }
    }

    /** The same from one snapshot to the next, and unique in each. */
    public String key() {
        return what.word() + " " + where();
    }

    /** Such as "queue webhooks" or "queue ocr, kind ocr.print"; empty for the whole table. */
    public String where() {
        return Arrays.stream(Dimension.values())
                .filter(place::containsKey)
                .map(dimension -> dimension.word() + " " + Format.printable(place.getOrDefault(dimension, "")))
                .collect(Collectors.joining(", "));
    }

    /** The place, the evidence and who is hit. */
    public String sentence() {
        return (place.isEmpty() ? Format.capital(evidence) : Format.capital(where()) + ": " + evidence)
                + (hit.isEmpty() ? "" : " " + hit);
    }
}
