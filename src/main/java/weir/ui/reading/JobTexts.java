package weir.ui.reading;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.model.Format;
import weir.model.JobState;

/** Formats a job's values, the same way on every screen. */
public final class JobTexts {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

    private JobTexts() {}

    public static String time(@Nullable Instant moment, ZoneId zone) {
        return moment == null ? "" : TIME.format(moment.atZone(zone));
    }

    public static String ago(@Nullable Instant moment, Instant now) {
        if (moment == null) {
            return "";
        }
        double seconds = (double) (now.getEpochSecond() - moment.getEpochSecond());
        return seconds < 0 ? "in " + Format.duration(-seconds) : Format.duration(seconds) + " ago";
    }

    /** A stuck job's state in one word. The list's deadline column and the document say how it is known. */
    public static String state(JobRow job) {
        return job.leaseExpired() ? "Stuck" : job.stateText();
    }

    public static String attempt(JobRow job) {
        if (Objects.equals(job.attempt(), 0)) {
            return job.startedAt() == null && (job.state() == JobState.QUEUED || job.state() == JobState.SCHEDULED)
                    ? "none yet"
                    : "";
        }
        return Objects.toString(job.attempt(), "") + (job.maxAttempts() == null ? "" : " of " + job.maxAttempts());
    }

    /** Such as "4m 12s left". Only a running job holds a lease. */
    public static String lease(JobRow job) {
        if (job.leaseExpires() == null || job.state() != JobState.RUNNING) {
            return "";
        }
        double since = job.secondsSince(job.leaseExpires());
        return job.leaseExpired() ? Format.duration(since) + " over" : Format.duration(-since) + " left";
    }

    /** The title, with the page where the job is one. */
    public static String name(JobRow job) {
        return job.title() + (job.page() == null ? "" : ", page " + job.page());
    }
}
