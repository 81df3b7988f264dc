package weir.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.SavedConnections;
import weir.connect.Source;

/** SOURCE and the options that choose a queue in it, as every command takes them. */
final class SourceOptions {
    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "A saved connection's name, a postgres:// or JDBC URL, or a libpq key=value string.")
    private String source = "";

    @Option(names = "--table", paramLabel = "[SCHEMA.]NAME", description = "The job table, where there are several.")
    private @Nullable String table;

    @Option(names = "--mapping", paramLabel = "PRESET|FILE", description = "How to read the table.")
    private @Nullable String mapping;

    @Option(names = "--primary", paramLabel = "URL", description = "Where actions go, if SOURCE is a standby.")
    private @Nullable String primary;

    Profile profile(Home home) {
        Profile profile = new SavedConnections(home).resolve(source);
        // The window may save the profile, and be started from another folder next time.
        String chosenMapping = mapping != null && Files.isRegularFile(Path.of(mapping))
                ? Path.of(mapping).toAbsolutePath().toString()
                : mapping;
        return profile.withQueue(
                        table == null ? profile.table() : table,
                        chosenMapping == null ? profile.mapping() : chosenMapping)
                .withSources(profile.source(), primary == null ? profile.primary() : Source.parse(primary));
    }

    /** Whether SOURCE was typed as an address, not as a saved connection's name. */
    boolean isAddress() {
        return SavedConnections.isAddress(source);
    }
}
