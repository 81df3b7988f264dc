package weir.cli;

import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.service.OpenRequest;
import weir.service.SavedQueueRule;
import weir.store.AppFolders;

@Command(name = "open", description = "Opens the window on a queue.")
final class OpenCommand extends SourceCommand implements Runnable {
    private final Consumer<OpenRequest> window;

    @Option(names = "--wall", description = "Start in wall mode, full screen.")
    private boolean wall;

    OpenCommand(AppFolders home, Consumer<OpenRequest> window) {
        super(home);
        this.window = window;
    }

    @Override
    public void run() {
        Profile typed = profileAsTyped();
        Profile profile = isAddress() ? typed : SavedQueueRule.limit(typed, new SavedConnections(home));
        window.accept(new OpenRequest.Connection(profile, wall));
    }
}
