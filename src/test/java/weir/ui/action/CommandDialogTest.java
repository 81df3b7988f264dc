package weir.ui.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import javafx.scene.control.Button;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.model.JobState;
import weir.testing.Presets;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.Navigation;

@WindowTest
class CommandDialogTest {
    @Test
    void whereWeirDoesNotWriteAButtonGivesTheLibrarysCommand(@TempDir Path home) {
        try (TestDatabase database = Presets.load("solid-queue");
                TestWindow window = TestWindow.on(home, Profile.of(Presets.reader(database)))) {
            Navigation navigation = window.context().navigation();
            window.interact(() -> navigation.showJobs(JobFilter.ALL.withStates(JobState.FAILED)));
            window.awaitText("2 jobs listed", "The buttons give the library's own command");
            Button retry = window.lookup("#action-retry").queryButton();
            assertThat(window.get(retry::isDisabled)).isTrue();

            TableView<?> jobs = window.lookup(".table-view")
                    .match(table -> table.getScene() != null)
                    .queryTableView();
            window.interact(() -> jobs.getSelectionModel().selectAll());
            TestWindow.patiently().until(() -> !window.get(retry::isDisabled));
            assertThat(window.get(
                            () -> window.lookup("#action-cancel").queryButton().isDisabled()))
                    .isTrue();
            window.interact(retry::fire);
            window.awaitText("To retry 2 jobs, run this in the application's Rails console");
            window.interact(
                    () -> window.lookup("Copy the command").queryButton().fire());

            assertThat(window.get(() -> Clipboard.getSystemClipboard().getString()))
                    .isEqualTo("SolidQueue::FailedExecution.where(job_id: ['5', '6']).find_each(&:retry)");
        }
    }
}
