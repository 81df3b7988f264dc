package weir.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import weir.db.saved.Profile;
import weir.store.JsonFiles;

/** Mapping files for fixtures/tasks.sql. */
public final class TasksMapping {
    private TasksMapping() {}

    /** A connection that reads the rows of which that SQL is true, or all of them if it is empty. */
    public static Profile where(TestDatabase database, Path folder, String where) {
        return profile(database, folder, where.isEmpty() ? "" : "\"where\": " + quoted(where) + ",", "\"tenant\"");
    }

    /** A connection whose tenant is that SQL. */
    public static Profile tenant(TestDatabase database, Path folder, String sql) {
        return profile(database, folder, "", "{\"sql\": " + quoted(sql) + "}");
    }

    private static String quoted(String text) {
        return JsonFiles.MAPPER.writeValueAsString(text);
    }

    private static Profile profile(TestDatabase database, Path folder, String where, String tenant) {
        try {
            Path file =
                    Files.writeString(Files.createTempFile(folder, "mapping", ".json"), """
                    {"version": 1, "name": "tasks", "jobs": {"table": "tasks", %s
                      "columns": {"key": "id", "queue": "queue", "state": "status", "enqueued_at": "created_at",
                                  "ready_at": "run_at", "attempt": "attempts", "tenant": %s},
                      "states": {"queued": ["pending"], "running": ["running"], "done": ["succeeded"], "failed": ["dead"]}}}
                    """.formatted(where, tenant));
            return Profile.of(database.owner()).withQueue(null, file.toString());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
