package weir.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.journal.ActionOutcome;
import weir.action.journal.JobChange;
import weir.action.journal.JournalEntry;
import weir.action.journal.SkipReason;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.demo.ScriptedService;
import weir.demo.TestWorkers;
import weir.model.DatabaseException;
import weir.testing.TestDatabase;

/** Two Weirs with one journal race the demo's workers, while triggers keep an account that Weir has no part in. */
class StressTest {
    private static final long SEED = 20270104;
    private static final int ACTIONS_EACH = 2500;
    private static final int JOBS = 80;
    private static final int PAGES = 4;

    private static final String SET_UP = """
            TRUNCATE documents CASCADE;
            INSERT INTO documents SELECT md5('doc' || n)::uuid, 't', n || '.pdf', '' FROM generate_series(1, 80) n;
            INSERT INTO parse_jobs (id, document_id, state)
                SELECT md5('job' || n)::uuid, md5('doc' || n)::uuid, 'queued' FROM generate_series(1, 80) n;
            INSERT INTO parse_pages SELECT id, n, 'queued' FROM parse_jobs, generate_series(1, 4) n;
            CREATE TABLE truth (by name, xid bigint, job uuid, page int, was text, became text, lease text, sound bool);
            CREATE FUNCTION job_truth() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
                INSERT INTO truth VALUES (session_user, txid_current(), OLD.id, 0, OLD.state, NEW.state,
                    CASE WHEN OLD.lease_expires >= clock_timestamp() THEN 'live'
                         WHEN OLD.lease_expires IS NOT NULL THEN 'expired' END,
                    NEW.attempt >= OLD.attempt AND NEW.enqueued_at = OLD.enqueued_at);
                RETURN NULL; END $$;
            CREATE FUNCTION page_truth() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$ BEGIN
                INSERT INTO truth VALUES (session_user, txid_current(), OLD.job_id, OLD.page_no, OLD.state, NEW.state,
                    NULL, NEW.attempt >= OLD.attempt);
                RETURN NULL; END $$;
            CREATE TRIGGER truth AFTER UPDATE ON parse_jobs FOR EACH ROW EXECUTE FUNCTION job_truth();
            CREATE TRIGGER truth AFTER UPDATE ON parse_pages FOR EACH ROW EXECUTE FUNCTION page_truth()""";

    @TempDir
    Path home;

    @Test
    void fiveThousandRandomActionsLoseNothingAndTheJournalEqualsWhatChanged() {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute(SET_UP)) {
            Source role = database.role(Operator.UPDATES);
            List<String> keys = List.of(Operator.text(database, "SELECT id FROM parse_jobs ORDER BY id")
                    .split(", "));
            TestWorkers pace = TestWorkers.steady(Duration.ofMillis(40))
                    .withBatch(2)
                    .withLease(Duration.ofMillis(400), Duration.ofMillis(300));
            List<ActionResult> results;
            try (ScriptedService service = ScriptedService.start(database.owner(), pace);
                    Operator one = new Operator(home, role);
                    Operator two = new Operator(home, role);
                    ExecutorService threads = Executors.newFixedThreadPool(2)) {
                service.setWorkers(3);
                results = Stream.of(
                                CompletableFuture.supplyAsync(
                                        () -> play(one, service, keys, new Random(SEED)), threads),
                                CompletableFuture.supplyAsync(
                                        () -> play(two, service, keys, new Random(-SEED)), threads))
                        .flatMap(played -> played.join().stream())
                        .toList();
                service.setOcrFailing(false);
                service.setWorkers(4);
                await().atMost(Duration.ofSeconds(60))
                        .until(() ->
                                database.count("SELECT count(*) FROM parse_jobs WHERE state IN ('queued', 'running')")
                                        == 0);
                assertJournalEqualsTruth(database, role, one, results);
            }
            assertNoHarm(database, role);
            assertThat(results).allSatisfy(result -> {
                ActionOutcome outcome = result.outcome();
                assertThat(outcome.changed() + outcome.skipped())
                        .isEqualTo(result.entry().intent().previewed());
                assertThat(String.valueOf(outcome.problem())).doesNotContain("deadlock");
            });
            assertThat(results.stream().flatMap(result -> result.skippedLate().values().stream()))
                    .as("races that were really run")
                    .contains(SkipReason.MOVED);
        }
    }

    private static List<ActionResult> play(Operator weir, ScriptedService service, List<String> keys, Random random) {
        List<ActionResult> results = new ArrayList<>();
        List<ActionResult> changed = new ArrayList<>();
        while (results.size() < ACTIONS_EACH) {
            if (random.nextInt(60) == 0) {
                service.killWorker();
                service.setWorkers(3);
                service.setOcrFailing(random.nextInt(3) == 0);
            }
            try {
                ActionResult result = !changed.isEmpty() && random.nextInt(8) == 0
                        ? weir.undo(changed.removeLast())
                        : weir.act(
                                List.of(ActionType.RETRY, ActionType.REQUEUE, ActionType.CANCEL)
                                        .get(random.nextInt(3)),
                                target(keys, random));
                results.add(result);
                if (result.outcome().changed() > 0) {
                    changed.add(result);
                }
            } catch (DatabaseException failure) {
                // A starved machine can run a preview out of time, which changes nothing.
                assertThat(failure.kind()).isIn(DatabaseException.Kind.TOO_SLOW, DatabaseException.Kind.UNREACHABLE);
            }
        }
        return results;
    }

    private static ActionTarget target(List<String> keys, Random random) {
        return random.nextInt(3) == 0
                ? new ActionTarget.Pages(keys.get(random.nextInt(JOBS)), Set.of(1 + random.nextInt(PAGES)))
                : new ActionTarget.Jobs(random.ints(1 + random.nextInt(3), 0, JOBS)
                        .mapToObj(keys::get)
                        .toList());
    }

    private static void assertJournalEqualsTruth(
            TestDatabase database, Source role, Operator weir, List<ActionResult> results) {
        List<JournalEntry> entries = weir.journal();
        assertThat(new HashSet<>(entries))
                .isEqualTo(
                        new HashSet<>(results.stream().map(ActionResult::entry).toList()));
        List<String> journalled = new ArrayList<>();
        for (JournalEntry entry : entries) {
            for (JobChange change : weir.actions.audit().changes(entry, JOBS)) {
                String row = change.afterVersion() + " " + change.job() + " ";
                journalled.add(row + "0 " + change.before().state() + " "
                        + change.after().state());
                for (JobChange.Pages pages : change.pages()) {
                    if (entry.intent().action().equals("retry")) {
                        assertThat(pages.before().state()).isNotEqualTo("done");
                    }
                    pages.numbers()
                            .forEach(page -> journalled.add(
                                    row + page + " " + pages.before().state() + " "
                                            + pages.after().state()));
                }
            }
        }
        List<String> truth = Stream.of(Operator.text(
                                database,
                                "SELECT concat_ws(' ', xid, job, page, was, became) FROM truth WHERE by = '"
                                        + role.user() + "'")
                        .split(", "))
                .sorted()
                .toList();
        assertThat(journalled.stream().sorted().toList())
                .hasSizeGreaterThan(2000)
                .isEqualTo(truth);
    }

    private static void assertNoHarm(TestDatabase database, Source role) {
        String byWeir = "SELECT count(*) FROM truth WHERE by = '" + role.user() + "' AND ";
        assertThat(database.count("SELECT count(*) FROM parse_jobs")).isEqualTo(JOBS);
        assertThat(database.count(byWeir + "(lease = 'live' OR became = 'running' OR NOT sound)"))
                .isZero();
        assertThat(database.count("SELECT count(*) FROM parse_jobs j JOIN parse_pages p ON p.job_id = j.id"
                        + " WHERE j.state = 'done' AND p.state <> 'done'"))
                .isZero();
        assertThat(database.count("SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()"))
                .isZero();
        assertThat(database.count(byWeir + "lease = 'expired'")).isPositive();
        assertThat(database.count("SELECT count(*) FROM truth WHERE lease = 'expired' AND became = 'running'"))
                .isPositive();
    }
}
