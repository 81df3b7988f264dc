package weir.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import weir.action.Actions;
import weir.action.Preview;
import weir.browse.Progress;
import weir.connect.Home;
import weir.mapping.Attachment;

@Command(name = "undo", description = "Restores the rows that are still exactly as an action left them.")
final class UndoCommand extends ActingCommand {
    @Parameters(
            index = "1",
            paramLabel = "ACTION_ID",
            description = "As the action printed it, or \"weir audit\" does.")
    private String actionId = "";

    UndoCommand(Home home) {
        super(home);
    }

    @Override
    Preview preview(Attachment attachment, Actions actions) {
        return actions.previewUndo(actionId, Progress.NONE);
    }
}
