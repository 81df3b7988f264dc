package weir.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.model.Delivery;

/** The options that say how to reach a database, which queue in it to use, and where its actions go. */
final class QueueOptions {
    @Option(names = "--table", paramLabel = "[SCHEMA.]NAME", description = "The job table, where there are several.")
    private @Nullable String table;

    @Option(names = "--mapping", paramLabel = "PRESET|FILE", description = "How to read the table.")
    private @Nullable String mapping;

    @Option(names = "--queue", paramLabel = "NAME", description = "One named queue, where the table holds several.")
    private @Nullable String queue;

    @Option(names = "--primary", paramLabel = "URL", description = "Where actions go, if SOURCE is a standby.")
    private @Nullable String primary;

    @Option(
            names = "--delivery",
            paramLabel = "poll|outbox|broker",
            description = "How workers hear of a job, where the table does not show it.")
    private @Nullable String delivery;

    @Mixin
    private final AccessOptions access = new AccessOptions();

    /** An option that is given empty clears what the profile says. */
    Profile applyTo(Profile profile) {
        // The profile may be saved, and be used from another folder next time.
        String chosenMapping = mapping != null && Files.isRegularFile(Path.of(mapping))
                ? Path.of(mapping).toAbsolutePath().toString()
                : mapping;
        Source chosenPrimary = override(primary, profile.primary(), Source::parse);
        Profile chosen = profile.withQueue(
                        override(table, profile.table(), name -> name),
                        override(chosenMapping, profile.mapping(), name -> name))
                .withNamedQueue(override(queue, profile.queue(), name -> name))
                .withSources(access.applyTo(profile.source()), chosenPrimary);
        return chosen.withDelivery(override(delivery, chosen.delivery(), Delivery::parse));
    }

    private static <T> @Nullable T override(@Nullable String given, @Nullable T saved, Function<String, T> parse) {
        if (given == null) {
            return saved;
        }
        return given.isBlank() ? null : parse.apply(given);
    }
}
