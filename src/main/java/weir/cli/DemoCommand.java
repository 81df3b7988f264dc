package weir.cli;

import java.util.function.Consumer;
import picocli.CommandLine.Command;

@Command(name = "demo", description = "Opens the window on an embedded database with a simulated morning.")
final class DemoCommand implements Runnable {
    private final Consumer<Opening> window;

    DemoCommand(Consumer<Opening> window) {
        this.window = window;
    }

    @Override
    public void run() {
        window.accept(new Opening.Demo());
    }
}
