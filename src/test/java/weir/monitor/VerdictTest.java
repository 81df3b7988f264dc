package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.testing.Presets;
import weir.testing.TestDatabase;

/** Verdicts that rest on what the table holds, which {@link weir.monitor.findings.VerdictEvaluatorTest} does not have. */
class VerdictTest {
    private static final String JOBS =
            "INSERT INTO parse_jobs (id, document_id, state, attempt, enqueued_at, started_at, finished_at, lease_expires)"
                    + " SELECT gen_random_uuid(), md5('doc1')::uuid, ";

    @ParameterizedTest
    @CsvSource({"river, false", "db-scheduler, true"})
    void aMistypedQueueIsNotAnIdleOne(String preset, boolean deletes) {
        try (TestDatabase database = Presets.load(preset);
                SteppedWatch watch = new SteppedWatch(database, Presets.attach(database.owner(), "Emials "))) {
            watch.until(reading -> assertThat(reading.flow().rates()).isNotNull());

            assertThat(watch.headline().label()).isEqualTo("NO JOBS SEEN");
            assertThat(watch.headline().sentence())
                    .contains("\"Emials\"", "Did you mean \"emails\"?", "These have jobs: emails, reports");
            assertThat(watch.headline().sentence().contains("the queue is empty"))
                    .isEqualTo(deletes);
        }
    }

    @Test
    void anEmptyQueueIsIdleOnceOneOfItsJobsHasBeenSeen() {
        try (TestDatabase database = Presets.load("kestra-2");
                SteppedWatch right = new SteppedWatch(database, Presets.attach(database.owner(), "audit"));
                SteppedWatch wrong = new SteppedWatch(database, Presets.attach(database.owner(), "AUDIT"))) {
            assertThat(right.counted().unseenQueue()).isNotNull();
            wrong.counted();

            database.execute("INSERT INTO queues (type) VALUES ('audit')");
            assertThat(right.poll().unseenQueue()).isNull();
            assertThat(wrong.poll().unseenQueue()).contains("Did you mean \"audit\"?");

            database.execute("DELETE FROM queues");
            right.until(_ -> assertThat(right.headline().label()).isEqualTo("IDLE"));
        }
    }

    /** Four workers last finished a job 100 s ago, and hold live leases. */
    @ParameterizedTest
    @CsvSource({"120, LATE, may just be slow", "2, STALLED, Nothing has finished for at least 1m 4"})
    void thePastTellsSlowJobsFromDeadWorkers(int seconds, String label, String sentence) {
        try (TestDatabase database = pipeline(JOBS + """
                        'done', 1, now() - interval '30 minutes', at - interval '%1$d s', at, NULL
                        FROM generate_series(now() - interval '100 s', now() - interval '20 minutes', interval '-%1$d s') at,
                             generate_series(1, 4);""".formatted(seconds) + JOBS + """
                        'running', 1, now() - interval '30 minutes', now() - interval '100 s', NULL, now() + interval '200 s'
                        FROM generate_series(1, 4);""");
                SteppedWatch watch = new SteppedWatch(database)) {
            watch.counted();

            assertThat(watch.headline().label()).isEqualTo(label);
            assertThat(watch.headline().sentence()).contains(sentence);
        }
    }

    /** With those jobs, and one that has waited half an hour. */
    private static TestDatabase pipeline(String jobs) {
        return TestDatabase.empty()
                .withPipeline()
                .execute("TRUNCATE parse_jobs CASCADE;" + JOBS
                        + "'queued', 0, now() - interval '30 minutes', NULL, NULL, NULL;" + jobs);
    }
}
