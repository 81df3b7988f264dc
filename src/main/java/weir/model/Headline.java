package weir.model;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import weir.model.Finding.What;

/**
 * The verdict in words: a label such as "DRAINING", and a sentence that gives the evidence.
 *
 * @param failing one of the findings is Failing
 */
public record Headline(String label, String sentence, boolean failing) {
    /** The label while the queue has been read but not watched for long enough. */
    public static final String MEASURING = "MEASURING";

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
    private static final double MIN_AGE_SHOWN_SECONDS = 5;
    private static final double LONG_WAIT_SECONDS = 30;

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
        if (reading.unseenQueue() != null) {
            return new Headline("NO JOBS SEEN", reading.unseenQueue());
        }
        String warnings = warnings(snapshot, reading, backlog);
        if (snapshot.findings().isEmpty()) {
            return new Headline(
                    verdict == Verdict.NO_DATA ? MEASURING : label,
                    evidence(snapshot, reading, backlog, zone) + slowJobs(snapshot, reading, backlog) + warnings);
        }
        Finding worst = snapshot.findings().getFirst();
        return new Headline(
                worst.what().label(),
                worst.sentence() + context(snapshot, reading, backlog, zone) + warnings,
                has(snapshot, What.FAILING));
    }

    private static boolean has(Snapshot snapshot, What what) {
        return snapshot.findings().stream().anyMatch(finding -> finding.what() == what);
    }

    /** What the worst finding leaves unsaid of the whole. */
    private static String context(Snapshot snapshot, Reading reading, Backlog backlog, ZoneId zone) {
        Rates rates = reading.flow().rates();
        Double drainSeconds = snapshot.drainSeconds();
        return switch (snapshot.findings().getFirst().what()) {
            case UNSURE, HANDOFF_STUCK, DEAD_WORKER, SLOW_WORKER -> " " + backlog.describe() + ".";
            case LATE ->
                rates == null
                        ? ""
                        : " "
                                + (drainSeconds == null
                                        ? "In all, " + rates.describe()
                                        : flow(snapshot, backlog, rates, zone))
                                + "." + slowJobs(snapshot, reading, backlog);
            default -> "";
        };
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
        Rates rates = reading.flow().rates();
        if (snapshot.verdict() == Verdict.IDLE) {
            return rates != null && rates.exact()
                    ? "Nothing is waiting, running or arriving."
                    : "Nothing is waiting or running, and no job has been seen to arrive lately.";
        }
        if (rates == null) {
            return waiting + " Rates take a few seconds of watching.";
        }
        return waiting + " " + flow(snapshot, backlog, rates, zone) + ".";
    }

    /** How jobs are arriving and finishing, with no full stop. */
    private static String flow(Snapshot snapshot, Backlog backlog, Rates rates, ZoneId zone) {
        Verdict verdict = snapshot.verdict();
        String about = rates.exact() ? "" : "about ";
        String flow = rates.describe();
        if (verdict == Verdict.FALLING_BEHIND) {
            return rates.describeGrowth();
        }
        if (verdict != Verdict.KEEPING_UP && snapshot.drainSeconds() != null) {
            return "Finishing " + about + Format.rate(backlog.size().value() / snapshot.drainSeconds())
                    + " faster than they arrive: clear " + clearTime(snapshot, snapshot.drainSeconds(), zone);
        }
        boolean steady = verdict == Verdict.KEEPING_UP && backlog.waits().oldest() > LONG_WAIT_SECONDS;
        return Format.capital(flow) + (steady ? ": the backlog is holding steady" : "");
    }

    /** A sentence for when jobs are running and none has finished lately, which is no stall yet. */
    private static String slowJobs(Snapshot snapshot, Reading reading, Backlog backlog) {
        Rates rates = reading.flow().rates();
        boolean pausing =
                rates != null && rates.completions() == 0 && backlog.size().value() > 0 && reading.atWork() > 0;
        return pausing && snapshot.verdict() != Verdict.KEEPING_UP && snapshot.drainSeconds() == null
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

    /** Sentences on what is amiss and too small for a finding. */
    private static String warnings(Snapshot snapshot, Reading reading, Backlog backlog) {
        String text = "";
        double outboxAge =
                reading.unpublished() == null ? 0 : reading.unpublished().ages().oldest();
        if (!has(snapshot, What.HANDOFF_STUCK) && outboxAge > LONG_WAIT_SECONDS) {
            text += " An outbox row is unpublished after " + Format.duration(outboxAge) + ".";
        }
        if (backlog.expiredLeases() > 0) {
            text += " " + backlog.stuckBy().counted(backlog.expiredLeases()) + ".";
        }
        return text;
    }
}
