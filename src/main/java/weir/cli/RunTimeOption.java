package weir.cli;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long a command that would never end goes on. */
final class RunTimeOption {
    @Option(names = "--for", paramLabel = "DURATION", description = "Stop after this long, such as 60s or 8h.")
    private @Nullable Duration length;

    private long began;

    void begin() {
        began = System.nanoTime();
    }

    boolean goesOn() {
        return length == null || Duration.ofNanos(System.nanoTime() - began).compareTo(length) < 0;
    }
}
