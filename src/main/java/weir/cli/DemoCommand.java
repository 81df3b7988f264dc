package weir.cli;

import java.util.function.Consumer;
import picocli.CommandLine.Command;
import weir.service.OpenRequest;

@Command(name = "demo", description = "Opens the window on an embedded database with a simulated morning.")
final class DemoCommand implements Runnable {
    private final Consumer<OpenRequest> window;

    DemoCommand(Consumer<OpenRequest> window) {
        this.window = window;
    }

    @Override
    public void run() {
        window.accept(new OpenRequest.Demo());
    }
}
