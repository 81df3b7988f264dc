package weir.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.model.Answers;
import weir.model.Delivery;
import weir.model.JobState;
import weir.model.UsageException;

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

    @Option(names = "--zone", paramLabel = "ZONE", description = "The zone of timestamps that have none, such as UTC.")
    private @Nullable String zone;

    @Option(names = "--state", paramLabel = "VALUE=STATE", description = "What a state's value means, as in 0=queued.")
    private List<String> states = new ArrayList<>();

    /** Takes out each {@code --state} that is no answer, for a command that also chooses its jobs by that option. */
    List<String> takePlainStates() {
        List<String> plain =
                states.stream().filter(typed -> !typed.contains("=")).toList();
        states.removeAll(plain);
        return plain;
    }

    private Answers answers(Answers saved) {
        Answers answers = zone == null ? saved : saved.with(Answers.Setting.ZONE, zone);
        for (String typed : states) {
            int split = typed.lastIndexOf('=');
            if (split < 0 && !typed.isBlank()) {
                throw new UsageException("Write --state VALUE=STATE, such as 0=queued. \"" + typed + "\" has no =.");
            }
            answers = split < 0
                    ? answers.withMeanings(Map.of())
                    : answers.with(typed.substring(0, split), JobState.parse(typed.substring(split + 1)));
        }
        return answers;
    }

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

        return chosen.withAnswers(answers(chosen.answers()))
                .withDelivery(override(delivery, chosen.delivery(), Delivery::parse));
    }

    private static <T> @Nullable T override(@Nullable String given, @Nullable T saved, Function<String, T> parse) {
        if (given == null) {
            return saved;
        }
        return given.isBlank() ? null : parse.apply(given);
    }
}
