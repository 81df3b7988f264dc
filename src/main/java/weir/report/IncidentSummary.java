package weir.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import weir.history.DetailedRange;
import weir.history.HistoryBucket;
import weir.history.Measure;
import weir.history.RecordedFinding;
import weir.history.Tally;
import weir.model.ChartSample;
import weir.model.Finding;
import weir.model.Format;
import weir.model.Moves;
import weir.model.Severity;
import weir.scale.ChartUnit;

/** An incident in a few sentences and figures, for the head of its page and for the terminal. */
public record IncidentSummary(Incident incident) {
    record Figure(String name, String value, String basis) {}

    private Optional<RecordedFinding> worst() {
        return incident.range().findings().stream()
                .min(Comparator.comparing(RecordedFinding::finding, Finding.WORST_FIRST));
    }

    /** A style class. Green is only for a range that was watched whole. */
    String tone() {
        return worst().map(shown -> shown.finding().severity() == Severity.CRITICAL ? "out-of-reach" : "short")
                .orElse(incident.wasWatched() && incident.range().coverage().isEmpty() ? "enough" : "");
    }

    public String headline() {
        if (!incident.wasWatched() && worst().isEmpty()) {
            return DetailedRange.UNWATCHED;
        }
        int others = incident.range().findings().size() - 1;
        return worst().map(shown -> Format.capital(shown.finding().what().words())
                        + (shown.finding().place().isEmpty()
                                ? ""
                                : " in " + shown.finding().where())
                        + " for " + Format.duration(lasted(shown))
                        + (others == 0 ? "." : ", and " + Format.counted(others, "other finding") + "."))
                .orElse("Weir had no finding in the "
                        + Format.duration(incident.sum().seconds()) + " that it watched.");
    }

    /** Within the range. */
    double lasted(RecordedFinding shown) {
        long from = Math.max(
                shown.finding().since().toEpochMilli(), incident.range().from().toEpochMilli());
        return Math.max(
                1,
                (double) (Math.min(
                                        shown.until().toEpochMilli(),
                                        incident.range().to().toEpochMilli())
                                - from)
                        / 1000);
    }

    public String failures() {
        Moves moves = whole().moves();
        if (!incident.wasWatched()) {
            return "";
        }
        if (moves.attemptsFailed() == 0) {
            return incident.sum().showsFailures()
                    ? "No attempt was seen to fail."
                    : "This table does not show failed attempts.";
        }
        return (incident.sum().exact() ? "" : "About ") + Format.count(moves.attemptsFailed()) + " of "
                + Format.counted(moves.attemptsEnded(), "attempt") + " failed, " + Format.count(moves.failed())
                + " of them for good.";
    }

    public String lateness() {
        if (incident.target() == 0 || !incident.wasWatched()) {
            return "";
        }
        String target = "the target of " + Format.duration(incident.target());
        long started = whole().waits().total();
        String began = started == 0
                ? "No job was seen to start."
                : "Of " + Format.counted(started, "job") + " seen to start, "
                        + (late(whole()) == 0 ? "none" : Format.count(late(whole()))) + " had waited longer than "
                        + target + ".";
        HistoryBucket last = incident.last();
        if (last == null || !(last.mean(Measure.OLDEST_WAIT) > incident.target())) {
            return began;
        }
        long left = Math.round(last.mean(Measure.BACKLOG) * last.waits().shareLongerThan(incident.target()));
        return began + " At the end, about " + Format.count(Math.max(1, left)) + " still waited past " + target
                + ", the oldest for " + Format.duration(last.peak(Measure.OLDEST_WAIT)) + ".";
    }

    long late(Tally tally) {
        return incident.target() == 0 ? 0 : tally.waits().longerThan(incident.target());
    }

    private Tally whole() {
        return incident.sum().whole();
    }

    List<Figure> figures() {
        boolean known = incident.wasWatched();
        boolean failures =
                known && (incident.sum().showsFailures() || whole().moves().attemptsFailed() > 0);
        String about = incident.sum().exact() ? "" : "≈";
        double backlog = known ? (double) whole().peaks().backlog() : peak(ChartSample::queued);
        double wait = known ? whole().peaks().oldestWait() : peak(ChartSample::oldestWait);
        String basis = known ? "while watched" : "from the charts";
        return List.of(
                new Figure(
                        "Failed attempts",
                        failures ? about + Format.count(whole().moves().attemptsFailed()) : ChartUnit.UNKNOWN,
                        "for good or not"),
                new Figure(
                        "Failed for good",
                        failures ? about + Format.count(whole().moves().failed()) : ChartUnit.UNKNOWN,
                        "even if retried since"),
                new Figure(
                        "Started late",
                        known && incident.target() > 0 ? about + Format.count(late(whole())) : ChartUnit.UNKNOWN,
                        incident.target() > 0
                                ? "after over " + Format.duration(incident.target())
                                : "no target is set"),
                new Figure("Longest wait", Double.isNaN(wait) ? ChartUnit.UNKNOWN : Format.duration(wait), basis),
                new Figure(
                        "Most waiting",
                        Double.isNaN(backlog) ? ChartUnit.UNKNOWN : Format.count(Math.round(backlog)),
                        basis));
    }

    private double peak(ToDoubleFunction<ChartSample> measure) {
        return incident.samples().all().stream()
                .mapToDouble(measure)
                .filter(Double::isFinite)
                .max()
                .orElse(Double.NaN);
    }

    /** What the record lacks. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (incident.wasWatched() && !incident.range().coverage().isEmpty()) {
            warnings.add(
                    "Only " + incident.range().coverage() + ". Findings, errors and counts are of that time alone.");
        }
        if (incident.samples().all().stream().anyMatch(ChartSample::reconstructed)) {
            warnings.add(
                    "Where Weir did not watch, the charts are "
                            + (incident.samples().simulatedUntil() > 0 ? "simulated or " : "")
                            + "reconstructed from the table's timestamps, and miss deleted rows and failures that were retried.");
        }
        Stream.ofNullable(incident.actions().problem())
                .forEach(problem -> warnings.add("Actions taken on other computers may be missing. " + problem));
        return warnings;
    }
}
