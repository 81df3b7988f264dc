package weir.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.alert.AlertRule;
import weir.alert.AlertService;
import weir.alert.AlertSettings;
import weir.alert.SharedAlerts;
import weir.alert.TeamRules;
import weir.model.Format;
import weir.service.QueueService;

@Command(name = "rules", description = "Shows or sets a queue's alert rules and target for the whole team.")
final class TeamRulesCommand extends SourceCommand implements Runnable {
    @Option(
            names = "--set",
            paramLabel = "FILE",
            description = "A file of alert rules. What it leaves out takes its default.")
    private @Nullable Path file;

    @Option(names = "--target", paramLabel = "DURATION", description = "The wait that counts as late; 0s for none.")
    private @Nullable Duration target;

    @Override
    public void run() {
        List<AlertRule> given = file == null ? null : AlertSettings.rulesIn(file);
        try (QueueService queue = openQueue()) {
            AlertService alerts = queue.watcher().alerts();
            SharedAlerts shared = queue.team().sharedAlerts(alerts, given != null || target != null);
            TeamRules before = shared.rules();
            if (given != null || target != null) {
                shared.publish(TeamRules.of(
                        given == null ? alerts.rules() : given,
                        target != null || before == null ? target : before.target()));
            }
            print(shared.rules());
        }
    }

    private void print(@Nullable TeamRules rules) {
        if (rules == null) {
            out().println("The team has set no rules for this queue, so each recorder uses its own.");
            return;
        }
        TextColumns.aligned(rules.rules().stream()
                        .map(rule -> TextColumns.row(
                                rule.signal().word(),
                                rule.enabled() ? "on" : "off",
                                rule.signal().hasLimit()
                                        ? "above " + rule.signal().spell(rule.above())
                                        : "",
                                "for " + Format.duration((double) rule.holdSeconds()),
                                "clears after " + Format.duration((double) rule.clearSeconds())))
                        .toList())
                .forEach(out()::println);
        Duration late = rules.target();
        out().println("Target: "
                + (late == null
                        ? "each Weir's own"
                        : late.isZero() ? "none" : Format.duration((double) late.toSeconds()))
                + ".");
    }
}
