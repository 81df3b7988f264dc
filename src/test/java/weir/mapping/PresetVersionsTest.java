package weir.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.mapping.resolve.MappedQueue;
import weir.model.Field;
import weir.model.JobState;
import weir.testing.Cli;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** The presets on other versions and ports of their libraries than the fixtures hold. */
class PresetVersionsTest {
    @Test
    void obanForPythonKeepsItsErrorsInOneValueAndMayHaveNoVersion() {
        try (TestDatabase database = Presets.load("oban")
                .execute(
                        "ALTER TABLE oban_jobs ALTER errors DROP DEFAULT, ALTER errors TYPE jsonb USING to_jsonb(errors); COMMENT ON TABLE oban_jobs IS NULL")) {
            MappedQueue queue = open(database);

            assertThat(queue.notes()).isEmpty();
            assertThat(count(
                            database,
                            queue,
                            queue.inState(JobState.FAILED) + " AND "
                                    + queue.jobs().sql(Field.ERROR) + " <> ''"))
                    .isEqualTo(2);
        }
    }

    @Test
    void kestrasRenamedFlowTypeIsBacklog() {
        String type = "'io.kestra.core.models.flows.FlowInterface'";
        try (TestDatabase database = Presets.load("kestra")
                .execute("ALTER TYPE queue_type ADD VALUE " + type)
                .execute("INSERT INTO queues (type) VALUES (" + type + ")")) {
            MappedQueue queue = open(database);

            assertThat(count(database, queue, queue.inState(JobState.QUEUED))).isEqualTo(6);
        }
    }

    @Test
    void aKestraTypeThatIsNotListedIsNoBacklog() {
        try (TestDatabase database =
                Presets.load("kestra-2").execute("INSERT INTO queues (type) VALUES ('a_later_broadcast')")) {
            MappedQueue queue = open(database);

            assertThat(count(database, queue, queue.inState(JobState.QUEUED))).isEqualTo(5);
        }
    }

    @Test
    void pgBossTenMayBeWrittenButNotItsArchive(@TempDir Path home) {
        try (TestDatabase database = Presets.load("pg-boss").execute("""
UPDATE pgboss.version SET version = 21;
CREATE TABLE pgboss.archive AS SELECT *, now() AS archived_on FROM pgboss.job""")) {
            String url = TestDatabase.url(database.owner());

            assertThat(open(database).readOnly()).isNull();
            assertThat(Cli.run(home, "status", url, "--table", "pgboss.archive", "--json")
                            .json()
                            .get("backlog")
                            .asInt())
                    .isLessThan(2);
            assertThat(Cli.run(home, "retry", url, "--table", "pgboss.archive", "--state", "failed", "--reason", "test")
                            .out())
                    .contains("where no worker looks");
        }
    }

    private static MappedQueue open(TestDatabase database) {
        try (QueueConnection connection = Presets.attach(database.owner(), null)) {
            return connection.queue();
        }
    }

    private static long count(TestDatabase database, MappedQueue queue, String condition) {
        return database.count("SELECT count(*) FROM " + queue.jobs().from() + " WHERE " + condition);
    }
}
