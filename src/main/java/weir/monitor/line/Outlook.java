package weir.monitor.line;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import weir.model.Format;
import weir.model.JobState;

/**
 * Where a job stands in line, and when it should start and finish. Of several jobs, the place and the start are those
 * of the next to start, and the finish is that of the last. What is not known is null.
 *
 * @param at the poll that it is from, by the database's clock
 * @param queue the named queue whose line it is; null for a line of several
 * @param ahead the jobs that are due now and will be taken first
 * @param due when a scheduled job joins the line
 * @param startsIn in seconds from {@code at}, like {@code finishesIn}
 * @param whyNoTime why the start or the finish is not known, as the end of a sentence
 * @param jobs how many it is for, of which {@code unstarted} are not running
 */
public record Outlook(
        JobState state,
        Instant at,
        @Nullable String queue,
        @Nullable Long ahead,
        @Nullable Instant due,
        @Nullable Double startsIn,
        @Nullable Double finishesIn,
        @Nullable String whyNoTime,
        long jobs,
        long unstarted) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm");
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("EEEE d MMMM", Locale.ENGLISH);

    static Outlook of(JobState state, Instant at, @Nullable String queue, @Nullable Long ahead, @Nullable Instant due) {
        return new Outlook(state, at, queue, ahead, due, null, null, null, 1, 0);
    }

    Outlook timed(@Nullable Double start, @Nullable Double finish) {
        return new Outlook(state, at, queue, ahead, due, start, finish, whyNoTime, jobs, unstarted);
    }

    Outlook untimed(String why) {
        return new Outlook(state, at, queue, ahead, due, startsIn, finishesIn, why, jobs, unstarted);
    }

    Outlook endingAs(Outlook last, long all, long notRunning) {
        String why = whyNoTime == null ? last.whyNoTime : whyNoTime;
        if (why == null && all > 1 && last.finishesIn == null && last.due != null) {
            why = "some of the jobs are not due yet.";
        }
        return new Outlook(state, at, queue, ahead, due, startsIn, last.finishesIn, why, all, notRunning);
    }

    /** For a job whose row was read after the poll, and so may have started or ended since. Null if none of it holds. */
    public @Nullable Outlook forLater(JobState later) {
        if ((state == JobState.RUNNING) == (later == JobState.RUNNING)) {
            return this;
        }
        return later == JobState.RUNNING && startsIn != null && finishesIn != null
                ? of(later, at, null, null, null).timed(null, finishesIn - startsIn)
                : null;
    }

    /** Such as "1,240 ahead of it in ocr. It should start at about 09:14 and finish by 09:15." */
    public String sentence(ZoneId zone) {
        List<String> parts = new ArrayList<>();
        String it = jobs == 1 ? "it" : "the next";
        if (jobs > 1) {
            parts.add(
                    unstarted == 0
                            ? Format.count(jobs) + " jobs are running."
                            : Format.counted(unstarted, "job") + " still to start.");
        }
        String line = queue == null ? "" : " in " + Format.printable(queue);
        if (ahead != null) {
            parts.add(
                    ahead == 0
                            ? "None ahead of " + it + line + "."
                            : Format.count(ahead) + " ahead of " + it + line + ".");
        } else if (due != null) {
            parts.add(Format.capital(it) + " is not due until " + clock(due, zone) + ".");
        }
        String start = startsIn == null
                ? null
                : startsIn < 60 ? "start within a minute" : "start at about " + clock(after(startsIn + 30), zone);
        String finish = finishesIn == null ? null : "finish by " + finishTime(finishesIn, zone);
        if (start != null && finish != null) {
            parts.add("It should " + start + (jobs == 1 ? " and " : ", and all should ") + finish + ".");
        } else if (start != null || finish != null) {
            parts.add(
                    start != null
                            ? "It should " + start + "."
                            : (jobs == 1 ? "It" : "All") + " should " + finish + ".");
        }
        if (whyNoTime != null) {
            parts.add(noTime(start != null || state == JobState.RUNNING));
        }
        return String.join(" ", parts);
    }

    /** Such as "No time can be given: the queue is paused." */
    String noTime(boolean onlyFinish) {
        return (onlyFinish ? "No finish time" : "No time") + " can be given: " + whyNoTime;
    }

    /** Rounded up to the minute. */
    String finishTime(double seconds, ZoneId zone) {
        return clock(after(seconds + 60), zone);
    }

    private Instant after(double seconds) {
        return at.plusMillis(Math.round(1000 * seconds));
    }

    private String clock(Instant moment, ZoneId zone) {
        ZonedDateTime time = moment.atZone(zone);
        LocalDate today = at.atZone(zone).toLocalDate();
        long days = ChronoUnit.DAYS.between(today, time.toLocalDate());
        if (days <= 1) {
            return TIME.format(time) + (days == 1 ? " tomorrow" : "");
        }
        return TIME.format(time) + " on " + DAY.format(time)
                + (time.getYear() == today.getYear() ? "" : " " + time.getYear());
    }
}
