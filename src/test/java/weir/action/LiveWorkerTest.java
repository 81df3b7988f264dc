package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;

/** No job is queued again while its worker may be at it, however little the table says of that worker. */
class LiveWorkerTest extends HomeMadeFixture {
    private static final String HONOURED = ", 'workers_honour_cancel': true";
    private static final String STARTED = ", 'started_at': 'started'";
    private static final String LEASE = ", 'lease_expires': 'lease'";
    private static final String FROM_START = ", 'stuck': {'since': 'started', 'after': '1h'}";
    private static final String DELETES = ", 'actions': {'cancel': {'delete': true}}";
    private static final String CHANGED = "1 job changed";

    /** Job 1 was enqueued three hours ago, edited two hours ago and claimed just now. Job 2 has never run. */
    private void claim() {
        database.execute("""
                INSERT INTO tasks (id, state, updated, started, lease, attempt)
                VALUES (1, 'running', now() - interval '2 hours', now(), now() + interval '1 hour', 1),
                       (2, 'queued', NULL, NULL, NULL, 0)""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ", 'stuck': {'since': 'created', 'after': '1h'}", DELETES})
    void withNoDeadlineAJobThatWasCancelledAsItRanIsNotRevived(String rest) {
        claim();
        map("", WITH_CANCELLED, HONOURED + rest);

        ActionResult cancel = weir.act(CANCEL, tasks("1", "2"));

        assertThat(cancel.outcome().changed()).isEqualTo(2);
        assertThat(weir.act(REQUEUE, tasks("1")).outcome().skips())
                .containsOnlyKeys(rest.equals(DELETES) ? "not found" : "may still run");
        assertThat(weir.undo(cancel).outcome().describe()).isEqualTo("1 job changed, 1 skipped (1 may still run)");
        assertThat(Operator.text(database, "SELECT id FROM tasks WHERE state = 'queued'"))
                .isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {STARTED, ", 'attempt': 'attempt'"})
    void oneWhoseRowShowsThatItNeverRanIs(String columns) {
        claim();
        map(columns, WITH_CANCELLED, HONOURED);
        database.execute("UPDATE tasks SET state = 'cancelled'");

        assertThat(act(REQUEUE, "1", "2")).isEqualTo("1 job changed, 1 skipped (1 may still run)");
        assertThat(states()).isEqualTo("cancelled, queued");
    }

    @Test
    void aTimeoutFromTheClaimBarsItUntilThatRunsOut() {
        claim();
        map(STARTED, "", HONOURED + FROM_START);

        ActionResult cancel = weir.act(CANCEL, tasks("1"));

        assertThat(weir.act(RETRY, tasks("1")).outcome().skips()).containsOnlyKeys("live lease");
        assertThat(weir.undo(cancel).outcome().skips()).containsOnlyKeys("live lease");
        database.execute("UPDATE tasks SET started = now() - interval '61 minutes' WHERE id = 1");
        assertThat(act(RETRY, "1")).isEqualTo(CHANGED);
    }

    @Test
    void aRunningJobIsNotCancelledIfItWouldThenLookLikeAnyFailedOne() {
        claim();
        map("", "", HONOURED);

        assertThat(weir.act(CANCEL, tasks("1")).outcome().skips()).containsOnlyKeys("no trace");

        database.execute("UPDATE tasks SET state = 'failed'");
        assertThat(act(RETRY, "1")).isEqualTo(CHANGED);
    }

    @Test
    void norIfTheCancelErasesItsClaimOrItHasNone() {
        claim();
        map(STARTED, WITH_CANCELLED, HONOURED + FROM_START + ", 'actions': {'cancel': {'set': {'Started': 'NULL'}}}");
        assertThat(act(CANCEL, "1", "2")).isEqualTo("1 job changed, 1 skipped (1 no trace)");

        database.execute("UPDATE tasks SET lease = NULL");
        map(LEASE, WITH_CANCELLED, HONOURED);
        assertThat(weir.act(CANCEL, tasks("1")).outcome().skips()).containsOnlyKeys("no trace");
    }

    @Test
    void aJobThatWasDeletedAsItRanComesBackOnlyAfterItsLease() {
        claim();
        database.execute("UPDATE tasks SET state = 'running', lease = now() + interval '2 seconds' WHERE id = 2");
        map(LEASE, WITH_CANCELLED, HONOURED + DELETES);
        ActionResult cancel = weir.act(CANCEL, tasks("1", "2"));

        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> weir.undo(cancel).outcome().changed() > 0);

        assertThat(Operator.text(database, "SELECT id FROM tasks")).isEqualTo("2");
        assertThat(weir.undo(cancel).outcome().skips()).containsOnlyKeys("live lease", "already undone");
    }

    @Test
    void aPageThatWasCancelledAsItRanKeepsItsJobBackUntilItsLeaseEnds() {
        database.execute("""
                INSERT INTO tasks VALUES (1, 'queued');
                CREATE TABLE pages AS SELECT 1 AS task, 1 AS page, 'running' AS state, now() + interval '1 hour' AS lease""");
        map(LEASE, WITH_CANCELLED, HONOURED + """
                , 'pages': {'table': 'pages',
                 'columns': {'job': 'task', 'page': 'page', 'state': 'state', 'lease_expires': 'lease'},
                 'states': {'queued': 'queued', 'running': 'running', 'cancelled': 'cancelled'}}""");

        ActionResult cancel = weir.act(CANCEL, tasks("1"));

        assertThat(weir.act(REQUEUE, tasks("1")).outcome().skips()).containsOnlyKeys("live lease");
        assertThat(weir.undo(cancel).outcome().skips()).containsOnlyKeys("live lease");
        database.execute("UPDATE pages SET lease = now()");
        assertThat(act(REQUEUE, "1")).isEqualTo("1 job and 1 page changed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'since': 'updated', 'after': '1h'",
                "'since': 'updated', 'after': '1h', 'heartbeat': true",
                "'since': {'sql': 'j.updated + make_interval(hours => 1)'}"
            })
    void aTimeThatWasWrittenBeforeTheClaimProvesNothing(String stuck) {
        claim();
        map("", WITH_CANCELLED, ", 'stuck': {" + stuck + "}");

        for (ActionType kind : weir.possibleActions()) {
            assertThat(weir.act(kind, tasks("1")).outcome().skips()).containsOnlyKeys("start unknown");
        }
    }

    @Test
    void norDoesADeadlineFromAnUntouchedOneOrFromAStartThatIsMissing() {
        claim();
        database.execute("UPDATE tasks SET updated = created");
        map(STARTED, "", ", 'stuck': {'since': {'sql': 'j.updated + make_interval(hours => 1)'}}");
        assertThat(weir.act(REQUEUE, tasks("1")).outcome().skips()).containsOnlyKeys("start unknown");

        database.execute("UPDATE tasks SET started = NULL");
        map(STARTED, "", ", 'stuck': {'since': {'sql': 'coalesce(j.started, j.updated)'}, 'after': '1h'}");
        assertThat(weir.act(REQUEUE, tasks("1")).outcome().skips()).containsOnlyKeys("start unknown");
    }

    @Test
    void besideAMappedStartTheTimeoutMustHavePassedSinceBoth() {
        claim();
        map(STARTED, "", ", 'stuck': {'since': 'updated', 'after': '1h', 'heartbeat': true}");
        assertThat(weir.act(REQUEUE, tasks("1")).outcome().skips()).containsOnlyKeys("live lease");

        database.execute("UPDATE tasks SET started = now() - interval '61 minutes'");
        assertThat(act(REQUEUE, "1")).isEqualTo(CHANGED);
    }

    @Test
    void aMappingMaySayThatEveryClaimSetsTheTimeUnlessThatIsTheEnqueueTime() {
        claim();
        map("", "", ", 'stuck': {'since': 'created', 'after': '1h', 'set_at_claim': true}");
        assertThat(weir.act(REQUEUE, tasks("1")).outcome().skips()).containsOnlyKeys("start unknown");

        map("", "", ", 'stuck': {'since': 'updated', 'after': '1h', 'set_at_claim': true}");
        assertThat(act(REQUEUE, "1")).isEqualTo(CHANGED);
    }
}
