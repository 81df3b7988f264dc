package weir.report;

import static java.util.stream.Collectors.joining;

import java.text.NumberFormat;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.HeatMap;
import weir.capacity.Replay;
import weir.capacity.ReviewQuestion;
import weir.capacity.ServiceRate;
import weir.capacity.Sizing;
import weir.history.HistoryOrigin;
import weir.model.Format;

/** The phrases of a capacity review that the window and the HTML report share. */
public final class ReviewWording {
    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern("EEE d MMM, HH:mm", Locale.ENGLISH);
    private static final int NAMED_TENANTS = 3;

    private ReviewWording() {}

    public static String moment(long millis, ZoneId zone) {
        return MOMENT.format(Instant.ofEpochMilli(millis).atZone(zone));
    }

    /** Such as "on Mon 4 Jan, 09:00". */
    public static String whenMeasured(ServiceRate service, ZoneId zone) {
        return "on " + moment(service.measuredAt(), zone);
    }

    public static String day(DayOfWeek day) {
        return day.getDisplayName(TextStyle.SHORT, Locale.ENGLISH);
    }

    public static String percent(double share) {
        return String.format(share > 0 && share < 0.0995 ? "%.1f%%" : "%,.0f%%", 100 * share);
    }

    /** Such as "50% more jobs". */
    static String growth(ReviewQuestion question) {
        return NumberFormat.getNumberInstance().format(Math.abs(question.growthPercent()))
                + (question.growthPercent() > 0 ? "% more jobs" : "% fewer jobs");
    }

    /** One cell of the heat map. */
    public static String hour(HeatMap map, DayOfWeek day, int hour) {
        return String.format(Locale.ROOT, "%s %02d:00: ", day(day), hour)
                + (map.seconds(day, hour) == 0
                        ? "not on record"
                        : Format.rate(map.rate(day, hour)) + ", the mean of "
                                + Format.duration(map.seconds(day, hour)));
    }

    public static String heatKey(HeatMap map) {
        return "The strongest colour is a mean of " + Format.rate(map.peak())
                + (map.isComplete() ? "." : ". Dashed hours are not on record.");
    }

    /** How many bursts there are, and how many of them are listed. */
    public static String found(CapacityReview review, int listed) {
        return review.burstsFound() == 0
                ? "none found"
                : (listed < review.burstsFound() ? "the " + listed + " largest of " : "")
                        + Format.count(review.burstsFound()) + " found";
    }

    /**
     * How dark a cell of the heat map is, from 0 to 1. The square root keeps quiet hours distinct beside a tall peak.
     */
    public static double heat(HeatMap map, double rate) {
        return rate > 0 ? 0.06 + 0.94 * Math.sqrt(rate / map.peak()) : 0.03;
    }

    static String origin(HistoryOrigin origin) {
        return origin.name().toLowerCase(Locale.ROOT);
    }

    /** What is in doubt about a burst, if anything. */
    public static String remark(Burst burst) {
        return Stream.of(
                        burst.origin() == HistoryOrigin.WATCHED ? "" : origin(burst.origin()),
                        burst.startUnseen() ? "start unseen" : "",
                        burst.gapSeconds() > 0 ? Format.duration(burst.gapSeconds()) + " unseen" : "",
                        burst.isOfOldJobs() ? "mostly old jobs" : "",
                        burst.endUnseen() ? "end unseen" : "")
                .filter(part -> !part.isEmpty())
                .collect(joining(", "));
    }

    public static String tenant(@Nullable String name) {
        return name == null ? "(no tenant)" : Format.printable(name);
    }

    public static String tenants(Burst burst) {
        return burst.tenants().stream()
                .limit(NAMED_TENANTS)
                .map(share -> tenant(share.tenant()) + " " + percent(share.part()))
                .collect(joining(", "));
    }

    /** Two sentences that compare the replay of a burst with what really happened. */
    public static String outcome(Sizing sizing, int workers, Burst burst, Replay.Outcome outcome) {
        ReviewQuestion question = sizing.question();
        return "With " + sizing.words(workers) + (question.growthPercent() == 0 ? "" : " and " + growth(question))
                + ", " + replayed(outcome) + " " + recorded(sizing, burst)
                + (burst.isOfOldJobs() ? " Most of those jobs were requeued or fell due, and are not replayed." : "")
                + (burst.gapSeconds() > 0 ? " Part of it is not on record." : "");
    }

    private static String replayed(Replay.Outcome outcome) {
        if (Double.isInfinite(outcome.secondsToClear())) {
            return "the backlog never clears.";
        }
        return outcome.peakBacklog() < 1
                ? "no backlog forms."
                : "it clears in " + Format.duration(outcome.secondsToClear()) + " and the longest wait is "
                        + Format.duration(outcome.worstWait()) + ".";
    }

    private static String recorded(Sizing sizing, Burst burst) {
        if (Double.isNaN(burst.secondsToClear())) {
            return "Its real backlog is not on record.";
        }
        int workers = sizing.workersIn(burst);
        String count = sizing.countsWorkers() ? sizing.words(workers) : Format.count(workers);
        return (workers == 0 ? "It" : "With about " + count + ", it") + " really took "
                + (burst.isCutOff() ? "at least " : "") + Format.duration(burst.secondsToClear())
                + (Double.isNaN(burst.worstWait()) ? "" : ", with waits of up to " + Format.duration(burst.worstWait()))
                + ".";
    }

    /** Such as "Mon 4 Jan, 09:00 (10,000 jobs)". */
    public static String burst(Burst burst, ZoneId zone) {
        return moment(burst.from(), zone) + " (" + Format.counted(Math.round(burst.size()), "job") + ")";
    }
}
