package weir;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogsTest {
    @TempDir
    Path home;

    @Test
    void aRunWithNothingToSayLeavesNoFile() {
        log(home.resolve("logs"), "Unsupported JavaFX configuration: classes were loaded from 'unnamed module'");

        assertThat(home).isEmptyDirectory();
    }

    @Test
    void warningsOfSeveralRunsAreKeptWithoutPasswords() {
        log(home, "Refused postgres://ann:hunter2@db/jobs");
        log(home, "Späť");

        assertThat(home.resolve("weir-0-0.log"))
                .content()
                .contains("Refused", "Späť")
                .doesNotContain("hunter2");
    }

    @Test
    void aFolderThatCannotBeMadeHarmsNothing() throws IOException {
        Path inTheWay = Files.writeString(home.resolve("logs"), "mine");

        log(inTheWay, "Lost");

        assertThat(inTheWay).hasContent("mine");
    }

    private static void log(Path folder, String message) {
        Logs logs = new Logs(folder);
        logs.publish(new LogRecord(Level.WARNING, message));
        logs.close();
    }
}
