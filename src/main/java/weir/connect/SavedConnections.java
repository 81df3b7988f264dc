package weir.connect;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.queue.UsageException;

/** The connections in {@code connections.json}, most recently used first. Passwords are never among what is saved. */
public final class SavedConnections {
    private static final int VERSION = 1;

    record Stored(
            int version, @JsonProperty(required = true) List<Entry> connections) {}

    record Entry(
            @JsonProperty(required = true) String name,
            @JsonProperty(required = true) String source,
            @Nullable String primary,
            @Nullable String table,
            @Nullable String mapping,
            boolean actions,
            boolean production) {

        static Entry of(Profile profile) {
            Source primary = profile.primary();
            return new Entry(
                    profile.name().strip(),
                    whole(profile.source()),
                    primary == null ? null : whole(primary),
                    profile.table(),
                    profile.mapping(),
                    profile.actions(),
                    profile.production());
        }

        /** Names the place in full, so that PGHOST and its like cannot later point the connection elsewhere. */
        private static String whole(Source source) {
            return source.with("host", source.host())
                    .with("port", source.port())
                    .with("dbname", source.database())
                    .with("user", source.user())
                    .toString();
        }

        Profile profile() {
            return new Profile(
                    name,
                    Source.parse(source),
                    primary == null ? null : Source.parse(primary),
                    table,
                    mapping,
                    actions,
                    production);
        }

        boolean isCalled(String other) {
            return name.equalsIgnoreCase(other.strip());
        }
    }

    private final Path file;

    public SavedConnections(Home home) {
        this.file = home.settings().resolve("connections.json");
    }

    public List<Profile> all() {
        return entries().stream().map(Entry::profile).toList();
    }

    public Optional<Profile> named(String name) {
        return entries().stream()
                .filter(entry -> entry.isCalled(name))
                .findFirst()
                .map(Entry::profile);
    }

    /** Reads a command's SOURCE: a saved connection's name, or an address. */
    public Profile resolve(String source) {
        if (isAddress(source)) {
            return Profile.of(Source.parse(source));
        }
        // The text is not repeated: it may be a mistyped address with a password in it.
        return named(source)
                .orElseThrow(() -> new UsageException("No saved connection has that name"
                        + (entries().isEmpty()
                                ? ""
                                : " (there are: "
                                        + String.join(
                                                ", ",
                                                entries().stream()
                                                        .map(Entry::name)
                                                        .toList()) + ")")
                        + ". Give a name, or a URL such as postgres://user@host:5432/database."));
    }

    public static boolean isAddress(String source) {
        return source.contains("://") || source.contains("=");
    }

    /** Saves a connection as the most recent one, in place of any with its name. */
    public synchronized void save(Profile profile) {
        if (profile.name().isBlank() || isAddress(profile.name())) {
            throw new UsageException("A connection needs a name, without = or :// in it.");
        }
        JsonFiles.write(
                file,
                new Stored(
                        VERSION,
                        Stream.concat(Stream.of(Entry.of(profile)), without(profile.name()))
                                .toList()));
    }

    public synchronized void remove(String name) {
        JsonFiles.write(file, new Stored(VERSION, without(name).toList()));
    }

    private Stream<Entry> without(String name) {
        return entries().stream().filter(entry -> !entry.isCalled(name));
    }

    private List<Entry> entries() {
        return Files.exists(file) ? JsonFiles.read(file, Stored.class, VERSION).connections() : List.of();
    }
}
