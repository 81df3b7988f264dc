package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableColumn;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.controlsfx.control.action.Action;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.model.Snapshot;
import weir.model.Verdict;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.Hands;
import weir.testing.LoneOverview;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.Notices;
import weir.ui.kit.QueueContext;
import weir.ui.kit.ScreenName;
import weir.ui.overview.WallScreen;

@WindowTest
class FinishTest {
    private static TestDatabase database;

    @TempDir
    Path home;

    @BeforeAll
    static void load() {
        database = TestDatabase.empty().withPipeline();
    }

    @AfterAll
    static void drop() {
        database.close();
    }

    private TestWindow open() {
        return TestWindow.on(home, Profile.of(database.owner()));
    }

    @Test
    void neitherANoticeNorTheActionsSwitchKeepsTheKeys() {
        try (TestWindow window = open()) {
            AtomicBoolean undone = new AtomicBoolean();
            Notices notices = window.context().notices();
            window.interact(() -> notices.error("Retry finished", "1 job", new Action("Undo", _ -> undone.set(true))));
            window.push(KeyCode.ENTER).push(KeyCode.CONTROL, KeyCode.DIGIT3);
            window.awaitText("This group, 1 job");
            assertThat(undone).isFalse();

            window.interact(() -> notices.error("Retry finished", "1 job", new Action("Undo", _ -> undone.set(true))));
            window.awaitText("Undo").clickOn("Undo");
            assertThat(undone).isTrue();

            window.clickOn("#actions-switch");
            window.awaitText("Enable actions on").clickOn("Enable actions");
            window.awaitText("Actions on");
            assertThat(window.get(
                            () -> window.stage().getScene().getFocusOwner().getId()))
                    .isEqualTo("failure-groups");
        }
    }

    @Test
    void sizeRangeZoneAndColumnsOutlastTheWindow() throws IOException {
        Path file = Files.createDirectories(AppFolders.in(home).settings()).resolve("window.json");
        Files.writeString(file, "{\"version\": 1, \"theme\": \"LIGHT\", \"handoff_targets\": {\"other\": 30}}");
        try (TestWindow window = open()) {
            window.resize(1150, 720).awaitText("Target 5m").clickOn("#range-24h");
            window.push(KeyCode.CONTROL, KeyCode.U).push(KeyCode.CONTROL, KeyCode.DIGIT2);
            window.awaitText("Sort").clickOn("#jobs-columns");
            window.interact(() -> window.lookup("#jobs-columns").<MenuButton>query().getItems().stream()
                    .filter(item ->
                            item instanceof CheckMenuItem && item.getText().equals("Tenant"))
                    .forEach(item -> {
                        ((CheckMenuItem) item).setSelected(false);
                        item.fire();
                    }));
        }
        try (TestWindow window = open()) {
            window.awaitText("Target 5m");
            assertThat(window.context().zone().getValue()).isEqualTo(ZoneId.of("UTC"));
            assertThat(window.stage().getWidth()).isEqualTo(1150);
            assertThat(window.lookup("#range-24h").<ToggleButton>query().isSelected())
                    .isTrue();
            window.push(KeyCode.CONTROL, KeyCode.DIGIT2);
            assertThat(window.get(() -> List.copyOf(
                            window.lookup("#jobs-table").queryTableView().getVisibleLeafColumns())))
                    .extracting(TableColumn::getText)
                    .contains("File")
                    .doesNotContain("Tenant");
        }
        assertThat(Files.readString(file)).contains("\"other\" : 30", "LIGHT", "\"utc\" : true");
    }

    @Test
    void theListIsSortedByKeyboardAndTheKeysAreListed() {
        try (TestWindow window = open()) {
            window.push(KeyCode.CONTROL, KeyCode.DIGIT2).push(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.S);
            window.push(KeyCode.DOWN).push(KeyCode.ENTER);
            patiently()
                    .until(
                            () -> window.get(() -> window.lookup("#jobs-table")
                                    .queryTableView()
                                    .getSortOrder()
                                    .getFirst()
                                    .getText()),
                            by -> !by.equals("Enqueued"));
            window.push(KeyCode.F1);
            window.awaitText("Wall mode", "Undo the selected action");
        }
    }

    @Test
    void theSearchNamesWhatIsMissingAndKeepsTheOtherResults() {
        try (TestWindow window = open()) {
            window.push(KeyCode.CONTROL, KeyCode.K);
            window.interact(() -> window.lookup("#search")
                    .queryTextInputControl()
                    .setText("invoice-1.pdf, invoice-4.pdf, invoice-77.pdf"));
            window.awaitText("List the 2 jobs found", "Not found: invoice-77.pdf.")
                    .push(KeyCode.ENTER);
            window.awaitText("Copy summary").push(KeyCode.CONTROL, KeyCode.K);
            window.awaitText("List the 2 jobs found", "Not found: invoice-77.pdf.");
        }
    }

    @Test
    void everyControlHasAName() {
        try (TestWindow window = open()) {
            window.awaitText("Target 5m");
            for (ScreenName screen : ScreenName.values()) {
                window.clickOn("#tab-" + screen.title());
                assertThat(Hands.unnamedControls(window)).as(screen.title()).isEmpty();
            }
        }
    }

    @Test
    void aScreenThatIsTooSmallGetsTheWholeOverviewDrawnSmaller() {
        try (TestWindow window = open()) {
            window.get(() -> {
                window.stage().setMinWidth(0);
                window.stage().setMinHeight(0);
                return true;
            });
            window.resize(960, 520).awaitText("Target 5m", "Attempts by state");

            patiently().untilAsserted(() -> {
                Bounds above = onScreen(window, "#unfinished");
                Bounds attempts = onScreen(window, "#attempts");
                assertThat(attempts.getMinY()).isGreaterThan(above.getMaxY());
                assertThat(attempts.getMaxY())
                        .isLessThan(onScreen(window, "#zone").getMinY());
            });
        }
    }

    @Test
    void theOverviewFreezesWhereverTheFocusIsButInText() {
        try (TestWindow window = open()) {
            window.awaitText("Target 5m")
                    .interact(() -> window.lookup("#zone").query().requestFocus());
            window.type(KeyCode.P);
            window.awaitText("FROZEN").push(KeyCode.CONTROL, KeyCode.K).type(KeyCode.P);

            assertThat(window.text("#verdict")).contains("FROZEN");
        }
    }

    @Test
    void theCommandLineCanOpenOnTheWallOnceTheDatabaseAnswers() {
        Profile profile = Profile.of(database.reader());
        String limit = "ALTER ROLE " + profile.source().user() + " CONNECTION LIMIT ";
        database.execute(limit + 0);
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Connection(profile, true))) {
            window.awaitText("Weir keeps trying");
            database.execute(limit + 9);
            patiently().until(() -> window.text(".wall-numbers").startsWith("Waiting\n2\n"));
            window.push(KeyCode.F11);
            window.awaitText("Target 5m", "Live, read");
            assertThat(window.stage().isFullScreen()).isFalse();
        }
    }

    @Test
    void theWallOpensByKeyAndShowsNoNumberOnceItIsStale() {
        try (TestWindow window = open()) {
            window.awaitText("Target 5m").push(KeyCode.F11);
            patiently().until(() -> window.text(".wall-numbers").startsWith("Waiting\n2\n"));
            window.push(KeyCode.F11);
            window.awaitText("Target 5m");
            assertThat(window.stage().isFullScreen()).isFalse();

            QueueContext real = window.context();
            Snapshot live = window.get(real.snapshot()::getValue);
            Snapshot lost = new Snapshot(
                    live.reading().at().plusSeconds(125),
                    live.reading(),
                    "The server is gone.",
                    Verdict.NO_DATA,
                    live.at(),
                    null,
                    0,
                    live.timeline(),
                    List.of());
            new LoneOverview(window, new SimpleObjectProperty<>(lost), context -> new WallScreen(context, () -> {}));
            window.awaitText("NO DATA FOR 2m 5s", "The server is gone.");
            assertThat(window.text(".wall-numbers")).doesNotContainPattern("\\d");
        }
    }

    @Test
    void theWallFollowsAMigration() {
        try (TestDatabase migrated = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(migrated.reader()))) {
            window.awaitText("Target 5m").push(KeyCode.F11);
            patiently().until(() -> window.text(".wall-numbers").startsWith("Waiting\n2\n"));
            assertThat(window.text(".wall")).doesNotContain("has no finish time");

            migrated.execute("ALTER TABLE parse_jobs DROP COLUMN finished_at");

            patiently().until(() -> window.text(".wall"), text -> text.contains("has no finish time"));
        }
    }

    private static Bounds onScreen(TestWindow window, String selector) {
        Node node = window.lookup(selector).query();
        return window.get(() -> node.localToScreen(node.getLayoutBounds()));
    }
}
