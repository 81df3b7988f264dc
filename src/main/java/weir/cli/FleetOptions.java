package weir.cli;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.capacity.NumberParser;
import weir.capacity.Polling;

/** The options of {@code plan} and {@code report} that limit how fast workers can go. */
final class FleetOptions {
    @Option(names = "--limit", paramLabel = "R", description = "Jobs a second that a shared dependency allows.")
    private @Nullable String limit;

    @Option(names = "--batch", paramLabel = "N", description = "The most jobs that a worker claims at one poll.")
    private @Nullable Integer batch;

    @Option(names = "--poll", paramLabel = "DURATION", description = "The time from one poll to the next.")
    private @Nullable Duration poll;

    @Nullable
    Double limit() {
        return limit == null ? null : number("The limit", limit, "/s");
    }

    @Nullable
    Polling polling() {
        return Polling.of(batch, poll);
    }

    /** A plain number such as 1.5 means the same in every locale. Anything else is read in the user's. */
    static double number(String what, String typed, String unit) {
        try {
            return new BigDecimal(typed.strip()).doubleValue();
        } catch (NumberFormatException notPlain) {
            return NumberParser.parse(what, typed, unit);
        }
    }
}
