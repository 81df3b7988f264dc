package weir.cli;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import weir.action.journal.ActionOutcome;
import weir.action.preview.Preview;
import weir.action.write.ActionControl;
import weir.action.write.ActionResult;
import weir.db.saved.Profile;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.service.Confirmation;
import weir.service.QueueActions;
import weir.service.QueueService;

/** What the commands that change rows share: they preview, and apply only with {@code --yes}. */
abstract class ActionCommand extends SourceCommand implements Callable<Integer> {
    private static final int SOME_SKIPPED = 3;

    @Option(names = "--reason", required = true, paramLabel = "TEXT", description = "Why, for the journal.")
    private String reason = "";

    @Option(names = "--yes", description = "Apply. Without it, only preview.")
    private boolean yes;

    @Option(
            names = "--expect",
            paramLabel = "N",
            description = "Refuse unless exactly this many jobs would change. Production needs it.")
    private @Nullable Integer expected;

    @Option(names = "--pace", paramLabel = "R", description = "Change at most this many jobs a second.")
    private double pace = Double.POSITIVE_INFINITY;

    @Option(
            names = "--trust-mapping",
            paramLabel = "FINGERPRINT",
            description = "Let a mapping file write, if it still has the fingerprint that \"weir sql\" printed.")
    private String trustedFingerprint = "";

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    /** Refuses options that do not go together, before anything is connected to. */
    void checkUsage() {}

    abstract Preview preview(QueueService queue);

    @Override
    public Integer call() {
        QueueActions.requireReason(reason);
        refuseEmptyOptions();
        checkUsage();
        ActionReport report = new ActionReport(out(), err());
        ActionControl control = new ActionControl(pace, report::progress);
        Profile profile = profile();
        if (yes && !isAddress()) {
            QueueActions.requireEnabled(profile);
        }
        try (QueueService queue = QueueService.openToAct(home(), profile, !isAddress(), trustedFingerprint)) {
            QueueActions actions = queue.actions();
            actions.settle().forEach(report::settled);
            Preview preview = preview(queue);
            if (preview.changing() == 0) {
                warnOfUnseenQueue(queue);
            }
            Confirmation confirmed = new Confirmation(Confirmation.Front.COMMAND_LINE, reason, expected);
            if (yes) {
                int exitCode = apply(actions, preview, confirmed, control, report);
                queue.team().sendActions().ifPresent(err()::println);
                return exitCode;
            }
            actions.checkCount(preview, confirmed);
            if (json) {
                report.previewJson(preview);
            } else {
                report.preview(preview);
                report.howToApply(preview, queue.profile(), actions.obstacle().or(() -> actions.obstacle(preview)));
            }
            return ExitCode.OK;
        }
    }

    /** An unset shell variable must not widen the target, as an empty {@code --queue} does where Weir only reads. */
    private void refuseEmptyOptions() {
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
            // With no fingerprint a mapping file is merely not trusted.
            if (option.arity().min() > 0
                    && !option.longestName().equals("--trust-mapping")
                    && option.originalStringValues().stream().anyMatch(Spelling::isBlank)) {
                throw new UsageException(option.longestName() + " is empty. Give it a value, or leave it out.");
            }
        }
    }

    private int apply(
            QueueActions actions, Preview preview, Confirmation confirmed, ActionControl control, ActionReport report) {
        // Before the preview is printed, so that a refusal leaves standard output empty.
        actions.requireCount(preview, confirmed);
        if (!json) {
            report.preview(preview);
        }
        CompletableFuture<Boolean> reported = new CompletableFuture<>();
        // Ctrl+C is the stop button: the batch under way ends, and the outcome is recorded and printed.
        Thread stopper = new Thread(() -> {
            control.stop();
            reported.join();
        });
        Runtime.getRuntime().addShutdownHook(stopper);
        try {
            ActionResult result = actions.apply(preview, confirmed, control);
            if (json) {
                report.resultJson(preview, result);
            } else {
                report.result(result);
            }
            report.problems(result);
            return exitCode(preview, result.outcome());
        } finally {
            reported.complete(true);
        }
    }

    private static int exitCode(Preview preview, ActionOutcome outcome) {
        if (outcome.status() == ActionOutcome.Status.INTERRUPTED) {
            return ExitCode.SOFTWARE;
        }
        boolean whole = outcome.changed() > 0 && outcome.skipped() == 0 && preview.pagesLeftOut() == 0;
        return whole ? ExitCode.OK : SOME_SKIPPED;
    }
}
