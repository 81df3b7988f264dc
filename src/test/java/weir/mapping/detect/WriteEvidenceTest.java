package weir.mapping.detect;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.db.Database;
import weir.model.Answers;
import weir.model.Delivery;
import weir.model.Doubt;
import weir.testing.TestDatabase;

/** Each case changes a plain table of jobs in one way. An empty last cell means that it may be written. */
class WriteEvidenceTest {
    private static final TestDatabase OWNER = TestDatabase.empty();
    private static final Database DATABASE = Database.open(OWNER.owner());

    @AfterAll
    static void drop() {
        DATABASE.close();
        OWNER.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT 1                                                                       | no lease, lock or claim index
            ALTER TABLE jobs ADD started_at timestamptz, ADD worker text                   | no lease, lock or claim index
            ALTER TABLE jobs ADD processing_at timestamptz DEFAULT now()                   | no lease, lock or claim index
            ALTER TABLE jobs ADD heartbeat_at timestamptz DEFAULT now()                    | no lease, lock or claim index
            ALTER TABLE jobs ADD locked_until timestamptz                                  | no lease, lock or claim index
            ALTER TABLE jobs ADD locked_until timestamptz; UPDATE jobs SET locked_until = now() WHERE status = 'running' |
            ALTER TABLE jobs ADD claimed_by text; UPDATE jobs SET claimed_by = 'w' WHERE status = 'running' |
            ALTER TABLE jobs ADD locked_at timestamptz DEFAULT now(), ADD celery_id text   | celery_id suggests a broker
            CREATE INDEX ON jobs (created_at) WHERE status = 'pending'                     |
            CREATE INDEX ON jobs (id) WHERE status IN ('pending', 'running')               | no lease, lock or claim index
            ALTER TABLE jobs ADD run_at timestamptz DEFAULT now(); CREATE INDEX ON jobs (run_at) WHERE status IN ('pending', 'running') |
            ALTER TABLE jobs ADD run_at timestamptz DEFAULT now(); CREATE INDEX ON jobs (run_at, status) |
            ALTER TABLE jobs ADD message_id text; CREATE INDEX ON jobs (id) WHERE status = 'pending' | message_id suggests a broker
            ALTER TABLE jobs ADD message_id text, ADD locked_at timestamptz DEFAULT now()  |
            ALTER TABLE jobs ADD meta jsonb DEFAULT '{"celery_task_id": "a"}'; CREATE INDEX ON jobs (id) WHERE status = 'pending' | "celery_task_id" suggests
            CREATE INDEX ON jobs (status, created_at)                                      | no lease, lock or claim index
            CREATE INDEX ON jobs (created_at) WHERE status = 'failed'                      | no lease, lock or claim index
            CREATE INDEX ON jobs (created_at) WHERE status <> 'pending'                    | no lease, lock or claim index
            CREATE INDEX ON jobs (user_id) WHERE status = 'pending'                        | no lease, lock or claim index
            CREATE UNIQUE INDEX ON jobs (id) WHERE status = 'pending'                      | no lease, lock or claim index
            ALTER TABLE jobs ADD run_at timestamptz NOT NULL DEFAULT now(); CREATE INDEX ON jobs (status, run_at) |
            ALTER TABLE jobs ADD priority int NOT NULL DEFAULT 0; CREATE INDEX ON jobs (status, priority DESC, id) |
            ALTER TABLE jobs ADD scheduled_at timestamptz; CREATE INDEX ON jobs (status, scheduled_at) | no lease, lock or claim index
            CREATE TABLE outbox (body jsonb); CREATE INDEX ON jobs (id) WHERE status = 'pending' | through outbox
            """)
    void deliveryNeedsEvidence(String change, String doubt) {
        check(change, Answers.NONE, doubt);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT 1                                                                       |
            ALTER TABLE jobs ADD doc jsonb; UPDATE jobs SET doc = jsonb_build_object('a', jsonb_build_object('phase', upper(status))) | doc holds a copy
            ALTER TABLE jobs ADD doc text; UPDATE jobs SET doc = concat(repeat('x', 20000), ' "state": "', status, '"') | doc holds a copy
            ALTER TABLE jobs ADD doc bytea; UPDATE jobs SET doc = convert_to(json_build_object('s', status)::text, 'UTF8') | doc holds a copy
            ALTER TABLE jobs ADD doc text; UPDATE jobs SET doc = concat('a: 1', chr(10), 'state: :', status, chr(10)) | doc holds a copy
            ALTER TABLE jobs ADD doc jsonb; UPDATE jobs SET doc = jsonb_build_object('status', replace(replace(status, 'pending', 'Enqueued'), 'done', 'Succeeded')) | doc holds a copy
            ALTER TABLE jobs ADD result jsonb; UPDATE jobs SET result = jsonb_build_object('status', status) WHERE status IN ('done', 'failed') |
            ALTER TABLE jobs ADD args jsonb DEFAULT '{"order": 7, "status": "pending"}'   |
            ALTER TABLE jobs ADD lock_version int DEFAULT 0                                | lock_version may have to rise
            ALTER TABLE jobs ADD "RowVersion" bytea                                        | RowVersion may have to rise
            ALTER TABLE jobs ADD version text DEFAULT '2.1.0'                              |
            CREATE TABLE job_transitions (job_id int, to_state text)                       | job_transitions may hold part
            CREATE TABLE wake (ref int PRIMARY KEY REFERENCES jobs, at timestamptz)        | wake may hold part
            CREATE TABLE ready_executions (job_id int, body text)                          | ready_executions may hold part
            CREATE TABLE job_notes (id int, job_id int REFERENCES jobs, note text, http_status int) |
            CREATE TABLE job_results (job_id int PRIMARY KEY REFERENCES jobs, body jsonb)  |
            INSERT INTO jobs (status) VALUES ('dead')                                      | is final?
            INSERT INTO jobs (status) VALUES ('dead'), ('cancelled'); CREATE INDEX ON jobs (id) WHERE status = 'pending' |
            CREATE INDEX ON jobs (id) WHERE status IN ('pending', 'failed')                | Their index holds those jobs
            ALTER TABLE jobs ADD next_retry_at timestamptz; UPDATE jobs SET attempts = 1, next_retry_at = now() + '1 h' WHERE status = 'failed' | a time ahead in next_retry_at
            INSERT INTO jobs (status) VALUES ('parked'); CREATE INDEX ON jobs (id) WHERE status = 'parked' | wait for a worker as "parked"
            ALTER TABLE jobs ADD doc jsonb; UPDATE jobs SET doc = jsonb_build_object('status', length(status) * ascii(status)) | doc holds a copy
            ALTER TABLE jobs ADD max_attempts int DEFAULT 3; UPDATE jobs SET attempts = 1 WHERE status = 'failed' | have attempts left
            ALTER TABLE jobs ADD processed boolean                                         | the flag processed
            ALTER TABLE jobs ADD retries_left int                                          | retries_left may bar
            CREATE INDEX ON jobs (id) WHERE status = 'pending' AND attempts < 5            | index tests attempts
            ALTER TABLE jobs ADD locked_at timestamptz; CREATE INDEX ON jobs (id) WHERE status = 'pending' AND locked_at IS NULL |
            INSERT INTO jobs (status) VALUES ('skipped')                                   |
            """)
    void anAnswerAboutDeliveryLeavesTheOtherDoubts(String change, String doubt) {
        check(change, Answers.NONE.with(Delivery.POLL), doubt);
    }

    private static void check(String change, Answers answers, String doubt) {
        OWNER.execute("""
                DROP SCHEMA public CASCADE; CREATE SCHEMA public;
                CREATE TABLE jobs (id serial PRIMARY KEY, status text, user_id int, attempts int, created_at timestamptz DEFAULT now());
                INSERT INTO jobs (status) SELECT unnest('{pending,running,done,failed}'::text[]) FROM generate_series(1, 3);
                """ + change);
        TableRanking survey = new TableRanking(DATABASE);
        List<Doubt> doubts = survey.examine(survey.choose("jobs").orElseThrow())
                .propose(answers)
                .doubts();

        if (doubt == null) {
            assertThat(doubts).isEmpty();
        } else {
            assertThat(doubts)
                    .singleElement()
                    .extracting(Doubt::sentence)
                    .asString()
                    .contains(doubt);
        }
    }
}
