package weir.ui.kit;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import weir.model.Finding;
import weir.model.UsageException;
import weir.store.AppFolders;
import weir.store.JsonFiles;

/** The window's settings, kept in {@code window.json}. */
public final class Preferences {
    private static final int VERSION = 1;
    private static final long DEFAULT_TARGET_SECONDS = Finding.USUAL_TARGET.toSeconds();
    private static final ZoneId UTC = ZoneId.of("UTC");

    /** Where the window lies when it is not maximised, in the desktop's coordinates, which also tell the screen. */
    public record Place(double x, double y, double width, double height, boolean maximised) {}

    /** A column of a list. Their order is that on the screen. */
    public record Column(String title, double width, boolean hidden) {}

    /** The file. Handoff targets and ranges are in seconds, by connection name; columns are by table. */
    static final class Stored {
        public int version = VERSION;
        public Theme theme = Theme.SYSTEM;
        public boolean utc;

        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        public boolean quietDesktop;

        public @Nullable Place place;
        public Map<String, Long> handoffTargets = new TreeMap<>();
        public Map<String, Long> ranges = new TreeMap<>();
        public Map<String, List<Column>> columns = new TreeMap<>();
    }

    private final Path file;
    private final ObjectProperty<ZoneId> zone = new SimpleObjectProperty<>();
    private Stored current = new Stored();
    private @Nullable String readFailure;
    private Consumer<Runnable> writer = _ -> {};

    /** Reads the file, so it is not for the FX thread. If it cannot be read, the defaults apply. */
    public Preferences(AppFolders home) {
        file = home.settings().resolve("window.json");
        try {
            current = read();
        } catch (UsageException unreadable) {
            readFailure = unreadable.getMessage();
        }
        zone.set(zoneFor(current.utc));
    }

    /** From now on changes are saved, unless the file could not be read, which is then said once. */
    public void saveThrough(Background background, Notices notices) {
        if (readFailure != null) {
            notices.warning("The window's settings were not read, and will not be saved", readFailure);
        } else {
            writer = write -> background.writeInOrder(
                    write, failure -> notices.warning("The window's settings were not saved", failure.sentence()));
        }
    }

    public Theme theme() {
        return current.theme;
    }

    public void setTheme(Theme theme) {
        change(stored -> stored.theme = theme);
    }

    /** The zone that times are shown in. */
    public ObservableValue<ZoneId> zone() {
        return zone;
    }

    public boolean isUtc() {
        return current.utc;
    }

    public void switchZone() {
        boolean utc = !current.utc;
        change(stored -> stored.utc = utc);
        zone.set(zoneFor(utc));
    }

    private static ZoneId zoneFor(boolean utc) {
        return utc ? UTC : ZoneId.systemDefault();
    }

    public boolean notifiesDesktop() {
        return !current.quietDesktop;
    }

    public void setNotifiesDesktop(boolean wanted) {
        change(stored -> stored.quietDesktop = !wanted);
    }

    public Optional<Place> place() {
        return Optional.ofNullable(current.place);
    }

    public void setPlace(Place place) {
        if (!place.equals(current.place)) {
            change(stored -> stored.place = place);
        }
    }

    /** The handoff age that a connection's queue should stay under; zero for none. */
    public Duration handoffTarget(String connection) {
        return Duration.ofSeconds(current.handoffTargets.getOrDefault(connection, DEFAULT_TARGET_SECONDS));
    }

    public void setHandoffTarget(String connection, Duration target) {
        change(stored -> stored.handoffTargets.put(connection, target.toSeconds()));
    }

    /** The range last chosen for a connection's charts. */
    public Optional<Duration> range(String connection) {
        return Optional.ofNullable(current.ranges.get(connection)).map(Duration::ofSeconds);
    }

    public void setRange(String connection, Duration range) {
        change(stored -> stored.ranges.put(connection, range.toSeconds()));
    }

    /** Empty until someone arranges that table's list. */
    public List<Column> columns(String table) {
        return current.columns.getOrDefault(table, List.of());
    }

    public void setColumns(String table, List<Column> columns) {
        change(stored -> stored.columns.put(table, columns));
    }

    private void change(Consumer<Stored> change) {
        change.accept(current);
        // Read again first: that keeps another window's choices, and leaves an unreadable file alone.
        writer.accept(() -> JsonFiles.locked(file, () -> {
            Stored stored = read();
            change.accept(stored);
            JsonFiles.write(file, stored);
        }));
    }

    private Stored read() {
        Stored stored = Files.exists(file) ? JsonFiles.read(file, Stored.class, VERSION) : new Stored();
        if (Stream.of(stored.theme, stored.handoffTargets, stored.ranges, stored.columns)
                .anyMatch(Objects::isNull)) {
            throw new UsageException(file + " has a null in it. Give that key a value, or remove it.");
        }
        return stored;
    }
}
