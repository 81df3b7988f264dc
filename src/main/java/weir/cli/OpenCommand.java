package weir.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.service.OpenRequest;
import weir.service.SavedQueueRule;

@Command(name = "open", description = "Opens the window on a queue.")
final class OpenCommand extends SourceCommand implements Runnable {

    @Option(names = "--wall", description = "Start in wall mode, full screen.")
    private boolean wall;

    @Override
    public void run() {
        Profile typed = profileAsTyped();
        Profile profile = isAddress() ? typed : SavedQueueRule.limit(typed, new SavedConnections(home()));
        weir().window().accept(new OpenRequest.Connection(profile, wall));
    }
}
