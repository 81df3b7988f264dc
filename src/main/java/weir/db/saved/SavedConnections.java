package weir.db.saved;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.Source;
import weir.db.libpq.SourceParser;
import weir.model.UsageException;
import weir.store.AppFolders;
import weir.store.JsonFiles;

/**
 * The connections in {@code connections.json}, most recently used first. Passwords are never among what is saved. Each
 * change reads the file again under a lock, so that none undoes another process's.
 */
public final class SavedConnections {
    private static final int VERSION = 2;

    record Stored(
            int version, @JsonProperty(required = true) List<SavedConnection> connections) {
        Stored {
            if (Objects.isNull(connections) || connections.stream().anyMatch(Objects::isNull)) {
                throw new UsageException("\"connections\" must be a list of connections.");
            }
        }
    }

    private final Path file;
    private final LibpqEnvironment environment;

    public SavedConnections(AppFolders home) {
        this(home, LibpqEnvironment.current());
    }

    public SavedConnections(AppFolders home, LibpqEnvironment environment) {
        this(home.settings().resolve("connections.json"), environment);
    }

    /** In a file of their own, as the way to a team's store is. */
    public SavedConnections(Path file, LibpqEnvironment environment) {
        this.file = file;
        this.environment = environment;
    }

    /** For listing, not connecting: one whose service is gone is given as written, where {@link #named} refuses. */
    public List<Profile> all() {
        return entries().stream()
                .map(entry -> {
                    try {
                        return entry.resolved(environment);
                    } catch (UsageException unusable) {
                        return entry.asWritten(environment);
                    }
                })
                .toList();
    }

    public Optional<Profile> named(String name) {
        return find(entries(), name).map(entry -> entry.resolved(environment));
    }

    /** A connection as it would be if it were saved and read again, ready to connect. */
    public Profile asSaved(Profile profile) {
        return SavedConnection.of(profile, environment).resolved(environment);
    }

    /** The one that was used last, ready to connect. */
    public Optional<Profile> latest() {
        return entries().stream().findFirst().map(entry -> entry.resolved(environment));
    }

    /** Reads a command's SOURCE: a saved connection's name, or an address. */
    public Profile resolve(String source) {
        return Source.isAddress(source)
                ? Profile.of(SourceParser.parse(source, environment))
                : named(source)
                        .orElseThrow(
                                () -> unknown(" Give a name, or a URL such as postgres://user@host:5432/database."));
    }

    /** Saves a connection as the most recent one, in place of any with its name. */
    public void save(Profile profile) {
        SavedConnection entry = SavedConnection.of(profile, environment);
        change(entries -> {
            entries.removeIf(other -> other.isCalled(entry.name()));
            entries.addFirst(entry);
        });
    }

    /** Saves a connection whose name must be new. */
    public void add(Profile profile) {
        SavedConnection entry = SavedConnection.of(profile, environment);
        change(entries -> {
            requireFree(entries, entry.name());
            entries.addFirst(entry);
        });
    }

    /** Changes or renames a connection, starting from what the file says of it now. */
    public void update(String name, UnaryOperator<Profile> edit) {
        change(entries -> {
            SavedConnection old = find(entries, name).orElseThrow(() -> unknown(""));
            SavedConnection edited = SavedConnection.of(edit.apply(old.asWritten(environment)), environment);
            if (!old.isCalled(edited.name())) {
                requireFree(entries, edited.name());
            }
            entries.set(entries.indexOf(old), edited);
        });
    }

    public void markAsLatest(String name) {
        change(entries -> find(entries, name).ifPresent(entry -> {
            entries.remove(entry);
            entries.addFirst(entry);
        }));
    }

    public void remove(String name) {
        change(entries -> entries.removeIf(entry -> entry.isCalled(name)));
    }

    /** Whether a profile is one of these. A URL can share a saved connection's name without being that connection. */
    public boolean holds(Profile profile) {
        return all().stream()
                .anyMatch(stored -> stored.name().equalsIgnoreCase(profile.name())
                        && stored.hasSameTarget(profile)
                        && stored.production() == profile.production());
    }

    /** The connection of that name among {@link #all}. */
    public Profile listed(String name) {
        return all().stream()
                .filter(profile -> profile.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> unknown(""));
    }

    /** The text is not repeated: it may be a mistyped address with a password in it. */
    private UsageException unknown(String advice) {
        String names = entries().stream().map(SavedConnection::name).collect(Collectors.joining(", "));
        return new UsageException("No saved connection has that name"
                + (names.isEmpty() ? "." : " (there are: " + names + ").") + advice);
    }

    private static void requireFree(List<SavedConnection> entries, String name) {
        if (find(entries, name).isPresent()) {
            throw new UsageException("A saved connection is already called \"" + name
                    + "\". Give this one another name, or edit that one.");
        }
    }

    private static Optional<SavedConnection> find(List<SavedConnection> entries, String name) {
        return entries.stream().filter(entry -> entry.isCalled(name)).findFirst();
    }

    private void change(Consumer<List<SavedConnection>> edit) {
        JsonFiles.locked(file, () -> {
            List<SavedConnection> before = entries();
            List<SavedConnection> after = new ArrayList<>(before);
            edit.accept(after);
            if (!after.equals(before)) {
                // An older Weir that shares the file keeps working until a connection needs the newer format.
                int version = after.stream().allMatch(SavedConnection::fitsFirstFormat) ? 1 : VERSION;
                JsonFiles.write(file, new Stored(version, after));
            }
        });
    }

    private List<SavedConnection> entries() {
        if (Files.notExists(file)) {
            return List.of();
        }
        List<SavedConnection> entries =
                JsonFiles.read(file, Stored.class, VERSION).connections();
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (SavedConnection entry : entries) {
            if (!names.add(entry.name())) {
                throw new UsageException(file + " has two connections called \"" + entry.name() + "\". Rename one.");
            }
        }
        return entries;
    }
}
