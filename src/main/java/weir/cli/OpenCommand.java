package weir.cli;

import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.connect.EnabledQueue;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.SavedConnections;

@Command(name = "open", description = "Opens the window on a queue.")
final class OpenCommand extends SourceCommand implements Runnable {
    private final Consumer<Opening> window;

    @Option(names = "--wall", description = "Start in wall mode, full screen.")
    private boolean wall;

    OpenCommand(Home home, Consumer<Opening> window) {
        super(home);
        this.window = window;
    }

    @Override
    public void run() {
        Profile profile = isAddress() ? described() : EnabledQueue.limit(described(), new SavedConnections(home));
        window.accept(new Opening.Connection(profile, wall));
    }
}
