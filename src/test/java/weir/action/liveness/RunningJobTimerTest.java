package weir.action.liveness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import weir.action.Operator;
import weir.action.journal.ActionPlace;
import weir.action.journal.Journal;
import weir.action.preview.PlaceInLine;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.rules.PlannedChange;
import weir.action.rules.RowVersion;
import weir.db.saved.Profile;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

/** The poller's jobs 31 to 35 are running, and nothing in their rows says since when. */
class RunningJobTimerTest {
    private static final String CREATED = "\"created_at\"";
    private static final String UNKNOWN = "start unknown";

    @TempDir
    Path home;

    private TestDatabase database;
    private Operator weir;
    private FirstSeenStore sightings;
    private Path file;

    @BeforeEach
    void create() throws IOException {
        database = TestDatabase.empty()
                .execute(TestDatabase.fixture("poller"))
                .execute("UPDATE jobs SET created_at = now() - interval '1 day'");
        Journal journal = new Journal(AppFolders.in(home));
        sightings = new FirstSeenStore(journal);
        file = journal.folder().resolve("sightings.json");
        open(CREATED, "1h", CREATED);
    }

    @AfterEach
    void drop() {
        weir.close();
        database.close();
    }

    @ParameterizedTest
    @EnumSource(names = {"REQUEUE", "CANCEL"})
    void aJobIsTakenOnceItHasStoodUnchangedForTheTimeoutEvenByAnotherWeir(ActionType kind) throws IOException {
        open(CREATED, "2s", CREATED);
        database.execute(
                "UPDATE jobs SET status = 'processing' WHERE id = 1; CREATE TABLE claimed AS SELECT now() AS at");
        assertThat(weir.act(kind, jobs("1")).outcome().skips()).containsOnlyKeys(UNKNOWN);

        open(CREATED, "2s", CREATED);
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(300))
                .until(() -> weir.act(kind, jobs("1")).outcome().changed() == 1);

        assertThat(Operator.text(
                        database, "SELECT status FROM jobs, claimed WHERE id = 1 AND now() >= at + interval '2 s'"))
                .isEqualTo(kind == CANCEL ? "failed" : "pending");
    }

    @Test
    void aJobThatWaitedLongAndHasJustBeenClaimedIsNotTaken() {
        weir.preview(REQUEUE, jobs("1", "31"));
        age(61);
        database.execute("UPDATE jobs SET status = 'processing' WHERE id = 1");

        Preview preview = weir.preview(REQUEUE, jobs("1", "31"));

        assertThat(preview.notes())
                .anyMatch(
                        note -> note.matches("Weir first saw the skipped job running at [\\d:]{8}\\. If it is unchanged"
                                + " at .* \\(in 1h.*\\), preview again and it can be requeued or cancelled\\."))
                .anyMatch(note -> note.contains("Only the timeout says"));
        assertThat(weir.apply(preview).outcome().describe()).isEqualTo("1 job changed, 1 skipped (1 start unknown)");
        assertThat(Operator.text(database, "SELECT status FROM jobs WHERE id IN (1, 31) ORDER BY id"))
                .isEqualTo("processing, pending");
    }

    @Test
    void aNewClaimStartsTheWaitAfreshAndFreezingDoesNot() {
        ActionTarget both = jobs("31", "32");
        assertThat(weir.preview(REQUEUE, both).notes()).anyMatch(note -> note.contains("2 skipped jobs running at"));
        age(59);
        reclaim(31);
        database.execute("VACUUM (FULL, FREEZE) jobs");
        Preview early = weir.preview(REQUEUE, both);
        assertThat(early.skips()).containsEntry(UNKNOWN, 2);
        assertThat(early.notes()).anyMatch(note -> note.contains("for the first, or at"));

        age(2);
        assertThat(weir.preview(REQUEUE, both).changes())
                .extracting(PlannedChange::job)
                .containsExactly("32");

        age(59);
        Preview due = weir.preview(REQUEUE, both);
        reclaim(32);
        assertThat(weir.apply(due).outcome().describe()).isEqualTo("1 job changed, 1 skipped (1 moved)");
    }

    @Test
    void stuckJobsDoNotGoAheadOfThemselves() {
        database.execute(
                "UPDATE jobs SET created_at = created_at - id * interval '1 second'; CREATE INDEX ON jobs (status, created_at)");
        ActionTarget stuck = jobs("32", "33", "34", "35");
        weir.preview(REQUEUE, stuck);
        age(61);

        assertThat(weir.preview(REQUEUE, stuck).placeInLine())
                .as("30 pending, and job 31")
                .isEqualTo(new PlaceInLine(4, 31L, 0, 1, true));
    }

    @Test
    void aClockThatStepsBackOnlyLengthensTheWait() {
        weir.preview(REQUEUE, jobs("31"));
        age(-120);
        assertThat(weir.preview(REQUEUE, jobs("31")).skips()).containsOnlyKeys(UNKNOWN);

        age(120);
        assertThat(weir.preview(REQUEUE, jobs("31")).skips()).containsOnlyKeys(UNKNOWN);
    }

    @Test
    void whatWasSeenHoldsForOneQueueInOneRunOfOneServer() {
        RowVersion row = RowVersion.absent("31");
        assertThat(List.of(
                        new ActionPlace("a", "1", "app", "jobs", null, "7", "Monday", null),
                        new ActionPlace("a", "1", "app", "jobs", null, "7", "Tuesday", null),
                        new ActionPlace("a", "1", "app", "jobs", null, null, "Monday", null),
                        new ActionPlace("a", "1", "app", "tasks", null, "7", "Monday", null),
                        new ActionPlace("a", "1", "copy", "jobs", null, "7", "Monday", null)))
                .extracting(queue -> FirstSeenStore.name(queue, row))
                .doesNotHaveDuplicates();
    }

    @Test
    void aFileThatCannotBeReadOrWrittenIsReportedAndLeftAlone() throws IOException {
        Files.createDirectories(file.resolveSibling("sightings.json.lock"));
        assertThat(weir.preview(REQUEUE, jobs("31")).notes()).anyMatch(note -> note.contains("Cannot write"));

        Files.delete(file.resolveSibling("sightings.json.lock"));
        for (String content : List.of("{", "{\"version\": 1}", "{\"version\": 2}")) {
            Files.writeString(file, content);
            Preview preview = weir.preview(REQUEUE, jobs("31"));
            assertThat(preview.skips()).containsOnlyKeys(UNKNOWN);
            assertThat(preview.notes()).anyMatch(note -> note.contains(file.toString()));
            assertThat(file).hasContent(content);
        }
    }

    @Test
    void aFullFileMakesRoomAndStaysReadable() {
        Map<String, Instant> full = new LinkedHashMap<>();
        for (int n = 0; n < FirstSeenStore.MAX_ENTRIES; n++) {
            full.put(new UUID(0, n).toString(), Instant.parse("2026-01-01T00:00:00.123456Z"));
        }
        sightings.keep(full);

        weir.preview(REQUEUE, jobs("31"));

        assertThat(sightings.read().size()).isEqualTo(FirstSeenStore.MAX_ENTRIES);
        age(61);
        assertThat(weir.preview(REQUEUE, jobs("31")).changing()).isOne();
    }

    @Test
    void sqlThatMayHoldPartOfTheAllowanceIsNotTimedButTheEnqueueTimesOwnIs() throws IOException {
        weir.preview(REQUEUE, jobs("31"));
        age(61);

        open("{\"sql\": \"j.created_at + interval '5 hours'\"}", "1h", CREATED);
        Preview preview = weir.preview(REQUEUE, jobs("31"));
        assertThat(preview.skips()).containsOnlyKeys(UNKNOWN);
        assertThat(preview.notes()).anyMatch(note -> note.contains("set_at_claim"));

        String rounded = "{\"sql\": \"date_trunc('second', j.created_at)\"}";
        open(rounded, "1h", rounded);
        assertThat(weir.preview(REQUEUE, jobs("31")).changing()).isOne();
    }

    private void reclaim(int job) {
        database.execute("UPDATE jobs SET status = 'pending' WHERE id = " + job)
                .execute("UPDATE jobs SET status = 'processing' WHERE id = " + job);
    }

    /** As if that many minutes had passed. */
    private void age(int minutes) {
        Map<String, Instant> seen = new LinkedHashMap<>(sightings.read());
        seen.replaceAll((_, at) -> at.minus(Duration.ofMinutes(minutes)));
        sightings.keep(seen);
    }

    private void open(String since, String after, String enqueued) throws IOException {
        if (weir != null) {
            weir.close();
        }
        String json = """
                {"version": 1, "name": "poller", "delivery": "poll", "stuck": {"since": %s, "after": "%s"},
                 "jobs": {"table": "jobs", "columns": {"key": "id", "state": "status", "enqueued_at": %s},
                   "states": {"queued": "pending", "running": "processing", "done": "done", "failed": "failed"}}}""".formatted(since, after, enqueued);
        Path mapping = Files.writeString(home.resolve("jobs.json"), json);
        weir = new Operator(
                home,
                Profile.of(database.owner()).withQueue(null, mapping.toString()).withActions(true));
    }

    private static ActionTarget jobs(String... keys) {
        return new ActionTarget.Jobs(List.of(keys));
    }
}
