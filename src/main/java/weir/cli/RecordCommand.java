package weir.cli;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.service.TeamService;

@Command(
        name = "record",
        description = "Records the history of one or more queues and sends their alerts, with no window.",
        footer = {
            "%nRoutes from the environment take the place of those saved in the window:",
            "  WEIR_WEBHOOK        A Slack webhook's URL",
            "  WEIR_PAGERDUTY_KEY  An Events API v2 key; WEIR_PAGERDUTY_URL for the EU",
            "  WEIR_JSON_WEBHOOK   A URL that gets each alert as plain JSON",
            "  WEIR_ROUTES         A file of routes by severity and place",
            "WEIR_HEARTBEAT is a URL that is called each minute while alerting works."
        })
final class RecordCommand extends BaseCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "SOURCE",
            description = "A saved connection's name, a postgres:// or JDBC URL, or a libpq key=value string."
                    + " The options apply to each.")
    private List<String> sources = List.of();

    @Mixin
    private final QueueOptions options = new QueueOptions();

    @Mixin
    private final RunTimeOption runTime = new RunTimeOption();

    @Mixin
    private final TargetOption target = new TargetOption();

    @Mixin
    private final TeamOption team = new TeamOption();

    @Option(
            names = "--metrics",
            paramLabel = "[HOST:]PORT",
            description = "Serves /metrics for Prometheus. With no HOST, only to this computer.")
    private @Nullable String metrics;

    @Option(
            names = "--keep-trying",
            description = "Also waits out a refused login or a missing table, with a try every 15 minutes."
                    + " With several queues it always does.")
    private boolean keepTrying;

    @Option(
            names = "--test-routes",
            description = "Sends a test to each receiver at the start, and ends with 1 if one was not taken.")
    private boolean testRoutes;

    @Override
    public Integer call() throws InterruptedException {
        SavedConnections saved = new SavedConnections(home());
        List<Profile> profiles = sources.stream()
                .map(source -> options.applyTo(saved.resolve(source)).withTeam(team.value()))
                .distinct()
                .map(TerminalLogin.of(err())::complete)
                .toList();
        new TeamService(home()).refreshMappingsOf(profiles);
        try (RecorderOutlets outlets = new RecorderOutlets(this, metrics, testRoutes)) {
            int status = recordAll(profiles.stream()
                    .map(profile ->
                            new RecordedQueue(this, profile, profiles.size() > 1, keepTrying, runTime, target, outlets))
                    .toList());
            return outlets.hasFailedTest() ? ExitCode.SOFTWARE : status;
        }
    }

    /** Each has a thread of its own, so that one that hangs holds up no other. If one throws, all end. */
    private static int recordAll(List<RecordedQueue> queues) throws InterruptedException {
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            CompletionService<Boolean> ended = new ExecutorCompletionService<>(threads);
            for (RecordedQueue queue : queues) {
                Future<Boolean> _ = ended.submit(queue);
            }
            try {
                boolean allRecorded = true;
                for (int left = queues.size(); left > 0; left--) {
                    allRecorded &= ended.take().get();
                }
                return allRecorded ? ExitCode.OK : ExitCode.SOFTWARE;
            } catch (ExecutionException failed) {
                if (failed.getCause() instanceof Error fatal) {
                    throw fatal;
                }
                throw failed.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failed);
            } finally {
                threads.shutdownNow();
            }
        }
    }
}
