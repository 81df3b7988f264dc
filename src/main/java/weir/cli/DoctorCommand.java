package weir.cli;

import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import weir.health.Doctor;
import weir.health.HealthCheck;
import weir.health.HealthEvidence;
import weir.health.HealthFinding;
import weir.health.HealthReport;
import weir.health.HealthReportText;
import weir.health.HealthThresholds;
import weir.store.AppFolders;
import weir.store.JsonFiles;

@Command(
        name = "doctor",
        description = "Checks indexes, vacuum, locks and rights, and prints the SQL that mends each finding.")
final class DoctorCommand extends SourceCommand implements Runnable {

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    DoctorCommand(AppFolders home) {
        super(home);
    }

    @Override
    public void run() {
        HealthReport report = new Doctor(HealthThresholds.USUAL).examine(profile());
        out().println(json ? json(report).toString() : HealthReportText.of(report));
    }

    private static ObjectNode json(HealthReport report) {
        ObjectNode root = JsonFiles.MAPPER
                .createObjectNode()
                .put("at", report.at().toString())
                .put("queue", report.queue())
                .put("server", report.server())
                .put("summary", report.summary());
        ArrayNode findings = root.putArray("findings");
        for (HealthFinding finding : report.findings()) {
            describe(findings.addObject(), report.checkOf(finding), finding);
        }
        ArrayNode checks = root.putArray("checks");
        report.outcomes()
                .forEach((check, outcome) -> checks.addObject()
                        .put("check", check.word())
                        .put("status", outcome.status().word())
                        .put("summary", outcome.summary())
                        .put("cannot_see", outcome.unseen()));
        return root;
    }

    private static void describe(ObjectNode node, HealthCheck check, HealthFinding finding) {
        node.put("check", check.word())
                .put("severity", finding.severity().word())
                .put("title", finding.title())
                .put("effect", finding.effect());
        ObjectNode evidence = node.putObject("evidence");
        for (HealthEvidence fact : finding.evidence()) {
            String key = (fact.label() + " " + fact.unit()).strip().toLowerCase(Locale.ROOT);
            evidence.putPOJO(key.replaceAll("\\W+", "_"), fact.value());
        }
        node.put("advice", finding.mend().advice())
                .put(
                        "sql",
                        finding.mend().statements().isEmpty()
                                ? null
                                : finding.mend().sql());
    }
}
