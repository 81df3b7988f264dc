package weir.ui.overview;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Bounds;
import javafx.geometry.VerticalDirection;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.jobs.AttemptRange;
import weir.jobs.JobFilter;
import weir.model.Count;
import weir.model.Dimension;
import weir.model.Flow;
import weir.model.JobState;
import weir.model.Reading;
import weir.model.ServerStatus;
import weir.model.Snapshot;
import weir.model.Timeline;
import weir.model.Verdict;
import weir.testing.Link;
import weir.testing.LoneOverview;
import weir.testing.Snapshots;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
class OverviewTest {
    @TempDir
    Path home;

    private static void awaitTile(TestWindow window, String state, String number) {
        patiently()
                .untilAsserted(
                        () -> assertThat(window.text("#tile-" + state).lines()).contains(number));
    }

    @Test
    void theSixColumnTableIsCountedFollowedFrozenAndOutlivesAnOutage() throws IOException {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(2000, 1200, Index.COMPOSITE);
                Link link = new Link(database.reader());
                TestWindow window = TestWindow.on(home, Profile.of(link.source()))) {
            awaitTile(window, "done", "1,990");
            assertThat(window.text("#tile-queued")).contains("1,200", "oldest 2m");
            assertThat(window.text("#tile-running")).contains("45", "5 leases expired");
            patiently()
                    .untilAsserted(() -> assertThat(window.text("#unfinished")).contains("Lease expired\n5"));
            assertThat(window.text("#attempt-failed-4")).isEqualTo("10");
            assertThat(window.text())
                    .contains("1,205 waiting", "past completions are unknown", "Live, read", " primary")
                    .doesNotContain("Cancelled", "Tenants", "Outbox", "DEMO");

            window.clickOn("Freeze");
            database.execute("UPDATE parse_jobs SET state = 'on hold' WHERE state = 'queued'");
            patiently()
                    .until(() ->
                            window.context().snapshot().getValue().reading().countOrZero(JobState.OTHER) == 1200);
            window.awaitText("FROZEN", "Frozen, read");
            assertThat(window.text("#tile-queued")).contains("1,200");
            window.clickOn("Back to live");
            awaitTile(window, "queued", "0");
            assertThat(window.text("#tile-other")).contains("1,200", "on hold");

            link.silence();
            link.cut();
            window.awaitText("NO DATA", "The numbers shown are", "Stale, read");
            assertThat(window.text("#tile-done")).contains("1,990");
            patiently()
                    .untilAsserted(() -> assertThat(window.text("#unfinished")).contains("Running\n–"));
            link.restore();
            window.awaitText("Live, read");
        }
    }

    @Test
    void countsLeadToTheirJobsByMouseAndKeyboard() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            LoneOverview overview = new LoneOverview(window, window.context().snapshot());
            awaitTile(window, "failed", "1");
            window.awaitText("tenant-0", "Outbox");

            window.clickOn("#tile-failed");
            assertThat(overview.lastAsked()).isEqualTo(JobFilter.ALL.withStates(JobState.FAILED));
            window.clickOn("1 lease expired");
            assertThat(overview.lastAsked()).isEqualTo(JobFilter.ALL.withExpiredLease(true));
            window.clickOn("#attempt-failed-4");
            assertThat(overview.lastAsked())
                    .isEqualTo(JobFilter.ALL.withStates(JobState.FAILED).withAttempts(AttemptRange.atLeast(4)));
            window.clickOn("tenant-0");
            assertThat(overview.lastAsked())
                    .isEqualTo(JobFilter.ALL.withBacklog(true).with(Dimension.TENANT, "tenant-0"));

            window.moveTo("#tile-done");
            window.awaitText("Jobs that finished well");
            window.moveTo("#verdict");

            window.interact(() -> window.lookup("#tile-queued").query().requestFocus());
            window.type(KeyCode.TAB, KeyCode.ENTER);
            assertThat(overview.lastAsked()).isEqualTo(JobFilter.ALL.withStates(JobState.RUNNING));
        }
    }

    @Test
    void chartsShareACrosshairAndZoomAndComeBackToLive() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            Node flow =
                    window.awaitText("Waiting time").lookup("#flow .plot-area").query();
            patiently()
                    .until(() ->
                            window.context().snapshot().getValue().timeline().size() > 100);
            window.clickOn("#range-15m").moveTo(flow);
            assertThat(window.text("#flow .readout")).contains("Arrivals\n0/s", "reconstructed");
            assertThat(window.lookup(".crosshair-line").<Node>queryAll())
                    .hasSize(3)
                    .allMatch(line -> line.getParent().isVisible());

            Bounds area = window.bounds(flow).query();
            window.drag(area.getMinX() + 100, area.getCenterY()).dropTo(area.getMinX() + 200, area.getCenterY());
            assertThat(window.text("#live")).isEqualTo("Back to live");
            window.type(KeyCode.ESCAPE);
            assertThat(window.text("#live")).isEqualTo("Freeze");
            window.type(KeyCode.LEFT);
            assertThat(window.text("#live")).isEqualTo("Back to live");
            window.type(KeyCode.RIGHT, 2);
            assertThat(window.text("#live")).isEqualTo("Freeze");
            window.scroll(VerticalDirection.UP).clickOn("Back to live");
            assertThat(window.text("#live")).isEqualTo("Freeze");
        }
    }

    @Test
    void aNumberSaysWhenItIsOldInexactOrUnknown() {
        Instant now = Instant.now();
        Reading reading = new Reading(
                now,
                new ServerStatus(16, false, null),
                List.of(JobState.QUEUED, JobState.DONE, JobState.FAILED),
                Map.of(
                        JobState.QUEUED,
                        new Count(7, true, now),
                        JobState.DONE,
                        new Count(9_950_000, false, now.minusSeconds(42))),
                Map.of(),
                Map.of(0, Map.of(JobState.QUEUED, 7L), 1, Map.of(JobState.DONE, 9_950_000L)),
                null,
                true,
                null,
                null,
                Snapshots.whole(7, 0, 0, 0),
                Flow.NONE_YET,
                0.4,
                null,
                null,
                List.of("No index reaches finished jobs.", "The outbox is out of reach."),
                List.of());
        Snapshot snapshot = new Snapshot(now, reading, null, Verdict.NO_DATA, now, null, 3, Timeline.EMPTY, List.of());
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            LoneOverview _ = new LoneOverview(window, new SimpleObjectProperty<>(snapshot));
            window.awaitText("≈9,950,000", "Waiting time");

            assertThat(window.text("#tile-done").lines()).containsExactly("Done", "≈9,950,000", "as of 42s ago");
            assertThat(window.text("#tile-failed").lines()).containsExactly("Failed", "–", "counting, 40%");
            assertThat(window.text("#attempt-done-1")).isEqualTo("≈9.95M");
            assertThat(window.text("#attempt-failed-1")).isEqualTo("–");
            assertThat(window.text("#tenants")).contains("Not counted yet");
            assertThat(window.text("#notes")).contains("40%", "No index").doesNotContain("outbox");
            window.clickOn("1 more");
            assertThat(window.text("#notes")).contains("No index", "outbox");
        }
    }
}
