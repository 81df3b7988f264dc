package weir.deployment;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestServer;

class PartitionsTest {
    private record Indexing(Index index, boolean onLeavesOnly) {}

    private static final List<Indexing> INDEXINGS = List.of(
            new Indexing(Index.COMPOSITE, false),
            new Indexing(Index.COMPOSITE, true),
            new Indexing(Index.PARTIAL, false),
            new Indexing(Index.PARTIAL, true),
            new Indexing(Index.NONE, false));

    @TempDir
    Path home;

    @Test
    void byTime() {
        play(
                "RANGE",
                "enqueued_at",
                Map.of(
                        "old", "FOR VALUES FROM (MINVALUE) TO (current_date - 20)",
                        "recent", "FOR VALUES FROM (current_date - 20) TO (current_date - 1)",
                        "latest", "FOR VALUES FROM (current_date - 1) TO (current_date + 7)",
                        "future", "DEFAULT"));
    }

    /** Here every change of state moves the row to another partition. */
    @Test
    void byState() {
        play(
                "LIST",
                "state",
                Map.of(
                        "live", "FOR VALUES IN ('queued', 'running')",
                        "done", "FOR VALUES IN ('done')",
                        "rest", "DEFAULT"));
    }

    private void play(String method, String column, Map<String, String> partitions) {
        Scenario.inEach(INDEXINGS, indexing -> {
            try (TestDatabase database = Scenario.load(TestServer.shared(), Index.NONE)) {
                database.execute("""
                        ALTER TABLE parse_jobs RENAME TO plain;
                        CREATE TABLE parse_jobs (LIKE plain, PRIMARY KEY (id, %2$s)) PARTITION BY %s (%s)
                        """.formatted(method, column));
                String index = indexing.index().sql.replace("parse_jobs_claim ", "");
                partitions.forEach((name, bounds) -> database.execute("CREATE TABLE " + name
                        + " PARTITION OF parse_jobs " + bounds + ";"
                        + (indexing.onLeavesOnly() ? index.replace("parse_jobs", name) : "")));
                database.execute("INSERT INTO parse_jobs TABLE plain; DROP TABLE plain;"
                                + (indexing.onLeavesOnly() ? "" : index))
                        .execute("ANALYZE parse_jobs");
                try (Scenario scenario = new Scenario(database, Profile.of(Scenario.operator(database)), home)) {
                    scenario.play(indexing.index());
                }
            }
        });
    }
}
