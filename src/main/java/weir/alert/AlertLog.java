package weir.alert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.alert.AlertTables.Merge;
import weir.model.DatabaseException;
import weir.secrets.Secrets;
import weir.sql.Sql;
import weir.store.AtomicFile;
import weir.store.SqliteFile;
import weir.store.Store;

/**
 * A queue's alerts, shared by every Weir that watches it from this computer, so that only one of them posts each.
 * While the file cannot be used, alerts go on without it: posting one twice is better than not at all.
 */
final class AlertLog implements AutoCloseable {
    private static final long MAX_BYTES = 6_000_000;
    private static final long UNLOGGED = 0;

    private final Store store;
    private final Secrets secrets;
    private Responses responses = Responses.NONE;
    private volatile @Nullable String problem;

    AlertLog(@Nullable Path file, Secrets secrets) {
        this(open(file), secrets);
    }

    AlertLog(Store store, Secrets secrets) {
        this.store = store;
        this.secrets = secrets;
    }

    private static Store open(@Nullable Path file) {
        List<Sql> formats = Stream.of("format-1", "format-2", "format-3")
                .map(AlertTables::sql)
                .toList();
        return Store.of(new SqliteFile(file, formats, MAX_BYTES));
    }

    /** Copies the alerts of another log of the same queue, and sets that file aside unless a Weir is still using it. */
    void merge(Path otherFile) {
        if (!Files.exists(otherFile)) {
            return;
        }
        List<AlertRow> rows;
        Responses others;
        try (AlertLog other = new AlertLog(otherFile, secrets)) {
            rows = other.read(AlertTables::rows);
            others = other.read(AlertTables::responses);
        }
        boolean inUse = SqliteFile.isInUse(otherFile);
        write(tables -> {
            tables.merge(
                    rows.stream()
                            .filter(row -> !inUse || row.ended() != null)
                            .map(AlertRow::abandoned)
                            .toList(),
                    Merge.ADD);
            List<Response> ours = tables.responses().all();
            others.all().reversed().stream()
                    .filter(each -> !ours.contains(each))
                    .forEach(tables::add);
        });
        if (!inUse) {
            AtomicFile.setAside(otherFile, "merged");
        }
    }

    /** Joins the alert that another Weir has raised for that signal and place, if there is one. */
    Alert raise(AlertSignal signal, String place, Instant at, String evidence) {
        String sentence = secrets.mask(evidence);
        Alert unlogged = new Alert(UNLOGGED, signal, place, at, sentence, null, false);
        long second = at.getEpochSecond();
        return attempt(unlogged, tables -> {
            tables.abandon(at);
            tables.run(
                    "raise", new AlertRow(0, signal.name(), place, second, second, sentence, null, false, 0).values());
            return alerts(tables.rows()).stream()
                    .filter(alert -> alert.signal() == signal && alert.place().equals(place) && alert.isActive())
                    .findFirst()
                    .orElse(unlogged);
        });
    }

    void end(Alert alert, Instant at) {
        Map<String, ?> values = Map.of("id", alert.id(), "at", at.getEpochSecond(), "cleared", alert.cleared() ? 1 : 0);
        attempt(0, tables -> tables.run("end", values));
    }

    /** Whether this Weir is the one to post that the alert was raised, or that it ended. */
    boolean claim(Alert alert) {
        int stage = alert.isActive() ? 1 : 2;
        return alert.id() == UNLOGGED
                || attempt(true, tables -> tables.run("claim", Map.of("id", alert.id(), "stage", stage)) == 1);
    }

    /** Confirms the active alerts, and lists all, newest first. If the file cannot be used, it lists the active ones. */
    List<Alert> refresh(List<Alert> active, Instant now) {
        return attempt(active, tables -> {
            active.forEach(alert -> tables.run("confirm", Map.of("id", alert.id(), "now", now.getEpochSecond())));
            tables.abandon(now);
            tables.expire(now);
            responses = tables.responses();
            return Stream.concat(
                            active.stream().filter(alert -> alert.id() == UNLOGGED), alerts(tables.rows()).stream())
                    .toList();
        });
    }

    /** As of the last refresh. */
    Responses responses() {
        return responses;
    }

    List<Alert> alerts(List<AlertRow> rows) {
        return rows.stream().flatMap(row -> row.alert(secrets).stream()).toList();
    }

    /** Unlike the methods above, this and {@link #write} throw if the store cannot be used. */
    <T> T read(Function<AlertTables, T> work) {
        return store.read(tables -> work.apply(new AlertTables(tables)));
    }

    void write(Consumer<AlertTables> work) {
        store.write(tables -> {
            work.accept(new AlertTables(tables));
            return true;
        });
    }

    private <T> T attempt(T otherwise, Function<AlertTables, T> work) {
        try {
            T result = store.write(tables -> work.apply(new AlertTables(tables)));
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
