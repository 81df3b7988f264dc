package weir.ui.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.history.HistoryBucket;
import weir.history.HistoryOrigin;
import weir.history.Measure;
import weir.mapping.QueueConnection;
import weir.store.AppFolders;
import weir.testing.Receiver;
import weir.testing.Stores;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.export.FileSaver;

@WindowTest
class HistoryWindowTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withParseJobs(0, 1234, TestDatabase.Index.COMPOSITE);

    @TempDir
    Path home;

    private static void press(TestWindow window, String button) {
        window.interact(() -> window.lookup(button).<Button>query().fire());
    }

    private static void fill(TestWindow window, String field, String text) {
        window.interact(() -> window.lookup(field).<TextField>query().setText(text));
    }

    @Test
    void anEditedRuleRaisesAnAlertThoughHistoryIsDamaged() throws Exception {
        Path file;
        try (QueueConnection connection = database.attachAsReader()) {
            file = Stores.historyFile(AppFolders.in(home), connection);
        }
        Files.createDirectories(file.getParent());
        Files.writeString(file, "damaged ".repeat(100));
        try (Receiver receiver = new Receiver();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.awaitText("1,234", "is damaged");
            press(window, "#alerts");
            press(window, "#alert-rules");
            window.awaitText("Clear after");
            fill(window, "#backlog-limit", "lots");
            press(window, "Save");
            window.awaitText("Backlog: \"lots\" is not a number of jobs");
            fill(window, "#backlog-limit", "1 000");
            fill(window, "#backlog-hold", "0");
            window.clickOn("Routes");
            fill(window, "#route-secret", receiver.url());
            press(window, "Send a test");
            window.awaitText("The Slack webhook took the test.");
            press(window, "Save");

            window.awaitText("The limit is 1,000.");
            TestWindow.patiently().until(() -> receiver.texts().size() == 2);
            assertThat(window.text("#alerts")).contains("1");
        }
        assertThat(file).hasContent("damaged ".repeat(100));
    }

    @Test
    void theChartsReachBackIntoHistory() throws IOException {
        try (TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            long from = Instant.now().minus(Duration.ofDays(5)).getEpochSecond() / 10 * 10;
            window.context()
                    .history()
                    .add(IntStream.range(0, 3 * 288)
                            .mapToObj(step -> HistoryBucket.at(
                                            Instant.ofEpochSecond(from + 300L * step), 10, HistoryOrigin.SIMULATED)
                                    .with(Measure.ARRIVALS, 77)
                                    .build())
                            .toList());
            window.awaitText("1,234").clickOn("#range-7d");

            window.awaitText("peaks of each 5m").moveTo("#flow .plot-area");

            TestWindow.patiently()
                    .untilAsserted(
                            () -> assertThat(window.text("#flow .readout")).contains("77/s", "simulated"));

            FileSaver.Chooser chooser = home::resolve;
            window.interact(() -> {
                window.stage().getScene().getProperties().put(FileSaver.Chooser.class, chooser);
                window.lookup("#flow .export-menu")
                        .queryAs(MenuButton.class)
                        .getItems()
                        .getLast()
                        .fire();
            });
            Path csv = home.resolve("arrivals-and-completions.csv");
            TestWindow.patiently().until(() -> Files.exists(csv));
            assertThat(Files.readString(csv))
                    .contains("Origin,Peak over the preceding (s)", ",77,,,simulated,300\r\n", ",,,,,\r\n");
        }
    }
}
