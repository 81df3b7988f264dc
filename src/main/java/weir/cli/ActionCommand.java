package weir.cli;

import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weir.action.ActionService;
import weir.action.TrustedMappings;
import weir.action.journal.ActionOutcome;
import weir.action.journal.Journal;
import weir.action.preview.PlaceInLine;
import weir.action.preview.Preview;
import weir.action.write.ActionControl;
import weir.action.write.ActionResult;
import weir.db.saved.EnabledQueue;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.mapping.QueueConnection;
import weir.model.Format;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.store.AppFolders;

/** What the commands that change rows share: they preview, and apply only with {@code --yes}. */
abstract class ActionCommand extends SourceCommand implements Callable<Integer> {
    private static final int SOME_SKIPPED = 3;

    @Spec
    private CommandSpec spec = CommandSpec.create();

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
    private String trusted = "";

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    ActionCommand(AppFolders home) {
        super(home);
    }

    /** Refuses options that do not go together, before anything is connected to. */
    void checkUsage() {}

    abstract Preview preview(QueueConnection connection, ActionService actions);

    @Override
    public Integer call() {
        String why = ActionService.reason(reason);
        refuseEmptyOptions();
        checkUsage();
        ActionReport report = new ActionReport(out(), err());
        ActionControl control = new ActionControl(pace, report::progress);
        Profile given = profile();
        Profile profile = isAddress() ? given.withActions(true) : given;
        if (yes) {
            ActionService.requireEnabled(profile);
        }
        try (QueueConnection connection = QueueConnection.open(profile)) {
            if (!isAddress() && profile.actions()) {
                requireSavedQueue(connection);
            }
            ActionService actions =
                    new ActionService(connection, () -> profile, new Journal(home), new TrustedMappings(home, trusted));
            actions.settle().forEach(report::settled);
            Preview preview = preview(connection, actions);
            if (preview.changing() == 0) {
                warnOfUnseenQueue(connection);
            }
            if (expected != null && expected != preview.changing()) {
                throw new UsageException(Format.counted(preview.changing(), "job") + " would change, not the "
                        + Format.count(expected) + " that --expect names, so nothing was done. Preview it again.");
            }
            if (yes && expected == null && profile.production() && preview.changing() > 0) {
                throw new UsageException("\"" + profile.name() + "\" is marked as production, so nothing was done. If "
                        + Format.counted(preview.changing(), "job") + " should change, add --expect "
                        + preview.changing() + ".");
            }
            if (yes) {
                return apply(actions, preview, why, control, report);
            }
            if (json) {
                report.json(preview, null);
            } else {
                PlaceInLine overtaking = preview.overtaking();
                report.preview(preview, overtaking != null && overtaking.delaysOthers() ? actions.claimRate() : null);
                report.howToApply(preview, profile, actions.obstacle());
            }
            return ExitCode.OK;
        }
    }

    /** An unset shell variable must not widen the target, as an empty {@code --queue} does where Weir only reads. */
    private void refuseEmptyOptions() {
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            // With no fingerprint a mapping file is merely not trusted.
            if (option.arity().min() > 0
                    && !option.longestName().equals("--trust-mapping")
                    && option.originalStringValues().stream().anyMatch(Spelling::isBlank)) {
                throw new UsageException(option.longestName() + " is empty. Give it a value, or leave it out.");
            }
        }
    }

    /** Options may spell out what is saved, or narrow it to a named queue. */
    private void requireSavedQueue(QueueConnection connection) {
        Profile used = connection.profile();
        Profile saved = new SavedConnections(home).resolve(used.name());
        String option = null;
        if (!EnabledQueue.keepsToNamedQueue(saved, used)) {
            option = "--queue";
        } else if (!saved.isSameQueue(used.withQueue(saved.table(), saved.mapping()))) {
            option = "--primary";
        } else if (!saved.isSameQueue(used)) {
            try (QueueConnection enabled = QueueConnection.open(
                    used.withQueue(saved.table(), saved.mapping()).withNamedQueue(null))) {
                if (!Objects.equals(saved.mapping(), used.mapping())
                        && !enabled.queue().mapping().equals(connection.queue().mapping())) {
                    option = "--mapping";
                } else if (!enabled.queue().name().equals(connection.queue().name())) {
                    option = "--table";
                }
            }
        }
        if (option != null) {
            throw new UsageException("Actions on \"" + saved.name()
                    + "\" are enabled only for the queue that it was saved with, and " + option
                    + " chooses another. Leave that out, or save the other queue with \"weir connections add\".");
        }
    }

    private int apply(ActionService actions, Preview preview, String why, ActionControl control, ActionReport report) {
        if (!json) {
            report.preview(preview, null);
        }
        CompletableFuture<Boolean> reported = new CompletableFuture<>();
        // Ctrl+C is the stop button: the batch under way ends, and the outcome is recorded and printed.
        Thread stopper = new Thread(() -> {
            control.stop();
            reported.join();
        });
        Runtime.getRuntime().addShutdownHook(stopper);
        try {
            ActionResult result = actions.apply(preview, why, control);
            if (json) {
                report.json(preview, result);
            } else {
                report.result(result);
            }
            report.trouble(result);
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
