package weir.ui.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Slider;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.capacity.Recording;
import weir.db.saved.Profile;
import weir.testing.TestDatabase;
import weir.testing.TestDatabase.Index;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.export.FileSaver;

@WindowTest
class CapacityScreenTest {
    @TempDir
    Path home;

    @Test
    void answersFromTheRecordAndExportsIt() throws IOException {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(0, 0, Index.COMPOSITE);
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.clickOn("#tab-Capacity");
            window.awaitText("too little evidence");

            new Recording(Instant.now().minus(Duration.ofDays(2)))
                    .morning("acme")
                    .run(100, 16)
                    .run(600, 1)
                    .addTo(window.context().history());
            window.clickOn("#capacity-refresh");
            window.awaitText("It takes 12 jobs running at once", "not workers", "2 found", "Workers on ");
            assertThat(window.get(() -> window.lookup("#bursts .table-cell").queryAllAs(Labeled.class).stream()
                            .map(Labeled::getText)
                            .toList()))
                    .contains("3,480", "9m 40s", "acme 75%, (no tenant) 25%");

            type(window, "#plan-today", " 3 ");
            type(window, "#plan-wait", "1");
            window.awaitText("It takes 10 workers to keep every wait under 1m", "With 10 workers, it clears in 2m 31s");

            window.interact(
                    () -> window.lookup("#plan-workers").queryAs(Slider.class).requestFocus());
            window.push(KeyCode.LEFT);
            window.awaitText("With 9 workers, it clears in", "With about 3 workers, it really took 9m 40s");
            window.interact(() -> window.lookup("#bursts")
                    .queryAs(TableView.class)
                    .getSelectionModel()
                    .selectFirst());
            window.awaitText("With 9 workers, no backlog forms.");

            type(window, "#plan-limit", "fast");
            window.awaitText("The limit must be a number");
            type(window, "#plan-limit", "10/s");
            window.awaitText("No number of workers keeps the wait under 1m.", "With 5 workers, it clears");
            type(window, "#plan-consumers", "4");
            window.awaitText("This calls for a broker");

            exports(window);

            String label = window.get(
                    () -> window.lookup("#plan-today").query().getParent().lookup(".label") instanceof Labeled field
                            ? field.getText()
                            : "no label");
            new Recording(Instant.now().minus(Duration.ofDays(1)))
                    .workers(6)
                    .morning("acme")
                    .addTo(window.context().history());
            window.clickOn("#capacity-refresh");
            window.awaitText("3 found", label, "With 5 workers");
        }
    }

    @Test
    void answersForEachNamedQueue() {
        try (TestDatabase database =
                        TestDatabase.empty().withTasks(0, 0, 0).execute(TestDatabase.fixture("task-bursts"));
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.clickOn("#tab-Capacity");
            TestWindow.patiently().until(() -> window.text().contains("ocr: "));
            window.awaitText("mail: No burst broke", "Only if all 2 named queues share");
        }
    }

    @Test
    void givesNoVerdictWhileThePastIsBeingReconstructed() {
        try (TestDatabase database = TestDatabase.empty().withParseJobs(2000, 0, Index.COMPOSITE);
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.clickOn("#tab-Capacity");
            window.awaitText("Reconstructing the past: ", "The answer follows");
            assertThat(window.context().recording().notes(true)).noneMatch(note -> note.contains("goes faster"));

            TestWindow.patiently()
                    .until(() -> window.text().contains("too little evidence")
                            && !window.text().contains("From part of"));
            window.awaitText("its reconstructed past has arrivals only");
        }
    }

    @Test
    void marksAnAnswerWhoseReconstructionFailed() throws IOException {
        // The backfill ranks tenants with row_number, and the watch does not.
        Path mapping = Files.writeString(home.resolve("tasks.json"), """
                {"version": 1, "name": "tasks", "jobs": {"table": "tasks",
                 "columns": {"key": "id", "state": "status", "enqueued_at": "created_at", "tenant": "tenant"},
                 "states": {"queued": ["pending"], "running": ["running"], "done": ["succeeded"]}}}""");
        try (TestDatabase database = TestDatabase.empty()
                        .withTasks(3, 0, 0)
                        .execute("REVOKE EXECUTE ON FUNCTION row_number() FROM PUBLIC");
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.reader()).withQueue(null, mapping.toString()))) {
            new Recording(Instant.now().minus(Duration.ofDays(2)))
                    .morning("acme")
                    .addTo(window.context().history());
            window.clickOn("#tab-Capacity");
            window.awaitText("From part of the period: it takes 12", "Reconstructing the past failed, so");
        }
    }

    private void exports(TestWindow window) throws IOException {
        FileSaver.Chooser chooser = home::resolve;
        window.interact(() -> {
            window.stage().getScene().getProperties().put(FileSaver.Chooser.class, chooser);
            window.lookup(".replays .export-menu")
                    .queryAs(MenuButton.class)
                    .getItems()
                    .forEach(item -> item.fire());
        });
        window.clickOn("#save-report");
        TestWindow.patiently()
                .until(() -> Files.exists(home.resolve("capacity-review.html"))
                        && Files.exists(home.resolve("what-if.csv"))
                        && Files.exists(home.resolve("what-if.png")));

        window.awaitText("Saved", "Open");
        assertThat(home.resolve("capacity-review.html")).content().contains("No number of workers", "With 5 workers");
        assertThat(home.resolve("what-if.csv")).content().contains("Time,Recorded backlog,What-if", ",1000,585\r\n");
        BufferedImage picture = ImageIO.read(home.resolve("what-if.png").toFile());
        assertThat(picture.getWidth()).isGreaterThan(1000);
        int[] row = picture.getRGB(0, picture.getHeight() * 3 / 4, picture.getWidth(), 1, null, 0, picture.getWidth());
        assertThat(IntStream.of(row)
                        .map(colour -> (colour >> 16 & 0xff) - (colour & 0xff))
                        .max()
                        .orElseThrow())
                .as("how much redder than blue the what-if's orange line is")
                .isGreaterThan(80);
    }

    private static void type(TestWindow window, String field, String text) {
        window.interact(() -> window.lookup(field).queryAs(TextField.class).setText(text));
    }
}
