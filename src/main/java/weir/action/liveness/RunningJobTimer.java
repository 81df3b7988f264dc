package weir.action.liveness;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ServerAccess;
import weir.action.rules.PreviewedJob;
import weir.mapping.resolve.MappedQueue;
import weir.model.Format;
import weir.model.UsageException;

/**
 * Times the running jobs of one preview whose rows do not show when they were claimed. A claim writes the row, so a
 * version that an earlier preview saw a whole timeout ago was claimed at least that long ago.
 */
public final class RunningJobTimer {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss");

    private final FirstSeenStore store;
    private final @Nullable Duration timeout;
    private final Map<String, Instant> seenNow = new LinkedHashMap<>();
    private final NavigableSet<Instant> waitingSince = new TreeSet<>();
    private @Nullable Map<String, Instant> earlier;
    private @Nullable String storeFailure;
    private Instant now = Instant.EPOCH;
    private int waiting;
    private boolean overflowed;

    public RunningJobTimer(FirstSeenStore store, MappedQueue queue) {
        this.store = store;
        this.timeout = queue.liveness().longestUnwritten();
    }

    /** Whether the job needs timing and can be timed. A foreign table's rows have no version, and cannot. */
    private boolean concerns(PreviewedJob job) {
        return timeout != null && job.runsUntimed() && job.row().version() != 0;
    }

    /**
     * Notes the job, and returns it as timed out if it has stood unchanged for the whole timeout.
     *
     * @param server read after the job and in its transaction, so that the claim came before that clock's reading
     */
    public PreviewedJob observe(PreviewedJob job, ServerAccess server) {
        if (timeout == null || !concerns(job)) {
            return job;
        }
        now = server.now();
        String name = FirstSeenStore.name(server.queue(), job.row());
        // A time in the future is kept. Replacing it with that of a clock that has stepped back would end the wait
        // early once the clock is corrected.
        Instant first = earlier().getOrDefault(name, now);
        boolean fits = seenNow.size() < FirstSeenStore.MAX_ENTRIES;
        if (fits) {
            seenNow.put(name, first);
        }
        if (!job.startUnknown()) {
            return job;
        }
        if (!now.isBefore(first.plus(timeout))) {
            return job.timedOut();
        }
        if (fits) {
            waiting++;
            waitingSince.add(first);
        }
        overflowed |= !fits;
        return job;
    }

    /** Stores what was seen for the next preview. */
    public void save() {
        if (!seenNow.isEmpty() && storeFailure == null) {
            try {
                store.keep(seenNow);
            } catch (UsageException unwritable) {
                storeFailure = unwritable.getMessage();
            }
        }
    }

    /** What to do about the jobs whose start is still unknown. */
    public String advice(ZoneId zone) {
        if (storeFailure != null) {
            return "Weir cannot note when it saw a job running, so the wait cannot be timed. " + storeFailure
                    + " That file holds only such notes, and may be deleted.";
        }
        String beyond = "Weir times " + Format.counted(FirstSeenStore.MAX_ENTRIES, "running job")
                + " at once, and these are more.";
        if (timeout == null || waiting == 0) {
            return overflowed
                    ? beyond
                    : "Weir can time a running job itself only if \"stuck\" has a column in \"since\" and a length in"
                            + " \"after\", and the state is a column of the job's own row. Otherwise count \"stuck\" from"
                            + " \"started_at\" or, if every claim sets its time, add \"set_at_claim\": true.";
        }
        Instant first = waitingSince.getFirst();
        Instant last = waitingSince.getLast();
        String seen = time(first, zone);
        String due = due(last.plus(timeout), zone);
        String jobs = Format.counted(waiting, "skipped job");
        String advice;
        if (waiting == 1) {
            advice = "Weir first saw the skipped job running at " + seen + ". If it is unchanged at " + due
                    + ", preview again and it can be requeued or cancelled.";
        } else if (seen.equals(time(last, zone))) {
            advice = "Weir first saw " + jobs + " running at " + seen + ". Preview again at " + due
                    + ", and those that are unchanged can be requeued or cancelled.";
        } else {
            advice = "Weir first saw " + jobs + " running between " + seen + " and " + time(last, zone)
                    + ". Those that stay unchanged can be requeued or cancelled: preview again at "
                    + due(first.plus(timeout), zone) + " for the first, or at " + due + " for all.";
        }
        return overflowed ? advice + " " + beyond : advice;
    }

    private Map<String, Instant> earlier() {
        if (earlier == null) {
            try {
                earlier = store.read();
            } catch (UsageException unreadable) {
                storeFailure = unreadable.getMessage();
                earlier = Map.of();
            }
        }
        return earlier;
    }

    /** Rounded up, and with the time left, since the reader's clock need not agree with the database's. */
    private String due(Instant at, ZoneId zone) {
        return time(at.truncatedTo(ChronoUnit.SECONDS).plusSeconds(1), zone) + " (in "
                + Format.duration(Math.ceil(Duration.between(now, at).toMillis() / 1e3)) + ")";
    }

    private String time(Instant at, ZoneId zone) {
        LocalDate day = LocalDate.ofInstant(at, zone);
        return TIME.format(at.atZone(zone)) + (day.equals(LocalDate.ofInstant(now, zone)) ? "" : " on " + day);
    }
}
