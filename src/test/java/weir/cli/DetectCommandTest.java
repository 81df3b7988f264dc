package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.testing.Cli;
import weir.testing.TestDatabase;

class DetectCommandTest {
    private final TestDatabase database = TestDatabase.empty();

    @TempDir
    Path home;

    @AfterEach
    void drop() {
        database.close();
    }

    private Cli weir(String command, String... options) {
        return Cli.run(
                home,
                Stream.concat(Stream.of(command, TestDatabase.url(database.owner())), Stream.of(options))
                        .toArray(String[]::new));
    }

    private JsonNode json(String command, String... options) {
        Cli run = weir(
                command, Stream.concat(Stream.of(options), Stream.of("--json")).toArray(String[]::new));
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run.json();
    }

    @Test
    void retriesABrokerFedJobThroughItsOutbox() {
        database.execute(TestDatabase.fixture("ingestions"));
        JsonNode status = json("status");
        assertThat(status.at("/states/queued/count").asInt()).isEqualTo(2);
        assertThat(status.at("/states/done/count").asInt()).isEqualTo(1);
        assertThat(status.get("handoff_age_s").asDouble()).isBetween(300.0, 590.0);
        assertThat(weir("find", "doc-456").out()).contains("ing-123");

        json("retry", "--job", "ing-123", "--reason", "mended", "--yes");
        assertThat(database.count("SELECT count(*) FROM ingestions JOIN pending_publications USING (ingestion_id)"
                        + " WHERE ingestion_id = 'ing-123' AND status = 'ACCEPTED' AND published_at IS NULL"
                        + " AND updated_at = pending_publications.created_at"))
                .isOne();
    }

    @Test
    void servesAPollerAndTakesItsTimeoutFromTheUser() {
        database.execute(TestDatabase.fixture("poller"))
                .execute("UPDATE jobs SET payload = '{\"article\": \"zebra\"}', type = 'translate' WHERE id = 77");
        assertThat(json("status").get("backlog").asInt()).isEqualTo(30);
        assertThat(weir("find", "zebra").out()).contains("77");
        assertThat(json("retry", "--state", "failed", "--reason", "mended", "--delivery", "poll", "--yes")
                        .get("changed")
                        .asInt())
                .isEqualTo(3);

        database.execute("UPDATE jobs SET status = 'failed' WHERE id = 36");
        String file = home.resolve("jobs.json").toString();
        assertThat(weir("detect", "--stuck-after", "10s", "--delivery", "poll", "--out", file)
                        .out())
                .contains("public.jobs", "pending", "counts the wait too", "two previews");
        assertThat(json("status", "--mapping", file).get("expired_leases").asInt())
                .isEqualTo(5);
        assertThat(json("requeue", "--job", "31", "--reason", "died", "--mapping", file)
                        .get("notes")
                        .toString())
                .contains("preview again");
        assertThat(weir("detect", "--out", file).err()).contains("exists already");

        database.execute("ALTER TABLE jobs ADD updated_at timestamptz DEFAULT now()");
        assertThat(weir("detect", "--stuck-after", "10s").out()).contains("older than the claim", "two previews");
        database.execute("ALTER TABLE jobs ADD started_at timestamptz");
        assertThat(weir("detect", "--stuck-after", "10s").out()).doesNotContain("two previews");
        assertThat(weir("detect", "--stuck-after", "10s", "--stuck-since", "updated_at")
                        .out())
                .contains("since the job's start");
    }

    @Test
    void asksForWhatOnlyTheApplicationKnows() {
        database.execute(
                "CREATE TABLE jobs (id serial PRIMARY KEY, status int DEFAULT 0, attempts int, created_at timestamp);"
                        + "INSERT INTO jobs (status, created_at) SELECT generate_series(0, 1), '2020-01-01'");
        JsonNode unsure = json("status");
        assertThat(unsure.get("doubts").findValuesAsString("value")).containsExactly("0", "1");
        assertThat(unsure.at("/states/queued/count").asInt()).isOne();
        assertThat(unsure.at("/states/queued/exact").asBoolean()).isFalse();
        assertThat(unsure.get("verdict").asString()).isNotIn("idle", "keeping up", "draining");
        Cli refused = weir("detect");
        assertThat(refused.exitCode()).isEqualTo(2);
        assertThat(refused.err()).contains("0, 1 in status", "--state 0=queued", "--zone ZONE");

        String file = home.resolve("jobs.json").toString();
        assertThat(weir("detect", "--zone", "Mars").err()).contains("not a time zone");
        json("detect", "--state", "0=queued", "--state", "1=Failed", "--zone", "europe/paris", "--out", file);
        assertThat(json("status", "--mapping", file).at("/states/failed/count").asInt())
                .isOne();
    }

    @Test
    void findsCompanionsAndWritesNothingWhereAnOutboxMayDeliver() {
        database.withPipeline().execute("ALTER TABLE parse_jobs RENAME state TO status");
        assertThat(json("detect").get("companions").propertyNames()).containsExactly("documents", "pages", "outbox");
        assertThat(weir("retry", "--state", "failed", "--reason", "mended", "--yes")
                        .err())
                .contains("--delivery");
        assertThat(database.count("SELECT count(*) FROM parse_jobs WHERE status = 'failed'"))
                .isOne();

        database.execute("UPDATE outbox SET published_at = NULL");
        assertThat(json("detect").at("/settings/delivery/value").asString()).isEqualTo("poll");
    }

    @Test
    void findsRareStatesInALargeTableAmongTablesThatItMayNotRead() {
        database.execute("""
                CREATE TABLE jobs (id int PRIMARY KEY, status text, payload text) WITH (fillfactor = 10);
                INSERT INTO jobs SELECT n, CASE n WHEN 5000 THEN 'crashed' WHEN 30000 THEN 'new' ELSE 'done' END, 'x'
                FROM generate_series(1, 30000) n;
                CREATE INDEX ON jobs (id) WHERE status <> 'done';
                DO $$ BEGIN FOR n IN 1..510 LOOP
                    EXECUTE format('CREATE TABLE jobs_%s (status int, attempts int)', n);
                END LOOP; END $$""");
        String reader = TestDatabase.url(database.role("SELECT ON jobs"));
        assertThat(Cli.run(home, "detect", reader, "--json")
                        .json()
                        .get("states")
                        .propertyNames())
                .containsExactlyInAnyOrder("crashed", "new", "done");

        database.execute("CREATE INDEX ON jobs (status)");
        assertThat(json("detect", "--table", "jobs").get("states").propertyNames())
                .contains("crashed");
        assertThat(Cli.run(home, "status", reader, "--table", "jobs_7").err()).contains("GRANT SELECT");
    }
}
