package weir.ui.kit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import weir.connect.Home;
import weir.connect.JsonFiles;
import weir.queue.UsageException;

/** The choices about the window that outlast it, kept in {@code window.json}. */
public final class Preferences {
    private static final int VERSION = 1;
    private static final long USUAL_TARGET_SECONDS = 300;

    /** Handoff targets are in seconds, by connection name; zero is none. */
    record Stored(
            int version, @Nullable Theme theme, @Nullable Map<String, Long> handoffTargets) {
        static final Stored USUAL = new Stored(VERSION, null, null);

        Map<String, Long> targets() {
            return new TreeMap<>(Objects.requireNonNullElse(handoffTargets, Map.of()));
        }
    }

    private final Path file;
    private Stored chosen = Stored.USUAL;
    private @Nullable String problem;

    /** Reads the file, so it is not for the FX thread. One that cannot be read gives the usual choices. */
    public Preferences(Home home) {
        file = home.settings().resolve("window.json");
        try {
            chosen = read();
        } catch (UsageException unreadable) {
            problem = unreadable.getMessage();
        }
    }

    /** Why the stored choices could not be read, if so. */
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    public Theme theme() {
        return Objects.requireNonNullElse(chosen.theme(), Theme.SYSTEM);
    }

    /** The handoff age that a connection's queue should stay under; zero for none. */
    public Duration handoffTarget(String connection) {
        return Duration.ofSeconds(chosen.targets().getOrDefault(connection, USUAL_TARGET_SECONDS));
    }

    public void setTheme(Theme theme, Background background, Notices notices) {
        change(stored -> new Stored(VERSION, theme, stored.handoffTargets()), background, notices);
    }

    public void setHandoffTarget(String connection, Duration target, Background background, Notices notices) {
        change(
                stored -> {
                    Map<String, Long> targets = stored.targets();
                    targets.put(connection, target.toSeconds());
                    return new Stored(VERSION, stored.theme(), targets);
                },
                background,
                notices);
    }

    private void change(UnaryOperator<Stored> change, Background background, Notices notices) {
        chosen = change.apply(chosen);
        // Read again first: that keeps another window's choices, and leaves an unreadable file alone.
        background.inOrder(
                () -> JsonFiles.write(file, change.apply(read())),
                failure -> notices.warning("That choice was not saved", failure.sentence()));
    }

    private Stored read() {
        return Files.exists(file) ? JsonFiles.read(file, Stored.class, VERSION) : Stored.USUAL;
    }
}
