package weir.model;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/**
 * The verdict as the top of the window words it: a label, and a sentence that names the evidence.
 *
 * @param failing so many jobs fail or pause that the flow, however good it looks, is no comfort
 */
public record Headline(String label, String sentence, boolean failing) {
    /** The label while the queue has been read but not watched for long enough. */
    public static final String MEASURING = "MEASURING";

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final double WORTH_AN_AGE_SECONDS = 5;
    private static final double LONG_WAIT_SECONDS = 30;
    private static final long WORTH_NAMING_PAUSES = 5;
    private static final double WORTH_NAMING_FAILURES = 0.1;

    private static final double ALARMING_SHARE = 0.3;
    private static final double MIN_ALARMING = 10;

    private Headline(String label, String sentence) {
        this(label, sentence, false);
    }

    public static Headline of(Snapshot snapshot, ZoneId zone) {
        String label = snapshot.verdict().words().toUpperCase(Locale.ROOT);
        Reading reading = snapshot.reading();
        if (snapshot.problem() != null) {
            return new Headline(
                    label,
                    reading == null
                            ? snapshot.problem()
                            : snapshot.problem() + " The numbers shown are "
                                    + Format.duration(snapshot.secondsSince(
                                            reading.backlog() == null
                                                    ? reading.at()
                                                    : reading.backlog().size().asOf()))
                                    + " old.");
        }
        if (reading == null || reading.backlog() == null) {
            return new Headline("COUNTING", "Reading the queue for the first time.");
        }
        Backlog backlog = reading.backlog();
        if (snapshot.verdict() == Verdict.NO_DATA && reading.server().isFarBehind()) {
            return new Headline(
                    label,
                    "This is a " + reading.server().describe() + ", so the numbers are that old. " + backlog.describe()
                            + ".");
        }
        if (reading.unseenQueue() != null) {
            return new Headline("NO JOBS SEEN", reading.unseenQueue());
        }
        String flow = evidence(snapshot, reading, backlog, zone);
        String troubles = troubles(snapshot, reading, backlog);
        boolean reassuring = snapshot.verdict() == Verdict.DRAINING || snapshot.verdict() == Verdict.KEEPING_UP;
        if (isFailing(snapshot, reading) && (reassuring || snapshot.verdict() == Verdict.FALLING_BEHIND)) {
            return new Headline(
                    label + (reassuring ? ", BUT FAILING" : " AND FAILING"), (troubles + " " + flow).strip(), true);
        }
        String evidence = flow + slowJobs(snapshot, reading, backlog) + troubles;
        return new Headline(snapshot.verdict() == Verdict.NO_DATA ? MEASURING : label, evidence);
    }

    private static String evidence(Snapshot snapshot, Reading reading, Backlog backlog, ZoneId zone) {
        double age = snapshot.secondsSince(backlog.size().asOf());
        String waiting = (age < WORTH_AN_AGE_SECONDS ? "" : "As of " + Format.duration(age) + " ago: ")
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
        String about = rates.exact() ? "" : "about ";
        String flow = rates.describe();
        return waiting + " "
                + switch (snapshot.verdict()) {
                    case STALLED ->
                        "Nothing has finished for at least "
                                + Format.duration(snapshot.secondsSince(snapshot.verdictSince()))
                                + (reading.atWork() <= 0
                                        ? ", and no job is running."
                                        : ", with " + Format.count(reading.atWork()) + " running.");
                    case FALLING_BEHIND ->
                        rates.net() < 0
                                ? "Arriving " + about + Format.rate(-rates.net()) + " faster than they finish (" + flow
                                        + ")."
                                : (rates.net() == 0
                                                ? "The backlog is not shrinking ("
                                                : "The backlog has grown over the last minute (now ")
                                        + flow + ").";
                    case DRAINING ->
                        snapshot.drainSeconds() == null
                                ? Format.capital(flow) + "."
                                : "Finishing " + about
                                        + Format.rate(backlog.size().value() / snapshot.drainSeconds())
                                        + " faster than they arrive: clear "
                                        + clearTime(snapshot, snapshot.drainSeconds(), zone) + ".";
                    case KEEPING_UP ->
                        Format.capital(flow)
                                + (backlog.waits().oldest() > LONG_WAIT_SECONDS
                                        ? ": the backlog is holding steady."
                                        : ".");
                    default -> Format.capital(flow) + ".";
                };
    }

    /** A long pause that is not called a stall. */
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
        // A time of day says little for the next minute, and misleads for tomorrow.
        return seconds < 90 || seconds > 12 * 3600
                ? wait
                : wait + ", at "
                        + CLOCK.format(snapshot.at()
                                .plusSeconds(Math.round(seconds) + 30)
                                .atZone(zone));
    }

    /** What is wrong even where the flow looks well: a queue can drain quickly by failing. */
    private static String troubles(Snapshot snapshot, Reading reading, Backlog backlog) {
        StringBuilder text = new StringBuilder();
        Rates rates = reading.flow().rates();
        if (rates != null
                && rates.failures() * rates.seconds() >= 3
                && rates.failures() >= WORTH_NAMING_FAILURES * rates.completions()) {
            text.append(" ")
                    .append(Math.min(100, Math.round(100 * rates.failures() / rates.completions())))
                    .append("% of finishing jobs fail.");
        }
        long paused = newlyPaused(snapshot.timeline(), 30);
        if (paused >= WORTH_NAMING_PAUSES) {
            text.append(" ").append(Format.count(paused)).append(" jobs have paused as partial in the last 30s.");
        }
        OutboxBacklog unpublished = reading.unpublished();
        if (snapshot.verdict() != Verdict.HANDOFF_STUCK
                && unpublished != null
                && unpublished.ages().oldest() > LONG_WAIT_SECONDS) {
            text.append(" An outbox row is unpublished after ")
                    .append(Format.duration(unpublished.ages().oldest()))
                    .append(".");
        }
        if (backlog.expiredLeases() > 0) {
            text.append(" ")
                    .append(backlog.stuckBy().counted(backlog.expiredLeases()))
                    .append(".");
        }
        return text.toString();
    }

    private static boolean isFailing(Snapshot snapshot, Reading reading) {
        Rates rates = reading.flow().rates();
        if (rates == null) {
            return false;
        }
        double paused = Math.max(0, newlyPaused(snapshot.timeline(), rates.seconds()));
        double bad = rates.failures() * rates.seconds() + paused;
        return bad >= MIN_ALARMING && bad >= ALARMING_SHARE * (rates.completions() * rates.seconds() + paused);
    }

    private static long newlyPaused(Timeline timeline, double seconds) {
        if (timeline.isEmpty()) {
            return 0;
        }
        ChartSample last = timeline.getLast();
        ChartSample earlier = timeline.get(timeline.indexAt(last.millis() - Math.round(seconds * 1000)));
        // Rounding takes an unknown difference to zero.
        return Math.round((double) last.partial() - earlier.partial());
    }
}
