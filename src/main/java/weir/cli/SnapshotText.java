package weir.cli;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import weir.model.Backlog;
import weir.model.Count;
import weir.model.Finding;
import weir.model.Format;
import weir.model.Headline;
import weir.model.JobState;
import weir.model.OutboxBacklog;
import weir.model.Place;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.model.TenantBacklogs;
import weir.model.WaitTimes;

/** A snapshot for a person at a terminal: as a report, or as one line of a watch. */
record SnapshotText(Snapshot snapshot, ZoneId zone) {
    private static final double MIN_AGE_SHOWN_SECONDS = 2;
    private static final int MAX_ATTEMPTS_LISTED = 12;

    String line() {
        Headline headline = Headline.of(snapshot, zone);
        Reading reading = snapshot.reading();
        String counts = reading == null
                ? ""
                : reading.states().stream()
                        .map(state -> state.word() + " " + count(reading, state) + age(reading, state))
                        .collect(Collectors.joining(", ", "", " | "));
        return time("HH:mm:ss")
                + String.format(Locale.ROOT, " %-14s | ", headline.label())
                + counts
                + Format.printable(headline.sentence());
    }

    List<String> report(String queue, Headline headline, Reading reading) {
        List<String> lines = new ArrayList<>();
        lines.add(queue + ", " + reading.server().describe() + ", at " + time("yyyy-MM-dd HH:mm:ss") + " "
                + zone.getId());
        lines.add("");
        Backlog backlog = reading.backlog();
        Rates rates = reading.flow().rates();
        lines.add(headline.label() + "  " + Format.printable(headline.sentence()));
        for (Finding finding : snapshot.findings()) {
            if (!finding.equals(snapshot.findings().getFirst())) {
                lines.add(finding.what().label() + "  " + finding.sentence());
            }
            lines.add("  " + finding.advice());
        }
        lines.add("");
        int width = reading.states().stream()
                .mapToInt(state -> count(reading, state).length())
                .max()
                .orElse(1);
        for (JobState state : reading.states()) {
            lines.add(row(
                    state.title(),
                    " ".repeat(width - count(reading, state).length())
                            + count(reading, state)
                            + age(reading, state)
                            + detail(reading, state)));
        }
        lines.add("");
        if (backlog != null) {
            lines.add(row("Backlog", Format.count(backlog.size()) + (reading.isInDoubt(JobState.QUEUED) ? "?" : "")));
            if (backlog.size().value() > 0) {
                lines.add(row("Queue wait", waits(backlog)));
            }
        }
        OutboxBacklog unpublished = reading.unpublished();
        if (unpublished != null) {
            lines.add(row(
                    "Outbox",
                    Format.count(unpublished.size()) + " unpublished"
                            + (unpublished.size().value() == 0 ? "" : ": " + ages(unpublished.ages()))));
        }
        if (rates != null) {
            lines.add(row("Flow", rates.describe() + ", over " + Format.duration(rates.seconds())));
        }
        Place whole = reading.breakdown().whole();
        Rates watched = whole.rates();
        if (watched != null && watched.failedAttempts() + watched.returns() + watched.removals() > 0) {
            lines.add(row(
                    "Setbacks",
                    Format.rate(watched.failedAttempts()) + " attempts failed, " + Format.rate(watched.returns())
                            + " returned, " + Format.rate(watched.removals()) + " removed"));
        }
        if (whole.runTimes() != null) {
            lines.add(row(
                    "Run time",
                    "p95 " + Format.duration(whole.runTimes().p95()) + ", p50 "
                            + Format.duration(whole.runTimes().p50())));
        }
        if (!reading.attempts().isEmpty()) {
            lines.add(row("Attempts", attempts(reading)));
        }
        TenantBacklogs tenants = reading.tenants();
        if (tenants != null && !tenants.top().isEmpty()) {
            lines.add(row("Tenants", tenants(tenants)));
        }
        reading.doubts().forEach(doubt -> lines.add(row("Doubt", doubt.withCure())));
        reading.notes().forEach(note -> lines.add(row("Note", note)));
        return lines;
    }

    private static String row(String label, String text) {
        return String.format(Locale.ROOT, "%-11s %s", label, Format.printable(text));
    }

    private static String count(Reading reading, JobState state) {
        Count count = reading.counts().get(state);
        return count == null ? "?" : Format.count(count) + (reading.isInDoubt(state) ? "?" : "");
    }

    private String age(Reading reading, JobState state) {
        Count count = reading.counts().get(state);
        double age = count == null ? 0 : snapshot.secondsSince(count.asOf());
        return age < MIN_AGE_SHOWN_SECONDS || snapshot.stale() ? "" : " (" + Format.duration(age) + " ago)";
    }

    private static String detail(Reading reading, JobState state) {
        if (state == JobState.RUNNING
                && reading.backlog() != null
                && reading.backlog().expiredLeases() > 0) {
            return "  " + reading.backlog().stuckBy().counted(reading.backlog().expiredLeases());
        }
        long backingOff = reading.breakdown().whole().backingOff();
        if (state == JobState.SCHEDULED && backingOff > 0) {
            return "  " + Format.count(backingOff) + " backing off";
        }
        return state != JobState.OTHER
                ? ""
                : reading.otherValues().entrySet().stream()
                        .map(value -> "\"" + value.getKey() + "\" " + Format.count(value.getValue()))
                        .collect(Collectors.joining(", ", "  ", ""));
    }

    private static String waits(Backlog backlog) {
        String waits = (backlog.waitsAreLowerBounds() ? "at least: " : "") + ages(backlog.waits());
        boolean enqueuedEarlier = backlog.oldestAge() > backlog.waits().oldest() + 1;
        return enqueuedEarlier ? waits + "; first enqueued " + Format.duration(backlog.oldestAge()) + " ago" : waits;
    }

    private static String tenants(TenantBacklogs tenants) {
        String top = tenants.top().stream()
                .map(share ->
                        Objects.requireNonNullElse(share.tenant(), "(none)") + " " + Format.count(share.backlog()))
                .collect(Collectors.joining(", "));
        return tenants.otherTenants() == 0
                ? top
                : top + ", " + Format.count(tenants.otherTenants()) + " more " + Format.count(tenants.otherBacklog());
    }

    private static String ages(WaitTimes ages) {
        return "oldest " + Format.duration(ages.oldest()) + ", p95 " + Format.duration(ages.p95()) + ", p50 "
                + Format.duration(ages.p50());
    }

    private static String attempts(Reading reading) {
        String listed = reading.attempts().entrySet().stream()
                .limit(MAX_ATTEMPTS_LISTED)
                .map(attempt -> attempt.getKey() + ": " + Format.count(sum(attempt.getValue())))
                .collect(Collectors.joining("   "));
        long more = reading.attempts().values().stream()
                .skip(MAX_ATTEMPTS_LISTED)
                .mapToLong(SnapshotText::sum)
                .sum();
        return more == 0 ? listed : listed + "   more: " + Format.count(more);
    }

    static long sum(Map<JobState, Long> byState) {
        return byState.values().stream().mapToLong(Long::longValue).sum();
    }

    private String time(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(snapshot.at().atZone(zone));
    }
}
