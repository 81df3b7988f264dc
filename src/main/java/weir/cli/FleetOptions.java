package weir.cli;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.capacity.NumberParser;
import weir.capacity.Polling;

/** What holds workers back, as a plan and a report take it. */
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

    /** What a script prints means the same in every locale. Anything else is read as the window reads it. */
    static double number(String what, String typed, String unit) {
        try {
            return new BigDecimal(typed.strip()).doubleValue();
        } catch (NumberFormatException notPlain) {
            return NumberParser.parse(what, typed, unit);
        }
    }
}
