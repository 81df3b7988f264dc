package weir.cli;

import java.time.Duration;
import picocli.CommandLine.Command;
import weir.model.Format;
import weir.service.QueueService;
import weir.service.QueueTeam;

@Command(
        name = "import",
        description = "Copies this computer's history, alerts and actions of a queue into the team's store.")
final class TeamImportCommand extends SourceCommand implements Runnable {
    private static final Duration BETWEEN_PROGRESS = Duration.ofSeconds(5);

    private long lastProgress = System.nanoTime();

    @Override
    public void run() {
        try (QueueService queue = openQueue()) {
            QueueTeam.Imported added = queue.watcher().importIntoTeam(this::showProgress);
            out().println("The team now has this computer's history of ["
                    + queue.watcher().alerts().queue() + "], with "
                    + Format.counted(added.alerts(), "alert") + " and " + Format.counted(added.actions(), "action")
                    + " that it lacked."
                    + (added.rules() ? " It had no alert rules, and now has this computer's." : ""));
        }
    }

    private void showProgress(double done) {
        if (done < 1 && System.nanoTime() - lastProgress > BETWEEN_PROGRESS.toNanos()) {
            lastProgress = System.nanoTime();
            err().println("Copying history: " + Math.round(100 * done) + "%");
        }
    }
}
