package weir.cli;

import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.action.follow.FollowUp;
import weir.action.follow.JobFate;
import weir.action.follow.JobFollower;
import weir.scan.Progress;
import weir.service.QueueService;

@Command(
        name = "follow",
        description = "Tells how many of an action's jobs were picked up, succeeded and failed again.")
final class FollowCommand extends SourceCommand implements Callable<Integer> {
    private static final int NOT_HEEDED = 3;

    /** Each read is followed by a rest this many times as long, and of a second at least. */
    private static final int REST_FACTOR = 20;

    @Parameters(
            index = "1",
            paramLabel = "ACTION_ID",
            description = "As the action printed it, or \"weir audit\" does.")
    private String actionId = "";

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "Wait up to this long for the jobs to end; by default 30s.")
    private Duration period = Duration.ofSeconds(30);

    @Option(names = "--json", description = "Print one JSON object.")
    private boolean json;

    record FollowJson(
            int followed,
            boolean complete,
            int pickedUp,
            int succeeded,
            int failedAgain,
            int running,
            int waiting,
            int notDue,
            int actedOnAgain,
            int other,
            @Nullable String warning) {
        static FollowJson of(FollowUp found) {
            return new FollowJson(
                    found.followed(),
                    found.complete(),
                    found.pickedUp(),
                    found.count(JobFate.SUCCEEDED),
                    found.count(JobFate.FAILED_AGAIN),
                    found.count(JobFate.RUNNING),
                    found.count(JobFate.WAITING),
                    found.count(JobFate.NOT_DUE),
                    found.count(JobFate.ACTED_ON_AGAIN),
                    found.count(JobFate.OTHER),
                    found.warning());
        }
    }

    @Override
    public Integer call() throws InterruptedException {
        try (QueueService queue = openQueue()) {
            FollowUp found = follow(queue, queue.actions().follow(actionId));
            if (json) {
                out().println(Json.of(FollowJson.of(found)));
            } else {
                out().println(found.describe());
                if (found.warning() != null) {
                    out().println(found.warning());
                    out().println("To take the action back: weir undo SOURCE " + actionId.strip()
                            + " --reason TEXT --yes");
                }
            }
            return found.warning() == null ? ExitCode.OK : NOT_HEEDED;
        }
    }

    private FollowUp follow(QueueService queue, JobFollower follower) throws InterruptedException {
        long deadline = System.nanoTime() + period.toNanos();
        boolean watching = false;
        while (true) {
            long began = System.nanoTime();
            FollowUp found = follower.read(Progress.NONE);
            long left = deadline - System.nanoTime();
            if (found.isSettled() || found.warning() != null || left <= 0) {
                return found;
            }
            if (!watching) {
                watching = true;
                err().println("So far: " + found.describe());
                queue.watcher().listen(follower::see);
            }
            long rest = Math.max(Duration.ofSeconds(1).toNanos(), REST_FACTOR * (System.nanoTime() - began));
            Thread.sleep(Duration.ofNanos(Math.min(left, rest)));
        }
    }
}
