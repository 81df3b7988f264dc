package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.model.JobState;
import weir.model.Reading;
import weir.scan.Progress;
import weir.testing.TestDatabase;

/** A watch follows a migration at its next poll, well before its routine look at the catalog. */
class MigrationTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty().execute(TestDatabase.fixture("pg-boss"));

    private static long count(Reading reading, JobState state) {
        return reading.counts().get(state).value();
    }

    @Test
    void followsANewColumnThatHoldsJobsBack() {
        database.execute("ALTER TABLE pgboss.job DROP blocked");
        try (QueueConnection connection = QueueConnection.open(Profile.of(database.owner()));
                SteppedWatch watch = new SteppedWatch(database, connection)) {
            assertThat(count(watch.counted(), JobState.QUEUED)).isEqualTo(7);

            database.execute("""
                    ALTER TABLE pgboss.job ADD blocked boolean NOT NULL DEFAULT false;
                    UPDATE pgboss.job SET blocked = true WHERE name = 'emails' AND state = 'created'""");

            assertThat(count(watch.step(1).reading(), JobState.QUEUED)).isEqualTo(2);
            List<JobRow> listed = new ArrayList<>();
            new JobReader(connection)
                    .walk(JobFilter.ALL.withStates(List.of(JobState.QUEUED)), Progress.NONE, listed::addAll);
            assertThat(listed).hasSize(2);
        }
    }

    @Test
    void followsAReplacedColumnWithNoFailedPoll() {
        database.execute("ALTER TABLE pgboss.job DROP expire_seconds, ADD expire_in interval DEFAULT '15 min'");
        try (SteppedWatch watch = new SteppedWatch(database, QueueConnection.open(Profile.of(database.owner())))) {
            assertThat(watch.counted().backlog().size().value()).isEqualTo(6);

            database.execute("ALTER TABLE pgboss.job DROP expire_in, ADD expire_seconds int DEFAULT 10");

            assertThat(watch.step(1).reading().backlog().size().value()).isEqualTo(7);
        }
    }

    @Test
    void followsANewValueOfAnEnum() {
        database.execute("ALTER TYPE pgboss.job_state RENAME VALUE 'retry' TO 'again'");
        try (SteppedWatch watch = new SteppedWatch(database, QueueConnection.open(Profile.of(database.owner())))) {
            assertThat(count(watch.counted(), JobState.QUEUED)).isEqualTo(3);

            database.execute("ALTER TYPE pgboss.job_state RENAME VALUE 'again' TO 'retry'");

            assertThat(count(watch.step(1).reading(), JobState.QUEUED)).isEqualTo(5);
        }
    }
}
