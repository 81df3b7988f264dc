package weir.cli;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --for} option of the commands that otherwise run until they are stopped. */
final class RunTimeOption {
    @Option(names = "--for", paramLabel = "DURATION", description = "Stop after this long, such as 60s or 8h.")
    private @Nullable Duration length;

    /** Tells whether a run that begins now is to go on. */
    BooleanSupplier fromNow() {
        long began = System.nanoTime();
        return () ->
                length == null || Duration.ofNanos(System.nanoTime() - began).compareTo(length) < 0;
    }
}
