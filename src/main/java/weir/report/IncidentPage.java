package weir.report;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.action.journal.JournalEntry;
import weir.history.PlaceTallies;
import weir.history.RecordedFinding;
import weir.history.Tally;
import weir.model.BreakdownRow;
import weir.model.ChartSample;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Format;
import weir.report.ChartData.Line;
import weir.report.ChartData.Row;
import weir.report.SvgLayout.Mark;
import weir.scale.ChartUnit;
import weir.scale.TimeRange;
import weir.store.AtomicFile;

/** An incident as one printable HTML page with no scripts or links. The template escapes every value. */
public final class IncidentPage implements AtomicFile.Content {
    record FindingRow(int number, Finding finding, String severity, String since, String shown, String lasted) {}

    record ErrorRow(String error, String attempts, String during, String where) {}

    record PlaceRow(String name, String failed, String share, String forGood, String late, String oldest) {}

    record PlaceTable(String title, String noun, List<PlaceRow> rows, String remark) {}

    record JobRow(String job, String tenant, String waited, String started) {}

    record ActionRow(String mark, String at, JournalEntry entry) {}

    private static final int WIDTH = 760;
    private static final int MAX_ROWS = 25;

    private static final int MAX_ERRORS = 15;

    private final Incident incident;
    private final IncidentSummary summary;
    private final ZoneId zone;
    private final TimeRange period;

    public IncidentPage(Incident incident, ZoneId zone) {
        this.incident = incident;
        this.summary = new IncidentSummary(incident);
        this.zone = zone;
        this.period = incident.range().millis();
    }

    @Override
    public void writeTo(OutputStream out) throws IOException {
        Map<String, @Nullable Object> page = new HashMap<>();
        List<Mark> marks = new ArrayList<>();
        page.put("incident", incident);
        page.put("summary", summary);
        page.put(
                "period",
                period.describe(zone) + ", "
                        + incident.range().to().atZone(zone).getYear() + " (" + zone + ")");
        page.put("findings", findings(marks));
        page.put("actions", actions(marks));
        page.put("charts", charts(marks));
        page.put(
                "step",
                incident.samples().resolution().seconds() > 10
                        ? Format.duration(incident.samples().resolution().seconds())
                        : "");
        page.put("errors", errors());
        long unlisted = incident.sum().whole().moves().attemptsFailed()
                - commonestErrors().stream().mapToLong(Map.Entry::getValue).sum();
        page.put("otherErrors", unlisted > 0 ? Format.counted(unlisted, "more failed attempt") : "");
        page.put(
                "places",
                Stream.of(Dimension.TENANT, Dimension.QUEUE, Dimension.KIND, Dimension.WORKER)
                        .filter(by -> by == Dimension.TENANT
                                ? incident.sum().places().containsKey(by)
                                : incident.sum().by(by).byName().size() > 1)
                        .map(this::places)
                        .toList());
        page.put("lateJobs", lateJobs());
        HtmlTemplate.write("incident.html", page, out);
    }

    /** With its day, unless that is the day of the whole range. */
    private String time(Instant time) {
        boolean oneDay = Stream.of(incident.range().from(), incident.range().to(), time)
                        .map(each -> each.atZone(zone).toLocalDate())
                        .distinct()
                        .count()
                == 1;
        return DateTimeFormatter.ofPattern(oneDay ? "HH:mm:ss" : "d MMM, HH:mm:ss", Locale.ENGLISH)
                .format(time.atZone(zone));
    }

    private List<FindingRow> findings(List<Mark> marks) {
        List<FindingRow> rows = new ArrayList<>();
        // The last few seconds may not have been written yet.
        Instant watchedUntil = incident.range().to().minusSeconds(5);
        for (RecordedFinding shown : incident.range().findings()) {
            Finding finding = shown.finding();
            rows.add(new FindingRow(
                    rows.size() + 1,
                    finding,
                    finding.severity().word(),
                    time(finding.since()),
                    shown.until().isAfter(watchedUntil) ? "still held at the end" : "last seen " + time(shown.until()),
                    Format.duration(summary.lasted(shown))));
            marks.add(new Mark(Math.max(period.from(), finding.since().toEpochMilli()), String.valueOf(rows.size())));
        }
        return rows;
    }

    private List<ActionRow> actions(List<Mark> marks) {
        List<ActionRow> rows = new ArrayList<>();
        for (JournalEntry entry : incident.actions().entries()) {
            String mark = "A" + (rows.size() + 1);
            rows.add(new ActionRow(mark, time(entry.intent().at()), entry));
            marks.add(new Mark(entry.intent().at().toEpochMilli(), mark));
        }
        return rows;
    }

    private List<SvgLayout> charts(List<Mark> marks) {
        ChartData.Level target = incident.target() > 0
                        && incident.samples().all().stream().anyMatch(at -> at.oldestWait() > incident.target() / 3)
                ? new ChartData.Level(incident.target(), "target " + Format.duration(incident.target()))
                : null;
        return Stream.of(
                        chart(
                                "Jobs a second",
                                ChartUnit.RATE,
                                null,
                                at -> List.of(at.arrivals(), at.completions(), at.failedAttempts()),
                                new Line("Arrivals", "queued", false),
                                new Line("Completions", "done", false),
                                new Line("Failed attempts", "failed", false)),
                        chart(
                                "Unfinished jobs",
                                ChartUnit.COUNT,
                                null,
                                at -> List.of(at.queued(), at.running()),
                                new Line("Queued", "queued", false),
                                new Line("Running", "done", false)),
                        chart(
                                "Waits",
                                ChartUnit.SECONDS,
                                target,
                                at -> List.of(at.oldestWait(), at.p50Wait()),
                                new Line("Oldest", "partial", false),
                                new Line("Median", "queued", false)))
                .filter(chart -> !chart.isEmpty())
                .map(chart -> SvgLayout.of(chart, WIDTH, zone, marks))
                .toList();
    }

    /** An unknown point at each end makes the chart span the whole range. */
    private ChartData chart(
            String title,
            ChartUnit unit,
            ChartData.@Nullable Level level,
            Function<ChartSample, List<Float>> values,
            Line... lines) {
        List<ChartSample> samples = new ArrayList<>(incident.samples().all());
        samples.removeIf(at -> !period.contains(at.millis()));
        samples.addFirst(ChartSample.gap(period.from()));
        samples.addLast(ChartSample.gap(period.to()));
        List<Row> rows = samples.stream()
                .map(at -> new Row(
                        (double) at.millis(),
                        values.apply(at).stream().map(Float::doubleValue).toList()))
                .toList();
        return new ChartData(title, null, unit, List.of(lines), rows, level);
    }

    private List<Map.Entry<String, Long>> commonestErrors() {
        return incident.sum().whole().commonestErrors().stream()
                .limit(MAX_ERRORS)
                .toList();
    }

    private List<ErrorRow> errors() {
        String atLeast = incident.sum().whole().unlistedFailures() > 0 ? "≥" : "";
        return commonestErrors().stream()
                .map(error -> new ErrorRow(
                        error.getKey(),
                        atLeast + Format.count(error.getValue()),
                        during(error.getKey()),
                        where(error.getKey(), error.getValue())))
                .toList();
    }

    private String during(String error) {
        List<Long> steps = incident.range().steps().entrySet().stream()
                .filter(step -> step.getValue().whole().errors().containsKey(error))
                .map(Map.Entry::getKey)
                .toList();
        long until = Math.min(period.to(), (steps.getLast() + incident.range().stepSeconds()) * 1000);
        return time(Instant.ofEpochSecond(steps.getFirst())) + " to " + time(Instant.ofEpochMilli(until));
    }

    /** The places that had every one of them, where there were others. */
    private String where(String error, long count) {
        return incident.sum().places().entrySet().stream()
                .filter(some -> count > 1 && some.getValue().byName().size() > 1)
                .flatMap(some -> some.getValue().byName().entrySet().stream()
                        .filter(place -> place.getKey() != null
                                && place.getValue().errors().getOrDefault(error, 0L) == count)
                        .map(place -> some.getKey().word() + " " + name(place.getKey())))
                .collect(Collectors.joining(", "));
    }

    private PlaceTable places(Dimension by) {
        PlaceTallies all = incident.sum().by(by);
        List<Map.Entry<@Nullable String, Tally>> hit = all.byName().entrySet().stream()
                .filter(place -> harm(place.getValue()) > 0)
                .sorted(Comparator.comparingLong(place -> -harm(place.getValue())))
                .toList();
        String remark = (hit.isEmpty() ? "None on record had a failed attempt or a wait past the target. " : "")
                + (hit.size() > MAX_ROWS ? Format.count(hit.size() - MAX_ROWS) + " more were hit. " : "")
                + (all.cut()
                        ? "Only the largest and the worst hit of each step are kept, so others may have been hit too. ≥ marks"
                                + " one that was not kept throughout."
                        : "");
        return new PlaceTable(
                by.title() + "s hit",
                by.title(),
                hit.stream()
                        .limit(MAX_ROWS)
                        .map(place -> place(place.getKey(), place.getValue()))
                        .toList(),
                remark.strip());
    }

    /** Its failed attempts and late starts, or its waiting jobs where those are late and none has started. */
    private long harm(Tally tally) {
        boolean waitedTooLong = incident.target() > 0 && tally.peaks().oldestWait() > incident.target();
        return tally.moves().attemptsFailed()
                + (waitedTooLong && summary.late(tally) == 0 ? tally.peaks().backlog() : summary.late(tally));
    }

    private PlaceRow place(@Nullable String name, Tally tally) {
        String atLeast = tally.partial() ? "≥" : "";
        Double share = BreakdownRow.failedShare(
                tally.moves(), incident.sum().showsFailures(), incident.sum().unplaced());
        return new PlaceRow(
                name(name),
                atLeast + Format.count(tally.moves().attemptsFailed()),
                share == null ? ChartUnit.UNKNOWN : (tally.partial() ? "≈" : "") + Format.share(share),
                atLeast + Format.count(tally.moves().failed()),
                incident.target() == 0 ? ChartUnit.UNKNOWN : atLeast + Format.count(summary.late(tally)),
                tally.peaks().backlog() == 0
                        ? ChartUnit.UNKNOWN
                        : atLeast + Format.duration(tally.peaks().oldestWait()));
    }

    private static String name(@Nullable String name) {
        return Format.printable(Objects.requireNonNullElse(name, "(none)"));
    }

    private List<JobRow> lateJobs() {
        return incident.lateJobs().stream()
                .map(wait -> new JobRow(
                        name(incident.jobNames().getOrDefault(wait.job(), wait.job())),
                        wait.tenant() == null ? "" : name(wait.tenant()),
                        Format.duration(wait.seconds()),
                        time(wait.started())))
                .toList();
    }
}
