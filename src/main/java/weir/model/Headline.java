package weir.model;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * The verdict in words: a label such as "DRAINING", and a sentence that gives the evidence.
 *
 * @param failing so many jobs fail or pause that the headline must warn, even if the queue is keeping up
 */
public record Headline(String label, String sentence, boolean failing) {
    /** The label while the queue has been read but not watched for long enough. */
    public static final String MEASURING = "MEASURING";

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final double MIN_AGE_SHOWN_SECONDS = 5;
    private static final double LONG_WAIT_SECONDS = 30;
    private static final long MIN_PAUSES_SHOWN = 5;
    private static final double MIN_FAILURE_SHARE_SHOWN = 0.1;

    private static final double MIN_FAILING_SHARE = 0.3;
    private static final double MIN_FAILING_JOBS = 10;

    private Headline(String label, String sentence) {
        this(label, sentence, false);
    }

    public static Headline of(Snapshot snapshot, ZoneId zone) {
        Verdict verdict = snapshot.verdict();
        String label = verdict.words().toUpperCase(Locale.ROOT);
        Reading reading = snapshot.reading();
        if (snapshot.problem() != null) {
            return new Headline(label, snapshot.problem() + (reading == null ? "" : staleNote(snapshot, reading)));
        }
        if (reading == null || reading.backlog() == null) {
            return new Headline("COUNTING", "Reading the queue for the first time.");
        }
        Backlog backlog = reading.backlog();
        if (verdict == Verdict.NO_DATA && reading.server().isFarBehind()) {
            String lag = "This is a " + reading.server().describe() + ", so the numbers are that old. ";
            return new Headline(label, lag + backlog.describe() + ".");
        }
        if (reading.unseenQueue() != null) {
            return new Headline("NO JOBS SEEN", reading.unseenQueue());
        }
        if (verdict == Verdict.NO_DATA && !reading.doubts().isEmpty()) {
            return new Headline(
                    "UNSURE",
                    "An open question could change the counts. By the present reading, " + backlog.describe() + ".");
        }
        String evidence = evidence(snapshot, reading, backlog, zone);
        String warnings = warnings(snapshot, reading, backlog);
        boolean reassuring = verdict == Verdict.DRAINING || verdict == Verdict.KEEPING_UP;
        if (isFailing(snapshot, reading) && (reassuring || verdict == Verdict.FALLING_BEHIND)) {
            String failing = reassuring ? ", BUT FAILING" : " AND FAILING";
            return new Headline(label + failing, (warnings + " " + evidence).strip(), true);
        }
        return new Headline(
                verdict == Verdict.NO_DATA ? MEASURING : label,
                evidence + slowJobs(snapshot, reading, backlog) + warnings);
    }

    private static String staleNote(Snapshot snapshot, Reading reading) {
        Instant counted = reading.backlog() == null
                ? reading.at()
                : reading.backlog().size().asOf();
        return " The numbers shown are " + Format.duration(snapshot.secondsSince(counted)) + " old.";
    }

    private static String evidence(Snapshot snapshot, Reading reading, Backlog backlog, ZoneId zone) {
        double age = snapshot.secondsSince(backlog.size().asOf());
        String waiting = (age < MIN_AGE_SHOWN_SECONDS ? "" : "As of " + Format.duration(age) + " ago: ")
                + backlog.describe() + ".";
        OutboxBacklog unpublished = reading.unpublished();
        if (snapshot.verdict() == Verdict.HANDOFF_STUCK && unpublished != null) {
            return Format.counted(unpublished.size().value(), "outbox row") + " unpublished, the oldest for "
                    + Format.duration(unpublished.ages().oldest()) + ": check the dispatcher. " + waiting;
        }
        Rates rates = reading.flow().rates();
        if (snapshot.verdict() == Verdict.IDLE) {
            return rates != null && rates.exact()
                    ? "Nothing is waiting, running or arriving."
                    : "Nothing is waiting or running, and no job has been seen to arrive.";
        }
        if (rates == null) {
            return waiting + " Rates take a few seconds of watching.";
        }
        return waiting + " " + flow(snapshot, reading, backlog, rates, zone) + ".";
    }

    /** How jobs are arriving and finishing, with no full stop. */
    private static String flow(Snapshot snapshot, Reading reading, Backlog backlog, Rates rates, ZoneId zone) {
        Verdict verdict = snapshot.verdict();
        String about = rates.exact() ? "" : "about ";
        String flow = rates.describe();
        if (verdict == Verdict.STALLED) {
            long running = reading.atWork();
            return "Nothing has finished for at least "
                    + Format.duration(snapshot.secondsSince(snapshot.verdictSince()))
                    + (running <= 0 ? ", and no job is running" : ", with " + Format.count(running) + " running");
        }
        if (verdict == Verdict.FALLING_BEHIND && rates.net() < 0) {
            return "Arriving " + about + Format.rate(-rates.net()) + " faster than they finish (" + flow + ")";
        }
        if (verdict == Verdict.FALLING_BEHIND) {
            return rates.net() == 0
                    ? "The backlog is not shrinking (" + flow + ")"
                    : "The backlog has grown over the last minute (now " + flow + ")";
        }
        if (verdict == Verdict.DRAINING && snapshot.drainSeconds() != null) {
            return "Finishing " + about + Format.rate(backlog.size().value() / snapshot.drainSeconds())
                    + " faster than they arrive: clear " + clearTime(snapshot, snapshot.drainSeconds(), zone);
        }
        boolean steady = verdict == Verdict.KEEPING_UP && backlog.waits().oldest() > LONG_WAIT_SECONDS;
        return Format.capital(flow) + (steady ? ": the backlog is holding steady" : "");
    }

    /** A sentence for when jobs are running and none has finished lately, but the verdict is not STALLED. */
    private static String slowJobs(Snapshot snapshot, Reading reading, Backlog backlog) {
        Rates rates = reading.flow().rates();
        boolean pausing =
                rates != null && rates.completions() == 0 && backlog.size().value() > 0 && reading.atWork() > 0;
        return pausing
                        && snapshot.verdict() != Verdict.STALLED
                        && snapshot.verdict() != Verdict.KEEPING_UP
                        && snapshot.drainSeconds() == null
                ? " Nothing has finished lately, but the " + Format.count(reading.atWork())
                        + " running may just be slow."
                : "";
    }

    private static String clearTime(Snapshot snapshot, double seconds, ZoneId zone) {
        String wait = "in about " + Format.duration(seconds < 600 ? seconds : Math.round(seconds / 60) * 60.0);
        // The time of day is left out if it is very near, or so far off that it could be read as today's.
        Instant clear = snapshot.at().plusSeconds(Math.round(seconds) + 30);
        return seconds < 90 || seconds > 12 * 3600 ? wait : wait + ", at " + CLOCK.format(clear.atZone(zone));
    }

    /** Sentences on what is wrong even if the rates look healthy: a queue can drain quickly by failing. */
    private static String warnings(Snapshot snapshot, Reading reading, Backlog backlog) {
        String text = "";
        Rates rates = reading.flow().rates();
        if (rates != null
                && rates.failures() * rates.seconds() >= 3
                && rates.failures() >= MIN_FAILURE_SHARE_SHOWN * rates.completions()) {
            long percent = Math.min(100, Math.round(100 * rates.failures() / rates.completions()));
            text += " " + percent + "% of finishing jobs fail.";
        }
        long paused = newlyPaused(snapshot.timeline(), 30);
        if (paused >= MIN_PAUSES_SHOWN) {
            text += " " + Format.count(paused) + " jobs have paused as partial in the last 30s.";
        }
        double outboxAge =
                reading.unpublished() == null ? 0 : reading.unpublished().ages().oldest();
        if (snapshot.verdict() != Verdict.HANDOFF_STUCK && outboxAge > LONG_WAIT_SECONDS) {
            text += " An outbox row is unpublished after " + Format.duration(outboxAge) + ".";
        }
        if (backlog.expiredLeases() > 0) {
            text += " " + backlog.stuckBy().counted(backlog.expiredLeases()) + ".";
        }
        return text;
    }

    private static boolean isFailing(Snapshot snapshot, Reading reading) {
        Rates rates = reading.flow().rates();
        if (rates == null) {
            return false;
        }
        double paused = Math.max(0, newlyPaused(snapshot.timeline(), rates.seconds()));
        double failedOrPaused = rates.failures() * rates.seconds() + paused;
        return failedOrPaused >= MIN_FAILING_JOBS
                && failedOrPaused >= MIN_FAILING_SHARE * (rates.completions() * rates.seconds() + paused);
    }

    private static long newlyPaused(Timeline timeline, double seconds) {
        if (timeline.isEmpty()) {
            return 0;
        }
        ChartSample last = timeline.getLast();
        ChartSample earlier = timeline.get(timeline.indexAt(last.millis() - Math.round(seconds * 1000)));
        // If either count is unknown, the difference is NaN, which rounds to zero.
        return Math.round((double) last.partial() - earlier.partial());
    }
}
