package weir.mapping.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.db.Database;
import weir.mapping.spec.ClaimOrder;
import weir.mapping.spec.Mapping;
import weir.model.Answers;
import weir.model.Answers.Setting;
import weir.testing.TestDatabase;

class ClaimOrderFinderTest {
    private static final TestDatabase OWNER = TestDatabase.empty();
    private static final Database DATABASE = Database.open(OWNER.owner());

    @AfterAll
    static void drop() {
        DATABASE.close();
        OWNER.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CREATE INDEX ON jobs (queue, priority DESC, run_at) WHERE status = 'pending' | priority desc, ready_at
            CREATE INDEX ON jobs (status, queue, priority, run_at, id)                   | priority, ready_at, key
            CREATE INDEX ON jobs (priority DESC NULLS LAST, id) WHERE status = 'pending' | priority desc nulls last, key
            ALTER TABLE jobs DROP priority, DROP run_at; CREATE INDEX ON jobs (status, created_at) | enqueued_at
            ALTER TABLE jobs DROP priority; CREATE INDEX ON jobs (status, created_at)    |
            CREATE INDEX ON jobs (run_at) WHERE status = 'pending'                       |
            CREATE INDEX ON jobs (priority, run_at) WHERE status = 'failed'              |
            CREATE INDEX ON jobs (status, priority, run_at); CREATE INDEX ON jobs (status, priority DESC, run_at) |
            ALTER TABLE jobs ALTER priority TYPE text; CREATE INDEX ON jobs (status, priority, run_at) |
            """)
    void theClaimIndexGivesTheOrder(String change, String order) {
        assertThat(detect(change, Answers.NONE).claimOrder()).isEqualTo(order == null ? null : ClaimOrder.parse(order));
    }

    @Test
    void aTypedOrderIsKeptWhenTheMappingIsEditedAgain() {
        Mapping mapping = detect("SELECT 1", typed(" Priority  DESC,ready-at ASC across queues"));

        assertThat(MappingDetector.answersIn(mapping).get(Setting.CLAIM_ORDER))
                .contains("priority desc, ready_at across queues");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run_at            | Use one of: priority, ready_at, enqueued_at, key
            priority downward | is not part of a claim order
            key, key desc     | names a field twice
            priority, key     | names "priority", so "jobs" needs a column for it
            """)
    void aMistakeIsNamed(String order, String message) {
        assertThatThrownBy(() -> detect("ALTER TABLE jobs DROP priority", typed(order)))
                .hasMessageContaining(message);
    }

    private static Answers typed(String order) {
        return Answers.NONE.with(Setting.CLAIM_ORDER, order);
    }

    private static Mapping detect(String change, Answers answers) {
        OWNER.execute("""
                DROP TABLE IF EXISTS jobs;
                CREATE TABLE jobs (id serial PRIMARY KEY, queue text, status text NOT NULL DEFAULT 'pending',
                    priority int DEFAULT 0, created_at timestamptz DEFAULT now(), run_at timestamptz DEFAULT now());
                INSERT INTO jobs (status) VALUES ('pending'), ('running'), ('done'), ('failed');
                """ + change);
        return MappingDetector.detect(DATABASE, "jobs", answers).orElseThrow().readable();
    }
}
