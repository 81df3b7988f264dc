package weir.ui.action;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.TextArea;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.TrustedMappings;
import weir.db.saved.Profile;
import weir.mapping.spec.MappingFiles;
import weir.store.AppFolders;
import weir.testing.Presets;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
class TrustWindowTest {
    private static final String MAPPING = """
            {"version": 1, "name": "poller", "delivery": "poll", "actions": {"retry": {"set": {"type": "'again'"}}},
             "jobs": {"table": "jobs", "columns": {"key": "id", "state": "status", "enqueued_at": "created_at"},
               "states": {"queued": "pending", "running": "processing", "done": "done", "failed": "failed"}}}""";

    @TempDir
    Path home;

    @Test
    void aMappingFileIsReadOnlyUntilItsSqlHasBeenShownAndTrusted() throws IOException {
        Path file = Files.writeString(home.resolve("jobs.json"), MAPPING);
        TrustedMappings trust = new TrustedMappings(AppFolders.in(home));
        try (TestDatabase database = Presets.load("poller");
                TestWindow window = TestWindow.on(
                        home,
                        Profile.of(database.owner())
                                .withQueue(null, file.toString())
                                .withActions(true))) {
            window.awaitText("Read-only");
            window.interact(() -> window.lookup("#actions-switch").queryButton().fire());
            window.awaitText("Read it first");
            assertThat(window.get(() ->
                            window.lookup("#action-sql").queryAs(TextArea.class).getText()))
                    .contains("\"type\" = ('again')");
            assertThat(trust.isGranted(MappingFiles.named(file.toString()))).isFalse();

            window.interact(() ->
                    window.lookup("Trust and enable actions").queryButton().fire());

            window.awaitText("Actions on");
        }
        assertThat(trust.isGranted(MappingFiles.named(file.toString()))).isTrue();
        Files.writeString(file, MAPPING.replace("again", "other"));
        assertThat(trust.isGranted(MappingFiles.named(file.toString()))).isFalse();
    }
}
