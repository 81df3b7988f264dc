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
import weir.action.ActionKind;
import weir.action.Actions;
import weir.action.Control;
import weir.action.Journal;
import weir.action.Preview;
import weir.action.Result;
import weir.action.Target;
import weir.action.Trust;
import weir.browse.JobFilter;
import weir.browse.JobList;
import weir.browse.Jobs;
import weir.browse.Listed;
import weir.browse.Progress;
import weir.browse.Search;
import weir.browse.Sort;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.Source;
import weir.health.Check;
import weir.health.Doctor;
import weir.health.Examination;
import weir.health.Report;
import weir.mapping.Attachment;
import weir.queue.Count;
import weir.queue.JobState;
import weir.queue.Reading;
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
    private final Attachment attachment;
    private final Actions actions;
    private final Watching watching;

    Scenario(TestDatabase database, Profile profile, Path home) {
        this.database = database;
        attachment = Attachment.open(profile);
        actions = new Actions(
                attachment,
                () -> profile.withActions(true),
                new Journal(Home.in(home.resolve(database.owner().database()))),
                new Trust(Home.in(home)));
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

    Actions actions() {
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
            assertThat(Search.find(attachment, (String) typed, true, Progress.NONE, _ -> {})
                            .hits())
                    .extracting(hit -> hit.job().key())
                    .containsExactly((String) job.get("id"));
        }
    }

    private void listPagesThroughTheFailedJobs() {
        JobList list = new Jobs(attachment).list(FAILED_JOBS, Sort.ENQUEUED, true);
        List<Listed> listed = new ArrayList<>(list.after(null, 10, Progress.NONE, _ -> {}));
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

        Result retry = apply(previewRetry());

        assertThat(retry.outcome().changed()).isEqualTo(FAILED);
        assertThat(database.count("SELECT count(*) FROM parse_jobs WHERE state = 'queued' AND attempt = 5"))
                .isEqualTo(FAILED);
        countsComeRight();

        Result undo = apply(actions.previewUndo(retry.entry().id(), Progress.NONE));

        assertThat(undo.outcome().changed()).isEqualTo(FAILED);
        assertThat(table()).isEqualTo(before);
        countsComeRight();
    }

    Preview previewRetry() {
        return actions.preview(ActionKind.RETRY, new Target.Matching(FAILED_JOBS), ZoneOffset.UTC, Progress.NONE);
    }

    Result apply(Preview preview) {
        return actions.apply(preview, "the scenario", Control.unattended());
    }

    private List<Map<String, Object>> table() {
        return database.rows("SELECT * FROM parse_jobs ORDER BY id");
    }

    private void doctorJudges(Index index) {
        Report report = examine();
        assertThat(report.unseen()).isEmpty();
        assertThat(report.passed().containsKey(Check.CLAIM_INDEX)).isEqualTo(index != Index.NONE);
        assertThat(report.passed().containsKey(Check.COUNTING_INDEX)).isEqualTo(index == Index.COMPOSITE);

        Examination.mend(
                database,
                List.of(Check.CLAIM_INDEX, Check.COUNTING_INDEX, Check.SEARCH_INDEXES).stream()
                        .flatMap(check -> report.outcomes().get(check).findings().stream())
                        .toList());

        assertThat(examine().passed())
                .containsKeys(Check.CLAIM_INDEX, Check.COUNTING_INDEX, Check.SEARCH_INDEXES, Check.INVALID_INDEXES);
    }

    Report examine() {
        return new Doctor(Examination.SMALL).examine(attachment);
    }

    @Override
    public void close() {
        watching.close();
        attachment.close();
    }
}
