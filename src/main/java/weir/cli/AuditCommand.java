package weir.cli;

import java.io.PrintWriter;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import weir.action.ActionService;
import weir.action.AuditTrail;
import weir.action.TrustedMappings;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionRecord;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.model.Format;
import weir.model.UsageException;
import weir.store.AppFolders;
import weir.store.JsonFiles;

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

    AuditCommand(AppFolders home) {
        super(home);
    }

    @Override
    public void run() {
        if (limit < 1) {
            throw new UsageException("--limit must be at least 1.");
        }
        Profile profile = profile();
        try (QueueConnection connection = QueueConnection.open(profile)) {
            ActionService actions =
                    new ActionService(connection, () -> profile, new Journal(home), new TrustedMappings(home));
            if (installScript) {
                out().println(actions.audit().installScript());
                return;
            }
            actions.settle().forEach(new ActionReport(out(), err())::settled);
            AuditTrail.Listing listing = actions.audit().search(text, limit);
            if (listing.problem() != null) {
                err().println("Only this computer's actions are listed. " + listing.problem());
            }
            if (json) {
                out().println(json(listing.entries()));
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

    private static String json(List<JournalEntry> entries) {
        ArrayNode array = JsonFiles.MAPPER.createArrayNode();
        for (JournalEntry entry : entries) {
            ActionRecord intent = entry.intent();
            ActionOutcome outcome = entry.outcome();
            boolean shared = outcome.status() == ActionOutcome.Status.SHARED;
            ObjectNode json = array.addObject()
                    .put("action_id", intent.id())
                    .put("at", intent.at().toString())
                    .put("who", intent.who())
                    .put("role", intent.role())
                    .put("action", intent.action())
                    .put("reason", intent.reason())
                    .put("undoes", intent.undoes())
                    .put("status", outcome.status().word())
                    .put("previewed", intent.previewed())
                    .put("changed", outcome.changed())
                    .put("pages", outcome.pages())
                    .put("in_doubt", outcome.inDoubt())
                    .put("skipped", shared ? null : Integer.valueOf(outcome.skipped()))
                    .putPOJO("skips", outcome.skips());
            ActionReport.putTarget(json, intent.target(), intent.queue());
        }
        return JsonFiles.MAPPER.writeValueAsString(array);
    }
}
