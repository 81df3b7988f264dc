package weir.cli;

import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import weir.connect.Home;
import weir.connect.JsonFiles;
import weir.health.Check;
import weir.health.Doctor;
import weir.health.Evidence;
import weir.health.Finding;
import weir.health.Limits;
import weir.health.Report;
import weir.health.ReportText;

@Command(
        name = "doctor",
        description = "Checks indexes, vacuum, locks and rights, and prints the SQL that mends each finding.")
final class DoctorCommand extends SourceCommand implements Runnable {

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    DoctorCommand(Home home) {
        super(home);
    }

    @Override
    public void run() {
        Report report = new Doctor(Limits.USUAL).examine(profile());
        out().println(json ? json(report).toString() : ReportText.of(report));
    }

    private static ObjectNode json(Report report) {
        ObjectNode root = JsonFiles.MAPPER
                .createObjectNode()
                .put("at", report.at().toString())
                .put("queue", report.queue())
                .put("server", report.server())
                .put("summary", report.summary());
        ArrayNode findings = root.putArray("findings");
        for (Finding finding : report.findings()) {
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

    private static void describe(ObjectNode node, Check check, Finding finding) {
        node.put("check", check.word())
                .put("severity", finding.severity().word())
                .put("title", finding.title())
                .put("effect", finding.effect());
        ObjectNode evidence = node.putObject("evidence");
        for (Evidence fact : finding.evidence()) {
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
