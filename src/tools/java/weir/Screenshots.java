package weir;

import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.TimeZone;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.service.OpenRequest;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.Theme;

/** Redraws the manual's pictures from the demo: {@code mvn -q test -Dtest=Screenshots}. The usual test run skips it. */
@WindowTest
class Screenshots {
    private static final Path IMAGES = Path.of("docs", "images");

    @Test
    void redraw(@TempDir Path home) {
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneId.of("UTC")));
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            window.theme(Theme.LIGHT).resize(1100, 700).awaitText("None yet");
            window.savePicture(IMAGES.resolve("welcome.png"));

            window.clickOn("Try the demo").moveTo(0, 0);
            window.resize(1440, 900).awaitText("DRAINING", "clear in", "Waiting time");
            patiently().until(() -> watchedSeconds(window) >= 25);
            window.savePicture(IMAGES.resolve("overview.png"));

            window.theme(Theme.DARK).push(KeyCode.F11);
            window.awaitText("Leave (Esc)").savePicture(IMAGES.resolve("wall.png"));
            window.push(KeyCode.F11);
            window.awaitText("Stall the dispatcher")
                    .clickOn("Stall the dispatcher")
                    .clickOn("#range-5m")
                    .moveTo(0, 0);
            window.awaitText("HANDOFF STUCK").savePicture(IMAGES.resolve("overview-dark.png"));
        }
    }

    private static long watchedSeconds(TestWindow window) {
        return window.context().snapshot().getValue().timeline().stream()
                .filter(sample -> !sample.reconstructed())
                .count();
    }
}
