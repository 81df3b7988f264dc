package weir.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.action.AuditTrail;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionRecord;
import weir.action.journal.JournalEntry;
import weir.model.Format;
import weir.model.UsageException;
import weir.service.QueueActions;
import weir.service.QueueService;

@Command(name = "audit", description = "Lists the actions taken on a queue, the newest first.")
final class AuditCommand extends SourceCommand implements Runnable {

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TEXT",
            description =
                    "Only those with this in their id, person, target or reason, or that changed this id or file.")
    private String text = "";

    @Option(names = "--limit", paramLabel = "N", description = "The most to list (default: 50).")
    private int limit = 50;

    @Option(
            names = "--install-script",
            description = "Print the SQL that adds the shared audit table, and run nothing.")
    private boolean installScript;

    @Option(names = "--json", description = "Print one JSON array.")
    private boolean json;

    @Override
    public void run() {
        if (limit < 1) {
            throw new UsageException("--limit must be at least 1.");
        }
        try (QueueService queue = QueueService.open(home(), profile())) {
            QueueActions actions = queue.actions();
            if (installScript) {
                out().println(actions.audit().installScript());
                return;
            }
            try {
                actions.settle().forEach(new ActionReport(out(), err())::settled);
            } catch (UsageException unwritable) {
                // Settling writes to the journal, which a full disk prevents. Listing only reads.
                err().println("An action that was cut off could not be settled. " + unwritable.getMessage());
            }
            AuditTrail.Listing listing = actions.audit().search(text, limit);
            if (listing.problem() != null) {
                err().println("Only this computer's actions are listed. " + listing.problem());
            }
            if (json) {
                out().println(Json.of(
                        listing.entries().stream().map(AuditCommand::json).toList()));
            } else if (listing.entries().isEmpty()) {
                out().println(text.isBlank() ? "No action has been taken on this queue." : "No action matches.");
            } else {
                listing.entries().forEach(entry -> print(out(), entry));
            }
        }
    }

    private static void print(PrintWriter out, JournalEntry entry) {
        ActionRecord intent = entry.intent();
        List.of(
                        intent.id() + "  " + intent.when(ZoneId.systemDefault()) + "  " + intent.person(),
                        "  " + intent.title() + ": " + intent.reason(),
                        "  On " + intent.queue().describe(),
                        "  " + entry.outcome().describeWithStatus())
                .forEach(line -> out.println(Format.printable(line)));
    }

    /** How many were skipped is null for an action that is known only from the shared audit table. */
    record EntryJson(
            String actionId,
            String at,
            String who,
            String role,
            String action,
            String reason,
            @Nullable String undoes,
            String status,
            int previewed,
            int changed,
            long pages,
            int inDoubt,
            @Nullable Integer skipped,
            Map<String, Integer> skips,
            @JsonUnwrapped ActionReport.TargetJson target) {}

    private static EntryJson json(JournalEntry entry) {
        ActionRecord intent = entry.intent();
        ActionOutcome outcome = entry.outcome();
        return new EntryJson(
                intent.id(),
                intent.at().toString(),
                intent.who(),
                intent.role(),
                intent.action(),
                intent.reason(),
                intent.undoes(),
                outcome.status().word(),
                intent.previewed(),
                outcome.changed(),
                outcome.pages(),
                outcome.inDoubt(),
                outcome.status() == ActionOutcome.Status.SHARED ? null : outcome.skipped(),
                outcome.skips(),
                ActionReport.TargetJson.of(intent.target(), intent.queue()));
    }
}
