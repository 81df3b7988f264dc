package weir.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.health.HealthCheck;
import weir.health.HealthEvidence;
import weir.health.HealthFinding;
import weir.health.HealthReport;
import weir.health.HealthReportText;
import weir.health.Remedy;
import weir.service.QueueProbe;

@Command(
        name = "doctor",
        description = "Checks indexes, vacuum, locks and rights, and prints the SQL that mends each finding.")
final class DoctorCommand extends SourceCommand implements Runnable {

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    @Override
    public void run() {
        HealthReport report = QueueProbe.health(profile());
        out().println(json ? Json.of(json(report)) : HealthReportText.of(report));
    }

    record ReportJson(
            String at,
            @Nullable String queue,
            String server,
            String summary,
            List<FindingJson> findings,
            List<CheckJson> checks) {}

    record FindingJson(
            String check,
            String severity,
            String title,
            String effect,
            Map<String, @Nullable Object> evidence,
            String advice,
            @Nullable String sql) {}

    record CheckJson(
            String check,
            String status,
            String summary,
            @Nullable String cannotSee) {}

    private static ReportJson json(HealthReport report) {
        List<FindingJson> findings = report.findings().stream()
                .map(finding -> json(report.checkOf(finding), finding))
                .toList();
        List<CheckJson> checks = new ArrayList<>();
        report.outcomes()
                .forEach((check, outcome) -> checks.add(
                        new CheckJson(check.word(), outcome.status().word(), outcome.summary(), outcome.unseen())));
        return new ReportJson(
                report.at().toString(), report.queue(), report.server(), report.summary(), findings, checks);
    }

    private static FindingJson json(HealthCheck check, HealthFinding finding) {
        Map<String, @Nullable Object> evidence = new LinkedHashMap<>();
        for (HealthEvidence fact : finding.evidence()) {
            String key = (fact.label() + " " + fact.unit()).strip().toLowerCase(Locale.ROOT);
            evidence.put(key.replaceAll("\\W+", "_"), fact.value());
        }
        Remedy remedy = finding.mend();
        String sql = remedy.statements().isEmpty() ? null : remedy.sql();
        return new FindingJson(
                check.word(),
                finding.severity().word(),
                finding.title(),
                finding.effect(),
                evidence,
                remedy.advice(),
                sql);
    }
}
