package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobReader;
import weir.mapping.NamedQueues;
import weir.mapping.QueueConnection;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.TenantBacklogs;
import weir.scan.Progress;
import weir.testing.Cli;
import weir.testing.TasksMapping;
import weir.testing.TestDatabase;

/** Every count and list keeps to the named queue and the mapping's filter, and has each job once. */
class NarrowedCountsTest {
    private static final Map<JobState, String> STATES = Map.of(
            JobState.SCHEDULED, "status = 'pending' AND run_at > now()",
            JobState.QUEUED, "status = 'pending' AND run_at <= now()",
            JobState.RUNNING, "status = 'running'",
            JobState.DONE, "status = 'succeeded'",
            JobState.FAILED, "status = 'dead'");

    @AutoClose
    private final TestDatabase database = TestDatabase.empty();

    @TempDir
    Path folder;

    @Test
    void aNamedQueueHasAThirdOfTheReminders() {
        database.withTasks(600, 60, 900);

        JsonNode status = Cli.run(folder, "status", TestDatabase.url(database.reader()), "--queue", "ocr", "--json")
                .json();

        assertThat(status.at("/states/scheduled/count").asLong())
                .as(status.toString())
                .isEqualTo(300);
    }

    @Test
    void countsAndListsEqualPlainSqlWhicheverIndexesThereAre() {
        database.withTasks(600, 60, 90).execute("UPDATE tasks SET status = 'running' WHERE id % 100 = 7");
        for (String index : List.of("", "CREATE INDEX ON tasks (status, created_at)")) {
            database.execute(index);
            for (String where : List.of("", "j.kind = 'ocr.print' OR j.kind = 'webhook.send'")) {
                Profile profile = TasksMapping.where(database, folder, where);
                String filter = where.isEmpty() ? "true" : "(" + where + ")";
                assertEqualsSql(profile, filter);
                assertEqualsSql(profile.withNamedQueue("ocr"), filter + " AND queue = 'ocr'");
            }
        }
    }

    private void assertEqualsSql(Profile profile, String filter) {
        try (QueueConnection connection = QueueConnection.open(profile);
                SteppedWatch watch = new SteppedWatch(database, connection)) {
            watch.counted();
            Reading reading = watch.poll();
            Map<String, Object> truth = database.rows("SELECT "
                            + String.join(
                                    ", ",
                                    STATES.entrySet().stream()
                                            .map(state -> "count(*) FILTER (WHERE " + state.getValue() + ") AS "
                                                    + state.getKey().word())
                                            .toList())
                            + " FROM tasks j WHERE " + filter)
                    .getFirst();
            for (JobState state : STATES.keySet()) {
                List<JobRow> listed = new ArrayList<>();
                new JobReader(connection).walk(JobFilter.ALL.withStates(List.of(state)), Progress.NONE, listed::addAll);
                assertThat(List.of(reading.counts().get(state).value(), (long) listed.size()))
                        .as(state + " where " + filter)
                        .containsOnly((Long) truth.get(state.word()));
            }
            TenantBacklogs tenants = reading.tenants();
            assertThat(List.of(
                            reading.backlog().size().value(),
                            tenants.top().stream()
                                            .mapToLong(TenantBacklogs.Share::backlog)
                                            .sum()
                                    + tenants.otherBacklog(),
                            connection.namedQueues().entries().stream()
                                    .filter(entry -> profile.queue() == null
                                            || entry.name().equals(profile.queue()))
                                    .mapToLong(NamedQueues.Entry::queued)
                                    .sum()))
                    .as(filter)
                    .containsOnly((Long) truth.get("queued"));
        }
    }

    @Test
    void theOutboxCountsOnlyTheRowsOfThoseJobs() throws IOException {
        database.withTasks(0, 60, 0).execute("""
                CREATE TABLE outbox (id serial, job_id bigint, created_at timestamptz DEFAULT now(), published_at timestamptz);
                INSERT INTO outbox (job_id) SELECT id FROM tasks""");
        Profile profile = TasksMapping.where(database, folder, "");
        Path file = Path.of(profile.mapping());
        Files.writeString(file, Files.readString(file).replace("\"jobs\":", """
                "outbox": {"table": "outbox", "columns":
                  {"key": "id", "job": "job_id", "created_at": "created_at", "published_at": "published_at"}}, "jobs":"""));

        try (SteppedWatch watch = new SteppedWatch(database, QueueConnection.open(profile.withNamedQueue("ocr")))) {
            assertThat(watch.poll().unpublished().size().value()).isEqualTo(20);
        }
    }
}
