package weir.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import weir.action.preview.Preview;
import weir.scan.Progress;
import weir.service.QueueService;

@Command(name = "undo", description = "Restores the rows that are still exactly as an action left them.")
final class UndoCommand extends ActionCommand {
    @Parameters(
            index = "1",
            paramLabel = "ACTION_ID",
            description = "As the action printed it, or \"weir audit\" does.")
    private String actionId = "";

    @Override
    Preview preview(QueueService queue) {
        return queue.actions().previewUndo(actionId, Progress.NONE);
    }
}
