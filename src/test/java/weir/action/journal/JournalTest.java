package weir.action.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.action.rules.ActionType.CANCEL;
import static weir.action.rules.ActionType.REQUEUE;
import static weir.action.rules.ActionType.RETRY;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.action.AuditTrail;
import weir.action.Operator;
import weir.action.PipelineFixture;
import weir.action.write.ActionControl;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.model.JobState;
import weir.scan.Progress;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

/** The local journal and the shared audit table. */
class JournalTest extends PipelineFixture {
    @Test
    void itKeepsWhoWhenWhyBeforeAndAfter() {
        ActionResult result =
                weir.actions.apply(weir.preview(REQUEUE, jobs(1)), " Ticket\r\n4711 ", Operator.unattended());

        try (Operator later = new Operator(home, role)) {
            JournalEntry entry = later.journal().getFirst();
            JobChange change = later.actions.audit().changes(entry, 10).getFirst();
            assertThat(entry).isEqualTo(result.entry());
            assertThat(entry.intent().reason()).isEqualTo("Ticket 4711");
            assertThat(entry.intent().role()).isEqualTo(role.user());
            assertThat(change.describe()).isEqualTo("partial → queued at attempt 1");
            assertThat(change.describePages()).isEqualTo("1-33 done → queued; 34 failed → queued");
        }
    }

    @Test
    void itIsSearchedByWordsAndByTheIdsThatChangedInSmallAndBulkActions() {
        database.execute("INSERT INTO parse_jobs (id, document_id, state) SELECT md5('job' || n)::uuid,"
                + " md5('doc2')::uuid, 'failed' FROM generate_series(10, 200) n");
        JournalEntry bulk = weir.act(RETRY, Operator.all(JobState.FAILED)).entry();
        JournalEntry small = weir.act(CANCEL, jobs(4, 5)).entry();
        AuditTrail audit = weir.actions.audit();

        assertThat(audit.search("INVOICE-4.pdf", 9).entries()).containsExactly(small, bulk);
        assertThat(audit.search(" cancel ", 9).entries()).containsExactly(small);
        assertThat(audit.search(Operator.id(database, "job150").toUpperCase(Locale.ROOT), 9)
                        .entries())
                .containsExactly(bulk);
        assertThat(audit.touching(List.of(Operator.id(database, "doc4")), 9).entries())
                .containsExactly(small, bulk);
        assertThat(audit.touching(List.of(Operator.id(database, "job5")), 9).entries())
                .isEmpty();
    }

    @Test
    void anotherQueuesActionsAreNeitherListedNorUndone() {
        ActionResult here = weir.act(RETRY, jobs(4));
        try (TestDatabase twin = TestDatabase.empty().withPipeline();
                Operator there = new Operator(home, twin.owner())) {
            assertThat(there.journal()).isEmpty();
            assertThatThrownBy(() -> there.undo(here)).hasMessageContaining(role.database());
        }
        try (Operator byAnotherName = new Operator(home, role.with("host", "localhost"))) {
            assertThat(byAnotherName.undo(here).outcome().changed()).isOne();
        }
    }

    @Test
    void aTornLastLineHidesNothingBeforeOrAfterIt() throws IOException {
        ActionResult first = weir.act(RETRY, jobs(4));
        for (String file : List.of("index.jsonl", "actions/" + first.entry().id() + ".jsonl")) {
            Files.writeString(
                    home.resolve("journal/" + file),
                    "{\"version\":1,\"entry\":{\"int",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        }
        assertThat(weir.journal()).hasSize(1);

        assertThat(weir.undo(first).outcome().changed()).isOne();

        assertThat(weir.journal()).hasSize(2);
    }

    @Test
    void aNewerFormatIsReportedAndLeftAsItIs() throws IOException {
        Path index = Files.createDirectories(home.resolve("journal")).resolve("index.jsonl");
        Files.writeString(index, "{\"version\":3}\n");

        assertThatThrownBy(weir::journal).hasMessageContaining("newer Weir");
        assertThat(index).hasContent("{\"version\":3}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing", "header", "middle"})
    void anIndexThatIsMissingOrDamagedIsRebuiltFromTheLogs(String fault) throws IOException {
        database.execute("INSERT INTO parse_jobs (id, document_id, state) SELECT md5('job' || n)::uuid,"
                + " md5('doc2')::uuid, 'failed' FROM generate_series(10, 400) n");
        JournalEntry bulk = weir.act(RETRY, Operator.all(JobState.FAILED)).entry();
        JournalEntry small = weir.act(CANCEL, jobs(4, 5)).entry();
        Path index = home.resolve("journal/index.db");
        byte[] bytes = Files.readAllBytes(index);
        Arrays.fill(bytes, fault.equals("header") ? 0 : 4096, bytes.length, (byte) 0x55);
        Files.write(index, bytes);
        if (fault.equals("missing")) {
            Files.delete(index);
        }

        assertThat(weir.journal()).containsExactly(small, bulk);
        assertThat(weir.actions
                        .audit()
                        .touching(List.of(Operator.id(database, "job350")), 9)
                        .entries())
                .containsExactly(bulk);
    }

    @Test
    void anActionWhoseLogIsArchivedAtOnceIsStillFound() throws IOException {
        JournalEntry retry = weir.act(RETRY, jobs(4)).entry();
        Files.delete(home.resolve("journal/actions/" + retry.id() + ".jsonl"));

        assertThat(weir.actions.audit().search("invoice-4.pdf", 9).entries()).containsExactly(retry);
    }

    @Test
    void itIsListedWhileTheIndexCannotBeWritten() throws IOException {
        JournalEntry archived = weir.act(RETRY, jobs(4)).entry();
        Files.delete(home.resolve("journal/actions/" + archived.id() + ".jsonl"));
        // As on a full disk, SQLite cannot make its write-ahead log.
        Path obstacle = Files.createDirectory(home.resolve("journal/index.db-wal"));
        JournalEntry unindexed = weir.act(CANCEL, jobs(4)).entry();
        assertThat(home.resolve("journal/open/" + unindexed.id())).exists();

        assertThat(weir.journal()).containsExactly(unindexed, archived);

        Files.delete(obstacle);
        assertThat(weir.actions.settle()).containsExactly(unindexed);
    }

    @Test
    void anIndexFromANewerWeirIsReportedAndLeftAsItIs() throws IOException {
        weir.act(RETRY, jobs(4));
        Path index = home.resolve("journal/index.db");
        Jdbi.create("jdbc:sqlite:" + index.toUri()).useHandle(handle -> handle.execute("PRAGMA user_version = 2"));
        byte[] before = Files.readAllBytes(index);

        assertThatThrownBy(weir::journal).hasMessageContaining("newer Weir");
        assertThat(index).hasBinaryContent(before);
    }

    @Test
    void theFirstFormatStaysReadable() throws IOException {
        String id = "20270102-102000-0a1b2c3d";
        Path logs = Files.createDirectories(home.resolve("journal/actions"));
        try (InputStream stored = getClass().getResourceAsStream("journal-v1.jsonl")) {
            Files.copy(stored, logs.resolve(id + ".jsonl"));
        }
        ActionLog log = new Journal(AppFolders.in(home)).log(id);

        assertThat(log.read().orElseThrow().tallied(true).outcome().describeWithStatus())
                .isEqualTo("1 job and 1 page changed, 1 skipped (1 live lease)");
        assertThat(new Journal(AppFolders.in(home)).changedIds(id).sortedHashes())
                .containsExactly(IdSet.of(List.of("17", "4")).sortedHashes());
    }

    @Test
    void ifItCannotBeWrittenNothingChanges() throws IOException {
        String before = contents();
        Files.writeString(home.resolve("journal"), "a file in the folder's place");

        assertThatThrownBy(() -> weir.act(RETRY, jobs(4))).hasMessageContaining("Cannot write the journal");
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void ifItFailsMidwayTheUnrecordedBatchIsRolledBack() {
        Path logs = home.resolve("journal/actions");
        ActionControl oneByOne = new ActionControl(
                1.99,
                _ -> assertThat(logs.toFile().renameTo(home.resolve("elsewhere").toFile()))
                        .isTrue());

        ActionOutcome outcome = weir.actions
                .apply(weir.preview(RETRY, jobs(1, 4)), "a test", oneByOne)
                .outcome();

        assertThat(outcome.describeWithStatus()).isEqualTo("Interrupted: 1 job changed, 1 skipped (1 interrupted)");
        assertThat(List.of(state(4), state(1))).containsExactly("queued", "partial");
    }

    @Test
    void theSharedTableCommitsWithTheChangeAndLetsTheTeamSeeAndUndoIt() {
        String before = contents();
        database.execute(weir.actions.audit().installScript());
        Source colleague = database.role(Operator.UPDATES);
        ActionResult retry = weir.act(RETRY, jobs(1, 4));

        assertThat(database.count("SELECT count(*) FROM weir_audit a JOIN parse_jobs j ON j.xmin = a.xmin"))
                .isEqualTo(2);
        try (Operator other = new Operator(home.resolve("other"), colleague)) {
            assertThat(other.actions.obstacle().orElseThrow()).contains("GRANT INSERT", "weir_audit");
            database.execute(other.actions.audit().installScript());
            assertThat(other.journal().getFirst().intent())
                    .isEqualTo(retry.entry().intent());
            assertThat(other.actions
                            .audit()
                            .touching(List.of(Operator.id(database, "job4")), 9)
                            .entries())
                    .hasSize(1);
            other.apply(other.actions.previewUndo(retry.entry().id(), Progress.NONE));
        }
        assertThat(contents()).isEqualTo(before);
        assertThat(weir.journal())
                .extracting(entry -> entry.intent().role())
                .containsExactly(colleague.user(), role.user());
    }
}
