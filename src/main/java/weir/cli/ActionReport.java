package weir.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;
import weir.action.journal.ActionOutcome;
import weir.action.journal.JournalEntry;
import weir.action.journal.QueueId;
import weir.action.preview.PlaceInLine;
import weir.action.preview.Preview;
import weir.action.write.ActionResult;
import weir.db.saved.Profile;
import weir.model.Format;
import weir.store.JsonFiles;

/** Prints an action's preview, progress and outcome. What is not the answer goes to standard error. */
final class ActionReport {
    private static final int JOBS_NAMED = 10;
    private static final Duration BETWEEN_PROGRESS = Duration.ofSeconds(1);

    private final PrintWriter out;
    private final PrintWriter err;
    private @Nullable Long lastProgress;

    ActionReport(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    void settled(JournalEntry entry) {
        err.println("The " + entry.intent().action() + " " + entry.id() + " had been cut off: "
                + entry.outcome().describe() + ".");
    }

    void preview(Preview preview, @Nullable Double perSecond) {
        out.println(Format.printable(preview.title()) + ": " + preview.summary());
        out.println(Format.printable("On " + preview.place().describe()));
        preview.transitions().forEach(this::counted);
        preview.skips().forEach((word, jobs) -> counted("skipped, " + word + ". " + preview.explain(word), jobs));
        // Some of each, so that jobs which change do not crowd out the reasons of those which do not.
        List<Preview.Line> lines = Stream.of(false, true)
                .flatMap(skipped -> preview.lines().stream()
                        .filter(line -> line.skipped() == skipped)
                        .limit(JOBS_NAMED))
                .toList();
        if (!lines.isEmpty()) {
            out.println();
        }
        lines.forEach(line -> out.println(
                Format.printable("  " + ((line.name() + " ").startsWith(line.job() + " ") ? "" : line.job() + "  ")
                        + line.name() + "  " + line.change())));
        int unnamed = preview.changing() + preview.skipped() - lines.size();
        if (unnamed > 0) {
            out.println("  and " + Format.count(unnamed) + " more");
        }
        out.println();
        preview.notes().forEach(out::println);
        PlaceInLine overtaking = preview.overtaking();
        if (overtaking != null) {
            out.println(overtaking.describe(perSecond));
        }
    }

    void howToApply(Preview preview, Profile profile, Optional<String> obstacle) {
        String options = profile.production() ? "--yes --expect " + preview.changing() : "--yes";
        out.println("This was a preview. "
                + obstacle.orElse(
                        !profile.actions()
                                ? "The connection is read-only until actions are enabled on it."
                                : preview.changing() == 0
                                        ? "There is nothing to apply."
                                        : "Add " + options + " to apply it."));
    }

    void progress(ActionOutcome soFar) {
        if (lastProgress == null) {
            lastProgress = System.nanoTime();
        } else if (System.nanoTime() - lastProgress >= BETWEEN_PROGRESS.toNanos()) {
            lastProgress = System.nanoTime();
            err.println("So far: " + soFar.describe());
        }
    }

    void result(ActionResult result) {
        result.skippedLate().entrySet().stream()
                .limit(JOBS_NAMED)
                .forEach(skip -> out.println(Format.printable("Skipped " + skip.getKey() + ": "
                        + skip.getValue().word() + ". " + skip.getValue().explanation())));
        out.println("Action " + result.entry().id() + " "
                + result.outcome().status().word() + ": " + result.outcome().describe() + ".");
    }

    void trouble(ActionResult result) {
        ActionOutcome outcome = result.outcome();
        if (outcome.problem() != null) {
            err.println(Format.printable(outcome.problem()));
        }
        if (outcome.inDoubt() > 0) {
            err.println("Whether " + Format.counted(outcome.inDoubt(), "job")
                    + " changed is not known yet. Once the database answers, \"weir audit\" finds out.");
        }
    }

    /** With no result, what would happen. */
    void json(Preview preview, @Nullable ActionResult result) {
        ActionOutcome outcome = result == null ? null : result.outcome();
        ObjectNode json = JsonFiles.MAPPER.createObjectNode();
        json.put("action_id", result == null ? null : result.entry().id());

        json.put("applied", outcome != null);
        json.put("changed", outcome == null ? preview.changing() : outcome.changed());
        json.put("skipped", outcome == null ? preview.skipped() : outcome.skipped());
        Map<String, Integer> skips = outcome == null ? preview.skips() : outcome.skips();
        json.putPOJO("skips", skips);
        json.put("pages", outcome == null ? preview.pages() : outcome.pages());
        json.put("in_doubt", outcome == null ? 0 : outcome.inDoubt());
        json.put("status", outcome == null ? "previewed" : outcome.status().word());
        PlaceInLine overtaking = preview.overtaking();
        json.put("ahead_of", overtaking == null ? Long.valueOf(0) : overtaking.waiting());
        json.putPOJO("notes", preview.notes());
        ObjectNode skipped = json.putObject("skipped_jobs");
        preview.lines().stream().filter(Preview.Line::skipped).forEach(line -> skipped.put(line.job(), line.change()));
        putTarget(json, preview.target(), preview.place());
        out.println(JsonFiles.MAPPER.writeValueAsString(json));
    }

    static void putTarget(ObjectNode json, String target, QueueId place) {
        json.put("target", target)
                .put("server", place.server())
                .put("database", place.database())
                .put("table", place.table())
                .put("queue", place.namedQueue());
    }

    private void counted(String what, int jobs) {
        out.printf("%9s  %s%n", Format.count(jobs), what);
    }
}
