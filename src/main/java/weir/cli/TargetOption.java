package weir.cli;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.alert.TeamRules;
import weir.model.Finding;

/** The {@code --target} option of the commands that give a verdict. */
final class TargetOption {
    @Option(
            names = "--target",
            paramLabel = "DURATION",
            description = "The wait that counts as late: 5m unless given, and 0s for none.")
    private @Nullable Duration target;

    Duration value() {
        return valueBeside(null);
    }

    /** One that was given outranks the team's. */
    Duration valueBeside(@Nullable TeamRules teams) {
        return Objects.requireNonNullElse(
                target != null || teams == null ? target : teams.target(), Finding.USUAL_TARGET);
    }
}
