package weir.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionControl;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.model.Dimension;
import weir.model.JobState;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.service.Confirmation.Front;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

class QueueServiceTest {
    @TempDir
    Path home;

    private TestDatabase database;
    private Profile profile;

    @BeforeEach
    void createQueue() {
        database = TestDatabase.empty().withPipeline();
        profile = Profile.of(database.role(Operator.UPDATES)).withActions(true);
    }

    @AfterEach
    void dropQueue() {
        database.close();
    }

    @Test
    void onProductionBothFrontsMustGiveTheRightCount() {
        try (QueueService queue = open(profile.withProduction(true))) {
            Preview preview = retryFailed(queue);
            for (Front front : Front.values()) {
                assertRefused(queue, preview, front, null, "should change");
                assertRefused(queue, preview, front, 2, "not the 2");
            }
            assertThat(apply(queue, preview, Front.WINDOW, 1)).isOne();
        }
    }

    @Test
    void onlyTheWindowMustGiveTheCountOfALargeAction() {
        database.execute("""
                WITH added AS (
                  INSERT INTO documents
                  SELECT (jsonb_populate_record(d, jsonb_build_object('id', gen_random_uuid()))).*
                  FROM documents d JOIN parse_jobs j ON j.document_id = d.id AND j.state = 'failed', generate_series(1, 99)
                  RETURNING id)
                INSERT INTO parse_jobs
                SELECT (jsonb_populate_record(j, jsonb_build_object('id', gen_random_uuid(), 'document_id', added.id))).*
                FROM parse_jobs j, added WHERE j.state = 'failed'""");
        try (QueueService queue = open(profile)) {
            Preview preview = retryFailed(queue);
            assertRefused(queue, preview, Front.WINDOW, null, "If 100 jobs should change");
            assertThat(apply(queue, preview, Front.COMMAND_LINE, null)).isEqualTo(100);
        }
    }

    @Test
    void aPreviewCannotBeAppliedOnceActionsAreDisabled() {
        try (QueueService queue = open(profile)) {
            Preview preview = retryFailed(queue);
            queue.actions().setEnabled(false);
            assertRefused(queue, preview, Front.WINDOW, 1, "read-only");
            queue.actions().setEnabled(true);
            assertThat(apply(queue, preview, Front.WINDOW, null)).isOne();
        }
    }

    @Test
    void listeningAloneWritesNoFile() {
        List<Snapshot> heard = new CopyOnWriteArrayList<>();
        try (QueueService queue = open(profile)) {
            queue.watcher().listen(heard::add);
            await().until(() -> !heard.isEmpty());
        }
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void onlyAMigrationIsAChangedMapping() {
        AtomicInteger changes = new AtomicInteger();
        try (QueueService queue = open(profile)) {
            queue.onMappingChanged(changes::incrementAndGet);
            queue.watcher().listen(_ -> {});
            queue.actions().obstacle();
            assertThat(changes).hasValue(0);
            assertThat(queue.capabilities().slicesBy(Dimension.WORKER)).isTrue();

            database.execute("ALTER TABLE parse_jobs DROP COLUMN worker");
            queue.actions().obstacle();
            await().until(() -> changes.get() > 0);
            assertThat(queue.capabilities().slicesBy(Dimension.WORKER)).isFalse();
        }
    }

    private QueueService open(Profile chosen) {
        return QueueService.open(AppFolders.in(home), chosen);
    }

    private static Preview retryFailed(QueueService queue) {
        ActionTarget failed = new ActionTarget.Matching(JobFilter.ALL.withStates(JobState.FAILED));
        return queue.actions().preview(ActionType.RETRY, failed, ZoneOffset.UTC, Progress.NONE);
    }

    private void assertRefused(QueueService queue, Preview preview, Front front, @Nullable Integer count, String why) {
        String before = Operator.contents(database);
        assertThatThrownBy(() -> apply(queue, preview, front, count))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(why);
        assertThat(Operator.contents(database)).isEqualTo(before);
    }

    private static int apply(QueueService queue, Preview preview, Front front, @Nullable Integer count) {
        ActionControl control = new ActionControl(Double.POSITIVE_INFINITY, _ -> {});
        return queue.actions()
                .apply(preview, new Confirmation(front, "a test", count), control)
                .outcome()
                .changed();
    }
}
