package weir.alert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import weir.history.Resolution;
import weir.model.DatabaseException;
import weir.secrets.Secrets;
import weir.sql.Sql;
import weir.store.AtomicFile;
import weir.store.SqliteFile;

/**
 * A queue's alerts, shared by every Weir that watches it from this computer, so that only one of them posts each.
 * While the file cannot be used, alerts go on without it: posting one twice is better than not at all.
 */
final class AlertLog implements AutoCloseable {
    /** An alert that no Weir has confirmed for this long is no longer watched. */
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(2);

    private static final long MAX_BYTES = 4_000_000;
    private static final int MAX_ALERTS = 2000;
    private static final long UNLOGGED = 0;

    private final SqliteFile store;
    private final Secrets secrets;
    private @Nullable String problem;

    AlertLog(@Nullable Path file, Secrets secrets) {
        this.secrets = secrets;
        store = open(file);
    }

    private static SqliteFile open(@Nullable Path file) {
        return new SqliteFile(
                file, List.of(Sql.load(AlertLog.class, "format-1"), Sql.load(AlertLog.class, "format-2")), MAX_BYTES);
    }

    /** Copies the alerts of another log of the same queue, and sets that file aside unless a Weir is still using it. */
    void merge(Path otherFile) {
        if (!Files.exists(otherFile)) {
            return;
        }
        List<Map<String, Object>> rows;
        try (SqliteFile other = open(otherFile)) {
            rows = other.read(handle -> handle.createQuery("SELECT * FROM alerts ORDER BY id")
                    .mapToMap()
                    .list());
        }
        boolean inUse = SqliteFile.isInUse(otherFile);
        store.write(handle -> rows.stream()
                .filter(row -> !inUse || row.get("ended") != null)
                .mapToInt(row -> run(handle, "merge", row))
                .sum());
        if (!inUse) {
            AtomicFile.setAside(otherFile, "merged");
        }
    }

    /** Joins the alert that another Weir has raised for that signal and place, if there is one. */
    Alert raise(AlertSignal signal, String place, Instant at, String evidence) {
        String sentence = secrets.mask(evidence);
        Alert unlogged = new Alert(UNLOGGED, signal, place, at, sentence, null, false);
        return attempt(unlogged, handle -> {
            tidy(handle, at);
            run(
                    handle,
                    "raise",
                    Map.of("signal", signal.name(), "place", place, "at", at.getEpochSecond(), "sentence", sentence));
            return newest(handle).stream()
                    .filter(alert -> alert.signal() == signal && alert.place().equals(place) && alert.isActive())
                    .findFirst()
                    .orElse(unlogged);
        });
    }

    void end(Alert alert, Instant at) {
        Map<String, ?> values = Map.of("id", alert.id(), "at", at.getEpochSecond(), "cleared", alert.cleared());
        attempt(0, handle -> run(handle, "end", values));
    }

    /** Whether this Weir is the one to post that the alert was raised, or that it ended. */
    boolean claim(Alert alert) {
        int stage = alert.isActive() ? 1 : 2;
        return alert.id() == UNLOGGED
                || attempt(true, handle -> run(handle, "claim", Map.of("id", alert.id(), "stage", stage)) == 1);
    }

    /** Confirms the active alerts, and lists all, newest first. If the file cannot be used, it lists the active ones. */
    List<Alert> refresh(List<Alert> active, Instant now) {
        return attempt(active, handle -> {
            active.forEach(alert -> run(handle, "confirm", Map.of("id", alert.id(), "now", now.getEpochSecond())));
            tidy(handle, now);
            List<Alert> all = newest(handle);
            all.addAll(
                    0, active.stream().filter(alert -> alert.id() == UNLOGGED).toList());
            return List.copyOf(all);
        });
    }

    private static void tidy(Handle handle, Instant now) {
        run(handle, "abandon", Map.of("now", now.getEpochSecond(), "patience", ABANDONED_AFTER.toSeconds()));
        run(handle, "expire", Map.of("before", now.minus(Resolution.HOUR.kept()).getEpochSecond(), "most", MAX_ALERTS));
    }

    /** Masks as it reads too, since an older Weir logged sentences as they were. */
    private List<Alert> newest(Handle handle) {
        return handle.createQuery(Sql.load(AlertLog.class, "list").text())
                .map((row, _) -> new Alert(
                        row.getLong("id"),
                        AlertSignal.valueOf(row.getString("signal")),
                        row.getString("place"),
                        Instant.ofEpochSecond(row.getLong("raised")),
                        secrets.mask(row.getString("sentence")),
                        row.getObject("ended") == null ? null : Instant.ofEpochSecond(row.getLong("ended")),
                        row.getBoolean("cleared")))
                .collectIntoList();
    }

    private static int run(Handle handle, String statement, Map<String, ?> values) {
        return handle.createUpdate(Sql.load(AlertLog.class, statement).text())
                .bindMap(values)
                .execute();
    }

    private <T> T attempt(T otherwise, Function<Handle, T> work) {
        try {
            T result = store.write(work);
            problem = null;
            return result;
        } catch (DatabaseException failure) {
            problem = "Alerts work, but are not being kept. " + failure.getMessage();
            return otherwise;
        }
    }

    @Nullable
    String problem() {
        return problem;
    }

    @Override
    public void close() {
        store.close();
    }
}
