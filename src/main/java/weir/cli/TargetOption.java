package weir.cli;

import java.time.Duration;
import picocli.CommandLine.Option;
import weir.model.Finding;

/** The {@code --target} option of the commands that give a verdict. */
final class TargetOption {
    @Option(
            names = "--target",
            paramLabel = "DURATION",
            description = "The wait that counts as late: 5m unless given, and 0s for none.")
    private Duration target = Finding.USUAL_TARGET;

    Duration value() {
        return target;
    }
}
