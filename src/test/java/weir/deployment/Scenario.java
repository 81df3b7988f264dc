package weir.deployment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.testing.Jobs.arrive;
import static weir.testing.Jobs.work;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.function.ThrowingConsumer;
import weir.action.ActionService;
import weir.action.Operator;
import weir.action.TrustedMappings;
import weir.action.journal.Journal;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.health.Doctor;
import weir.health.Examination;
import weir.health.HealthCheck;
import weir.health.HealthReport;
import weir.jobs.JobFilter;
import weir.jobs.list.JobList;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.jobs.list.ListedJob;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.model.Count;
import weir.model.JobState;
import weir.model.Reading;
import weir.scan.Progress;
import weir.store.AppFolders;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.Watching;

/**
 * What a person does with Weir, which must come out the same on every deployment: watch, search, list, retry, undo and
 * examine. Each answer is compared with what the table's owner sees.
 */
final class Scenario implements AutoCloseable {
    private static final int SETTLED = 3000;
    private static final int FAILED = SETTLED / 200;
    private static final JobFilter FAILED_JOBS = JobFilter.ALL.withStates(JobState.FAILED);

    private final TestDatabase database;
    private final QueueConnection connection;
    private final ActionService actions;
    private final Watching watching;

    Scenario(TestDatabase database, Profile profile, Path home) {
        this.database = database;
        connection = QueueConnection.open(profile);
        actions = new ActionService(
                connection,
                () -> profile.withActions(true),
                new Journal(AppFolders.in(home.resolve(database.owner().database()))),
                new TrustedMappings(AppFolders.in(home)));
        watching = new Watching(profile.source());
    }

    static TestDatabase load(Source server, Index index) {
        return TestDatabase.on(server).withParseJobs(SETTLED, 200, index);
    }

    /** A role with rights on the jobs table alone, and none on its partitions. */
    static Source operator(TestDatabase database) {
        return database.role("SELECT, UPDATE ON parse_jobs", "pg_read_all_stats");
    }

    /** Runs the cases side by side, since each spends its time waiting for the monitor's next second. */
    static <T> void inEach(List<T> cases, ThrowingConsumer<T> test) {
        CompletableFuture.allOf(cases.stream()
                        .map(each -> CompletableFuture.runAsync(
                                () -> Assertions.assertDoesNotThrow(() -> test.accept(each), "With " + each),
                                task -> Thread.ofPlatform().start(task)))
                        .toArray(CompletableFuture[]::new))
                .join();
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofSeconds(90)).dontCatchUncaughtExceptions();
    }

    ActionService actions() {
        return actions;
    }

    /** Plays it all, on a table with that claim index. */
    void play(Index index) {
        countsComeRight();
        searchFindsADocument();
        listPagesThroughTheFailedJobs();
        retryAndUndo();
        doctorJudges(index);
    }

    /** Waits for a live reading that meets the requirement. */
    Reading awaitReading(Consumer<Reading> requirement) {
        return watching.until(snapshot -> {
                    assertThat(snapshot.problem()).isNull();
                    assertThat(snapshot.reading()).isNotNull();
                    requirement.accept(snapshot.reading());
                })
                .reading();
    }

    void countsComeRight() {
        Map<JobState, Long> truth = database.rows("SELECT state, count(*) FROM parse_jobs GROUP BY 1").stream()
                .collect(Collectors.toMap(
                        row -> JobState.parse((String) row.get("state")), row -> (Long) row.get("count")));
        awaitReading(reading -> {
            assertThat(reading.counts()).containsKeys(reading.states().toArray(JobState[]::new));
            reading.counts()
                    .forEach((state, count) ->
                            assertThat(count.value()).as(state.word()).isEqualTo(truth.getOrDefault(state, 0L)));
            assertThat(reading.counts().values()).allMatch(Count::exact);
        });
    }

    private void searchFindsADocument() {
        Map<String, Object> job = database.rows(
                        "SELECT id::text, document_id::text FROM parse_jobs WHERE id = md5('job200')::uuid")
                .getFirst();
        for (Object typed : job.values()) {
            assertThat(JobSearch.find(connection, (String) typed, true, Progress.NONE, _ -> {})
                            .hits())
                    .extracting(hit -> hit.job().key())
                    .containsExactly((String) job.get("id"));
        }
    }

    private void listPagesThroughTheFailedJobs() {
        JobList list = new JobReader(connection).list(FAILED_JOBS, JobSort.ENQUEUED, true);
        List<ListedJob> listed = new ArrayList<>(list.after(null, 10, Progress.NONE, _ -> {}));
        listed.addAll(list.after(listed.getLast(), 10, Progress.NONE, _ -> {}));

        assertThat(listed)
                .<Object>extracting(each -> each.job().key())
                .containsExactlyElementsOf(
                        database
                                .rows(
                                        "SELECT id::text FROM parse_jobs WHERE state = 'failed' ORDER BY enqueued_at DESC")
                                .stream()
                                .map(row -> row.get("id"))
                                .toList());
    }

    private void retryAndUndo() {
        database.execute(arrive(30)).execute(work(50, "done"));
        List<Map<String, Object>> before = table();
        assertThat(actions.obstacle()).isEmpty();

        ActionResult retry = apply(previewRetry());

        assertThat(retry.outcome().changed()).isEqualTo(FAILED);
        assertThat(database.count("SELECT count(*) FROM parse_jobs WHERE state = 'queued' AND attempt = 5"))
                .isEqualTo(FAILED);
        countsComeRight();

        ActionResult undo = apply(actions.previewUndo(retry.entry().id(), Progress.NONE));

        assertThat(undo.outcome().changed()).isEqualTo(FAILED);
        assertThat(table()).isEqualTo(before);
        countsComeRight();
    }

    Preview previewRetry() {
        return actions.preview(
                new ActionRequest(ActionType.RETRY, new ActionTarget.Matching(FAILED_JOBS)),
                ZoneOffset.UTC,
                Progress.NONE);
    }

    ActionResult apply(Preview preview) {
        return actions.apply(preview, "the scenario", Operator.unattended());
    }

    private List<Map<String, Object>> table() {
        return database.rows("SELECT * FROM parse_jobs ORDER BY id");
    }

    private void doctorJudges(Index index) {
        HealthReport report = examine();
        assertThat(report.unseen()).isEmpty();
        assertThat(report.passed().containsKey(HealthCheck.CLAIM_INDEX)).isEqualTo(index != Index.NONE);
        assertThat(report.passed().containsKey(HealthCheck.COUNTING_INDEX)).isEqualTo(index == Index.COMPOSITE);

        Examination.mend(
                database,
                List.of(HealthCheck.CLAIM_INDEX, HealthCheck.COUNTING_INDEX, HealthCheck.SEARCH_INDEXES).stream()
                        .flatMap(check -> report.outcomes().get(check).findings().stream())
                        .toList());

        assertThat(examine().passed())
                .containsKeys(
                        HealthCheck.CLAIM_INDEX,
                        HealthCheck.COUNTING_INDEX,
                        HealthCheck.SEARCH_INDEXES,
                        HealthCheck.INVALID_INDEXES);
    }

    HealthReport examine() {
        return new Doctor(Examination.SMALL).examine(connection, Progress.NONE);
    }

    @Override
    public void close() {
        watching.close();
        connection.close();
    }
}
