package weir.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.action.follow.JobFollower;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionPlace;
import weir.action.journal.JournalEntry;
import weir.action.preview.PlaceInLine;
import weir.action.preview.Preview;
import weir.action.write.ActionResult;
import weir.db.saved.Profile;
import weir.model.Format;

/** Prints an action's preview, progress and outcome. Progress and problems go to standard error. */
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

    void preview(Preview preview) {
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
        PlaceInLine overtaking = preview.placeInLine();
        if (overtaking != null) {
            out.println(overtaking.describe(null));
        }
    }

    void howToApply(Preview preview, Profile profile, Optional<String> obstacle) {
        out.println("This was a preview. " + obstacle.orElseGet(() -> nextStep(preview, profile)));
    }

    private static String nextStep(Preview preview, Profile profile) {
        if (!profile.actions()) {
            return "The connection is read-only until actions are enabled on it.";
        }
        if (preview.changing() == 0) {
            return "There is nothing to apply.";
        }
        return "Add --yes" + (profile.production() ? " --expect " + preview.changing() : "") + " to apply it.";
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
        // Not on standard output, whose last line scripts take the action's id from.
        if (JobFollower.canFollow(result.entry())) {
            err.println("To see what becomes of the jobs: weir follow SOURCE "
                    + result.entry().id());
        }
    }

    void problems(ActionResult result) {
        ActionOutcome outcome = result.outcome();
        if (outcome.problem() != null) {
            err.println(Format.printable(outcome.problem()));
        }
        if (outcome.inDoubt() > 0) {
            err.println("Whether " + Format.counted(outcome.inDoubt(), outcome.noun())
                    + " changed is not known yet. Once the database answers, \"weir audit\" finds out.");
        }
    }

    record TargetJson(
            String target,
            String server,
            String database,
            String table,
            @Nullable String queue) {
        static TargetJson of(String target, ActionPlace place) {
            return new TargetJson(target, place.server(), place.database(), place.table(), place.namedQueue());
        }
    }

    record CountsJson(int changed, int skipped, Map<String, Integer> skips, long pages, int inDoubt, String status) {}

    record ActionJson(
            @Nullable String actionId,
            boolean applied,
            @JsonUnwrapped CountsJson counts,
            @Nullable Long aheadOf,
            List<String> notes,
            Map<String, String> skippedJobs,
            @JsonUnwrapped TargetJson target) {}

    void previewJson(Preview preview) {
        CountsJson counts =
                new CountsJson(preview.changing(), preview.skipped(), preview.skips(), preview.pages(), 0, "previewed");
        json(preview, null, counts);
    }

    void resultJson(Preview preview, ActionResult result) {
        ActionOutcome done = result.outcome();
        String status = done.status().word();
        CountsJson counts =
                new CountsJson(done.changed(), done.skipped(), done.skips(), done.pages(), done.inDoubt(), status);
        json(preview, result.entry().id(), counts);
    }

    private void json(Preview preview, @Nullable String actionId, CountsJson counts) {
        PlaceInLine overtaking = preview.placeInLine();
        Long aheadOf = overtaking == null ? Long.valueOf(0) : overtaking.waiting();
        Map<String, String> skipped = new LinkedHashMap<>();
        preview.lines().stream().filter(Preview.Line::skipped).forEach(line -> skipped.put(line.job(), line.change()));
        TargetJson target = TargetJson.of(preview.target(), preview.place());
        out.println(
                Json.of(new ActionJson(actionId, actionId != null, counts, aheadOf, preview.notes(), skipped, target)));
    }

    private void counted(String what, int jobs) {
        out.printf("%9s  %s%n", Format.count(jobs), what);
    }
}
