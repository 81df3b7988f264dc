package weir.ui.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.testing.TestWindow.patiently;

import java.net.ConnectException;
import java.nio.file.Path;
import javafx.scene.control.ToggleButton;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.libpq.Source;
import weir.service.OpenRequest;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
class DemoPanelTest {
    @Test
    void theDemoOpensOnABurstAnswersItsPanelAndEndsWithTheWindow(@TempDir Path home) {
        Source source;
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            window.awaitText("Try the demo").clickOn("Try the demo");
            source = window.context().service().profile().source();
            window.awaitText("waiting, the oldest for", "8 workers", "Tenant backlog");
            // Slower needs the usual pace, which takes some seconds of watching.
            window.awaitText("DRAINING");
            var snapshot = window.context().snapshot();
            patiently()
                    .until(() -> window.get(snapshot::getValue).reading().flow().completed() > 200);

            window.clickOn("#more-workers").clickOn("#more-workers").clickOn("Kill a worker");
            assertThat(window.text("#demo")).contains("9 workers");
            window.clickOn("#cap").clickOn("Shared limit 1/s").clickOn("Send 10,000 invoices");
            assertThat(window.text("#demo")).contains("Shared limit 1/s", "still to upload");
            window.awaitText("SLOWER", "shared limit");

            window.clickOn("#tile-failed");
            assertThat(window.lookup("#tab-Jobs").<ToggleButton>query().isSelected())
                    .isTrue();
        }
        assertThatThrownBy(() -> TestDatabase.connect(source)).hasRootCauseInstanceOf(ConnectException.class);
    }
}
