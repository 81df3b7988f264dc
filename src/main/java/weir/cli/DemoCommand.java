package weir.cli;

import picocli.CommandLine.Command;
import weir.service.OpenRequest;

@Command(name = "demo", description = "Opens the window on an embedded database with a simulated morning.")
final class DemoCommand extends BaseCommand implements Runnable {

    @Override
    public void run() {
        weir().window().accept(new OpenRequest.Demo());
    }
}
