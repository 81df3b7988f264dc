package weir.ui.wizard;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.model.Field;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.QueueContext;

@Slow
@WindowTest
class MappingFileInWizardTest {
    private static final String LONG_STATE = "gave_up_after_the_last_allowed_attempt";

    @TempDir
    Path home;

    @Test
    void escapeClosesItStateValuesShowWholeAndTheFilesOwnSqlIsKept() throws IOException {
        Path file = Files.writeString(home.resolve("own.json"), """
                {"version": 1, "name": "own", "search": "j.payload ->> 'file' = {text}",
                 "jobs": {"table": "tasks", "where": "j.priority >= 0",
                  "columns": {"key": "id", "state": "status", "enqueued_at": "created_at", "ready_at": "run_at", "tenant": {"sql": "upper(j.tenant)"}},
                  "states": {"queued": ["pending"], "running": ["running"], "done": ["succeeded"], "failed": ["%s"]}}}""".formatted(LONG_STATE));
        try (TestDatabase database = TestDatabase.empty()
                        .withTasks(200, 6, 0)
                        .execute("ALTER TABLE tasks DROP CONSTRAINT tasks_status_check; UPDATE tasks SET status = '"
                                + LONG_STATE + "' WHERE status = 'dead'");
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withQueue(null, file.toString()))) {
            QueueContext context = window.context();
            window.interact(context.navigation()::editMapping);
            window.awaitText("Kept as the present file has them", "(as in the file)", "1 row");
            assertThat(window.get(() -> window.lookup(".state-value").<Label>queryAll().stream()
                            .filter(Label::isTextTruncated)
                            .toList()))
                    .isEmpty();
            window.targetWindow(window.lookup(".wizard").<Node>query())
                    .push(KeyCode.ESCAPE)
                    .targetWindow(window.stage());
            patiently().until(() -> !window.text().contains("Save as"));

            window.interact(context.navigation()::editMapping);
            window.awaitText("(as in the file)")
                    .interact(
                            () -> window.lookup("#part-worker").queryComboBox().setValue("worker"));
            Button save = window.lookup("#save-mapping").queryButton();
            patiently().until(() -> !window.get(save::isDisabled));
            window.interact(save::fire);
            Path saved = home.resolve("mappings/tasks.json");
            patiently().until(() -> Files.exists(saved));

            Mapping before = MappingFiles.named(file.toString());
            Mapping after = MappingFiles.named(saved.toString());
            assertThat(after.search()).isEqualTo(before.search());
            assertThat(after.jobs().where()).isEqualTo(before.jobs().where());
            assertThat(after.jobs().columns())
                    .containsAllEntriesOf(before.jobs().columns())
                    .containsKey(Field.WORKER);
        }
    }
}
