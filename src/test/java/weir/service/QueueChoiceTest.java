package weir.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.model.ChartSample;
import weir.model.JobState;
import weir.model.Snapshot;
import weir.scan.Progress;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

class QueueChoiceTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withTasks(0, 60, 90);

    @TempDir
    Path folder;

    private static List<Snapshot> listenTo(QueueService service) {
        List<Snapshot> heard = new CopyOnWriteArrayList<>();
        service.watcher().listen(heard::add);
        return heard;
    }

    private static long cancellable(QueueService service) {
        ActionTarget queued = new ActionTarget.Matching(JobFilter.ALL.withStates(JobState.QUEUED));
        return service.actions()
                .preview(ActionType.CANCEL, queued, ZoneOffset.UTC, Progress.NONE)
                .changing();
    }

    @Test
    void aChosenQueueHasItsCountsRatesAndPastAtOnceOnTheSameConnection() {
        Profile profile = Profile.of(database.owner()).withActions(true);
        QueueService whole = QueueService.open(AppFolders.in(folder), profile);
        List<Snapshot> before = listenTo(whole);
        await().atMost(Duration.ofSeconds(30))
                .until(() -> !before.isEmpty() && before.getLast().reading() != null);
        database.execute(
                "INSERT INTO tasks (queue, kind, tenant) SELECT q, 'k', 't' FROM unnest('{ocr,ocr,extract}'::text[]) q");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> before.getLast().reading().flow().arrived() == 3
                        && before.getLast().reading().breakdown().whole().rates() != null);
        String sessions =
                "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
        List<Map<String, Object>> connected = database.rows(sessions + " ORDER BY backend_start LIMIT 1");

        try (QueueService ocr = whole.handOver(profile.withNamedQueue("OCR "))) {
            List<Snapshot> after = listenTo(ocr);
            assertThat(ocr.description().namedQueue()).isEqualTo("ocr");
            assertThat(cancellable(whole)).isEqualTo(63);
            assertThat(ocr.watcher().historyFile()).isNotEqualTo(whole.watcher().historyFile());
            whole.close();
            await().atMost(Duration.ofSeconds(30)).until(() -> !after.isEmpty());

            Snapshot first = after.getFirst();
            assertThat(first.reading().progress()).isEqualTo(1);
            assertThat(first.reading().countOrZero(JobState.QUEUED)).isEqualTo(22);
            assertThat(first.reading().countOrZero(JobState.SCHEDULED)).isEqualTo(30);
            assertThat(first.reading().flow().arrived()).isEqualTo(2);
            assertThat(first.reading().flow().rates().arrivals()).isPositive();
            assertThat(first.timeline())
                    .filteredOn(ChartSample::reconstructed)
                    .hasSizeGreaterThan(700)
                    .extracting(ChartSample::queued)
                    .contains(10f)
                    .allMatch(queued -> queued <= 22);
            assertThat(first.timeline())
                    .filteredOn(ChartSample::reconstructed)
                    .last()
                    .extracting(ChartSample::scheduled)
                    .isEqualTo(30f);
            assertThat(database.rows(sessions)).containsAll(connected);
            try (QueueService exact = ocr.handOver(profile.withNamedQueue("ocr"))) {
                assertThat(cancellable(exact)).isEqualTo(22);
            }
        }
    }
}
