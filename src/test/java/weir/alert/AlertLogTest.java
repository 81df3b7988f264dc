package weir.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.secrets.Secrets;

class AlertLogTest {
    private static final Instant NINE = Instant.parse("2027-01-04T09:00:00Z");

    @Test
    void anotherLogIsMergedInOrderAndOnceAndIsKeptWhileItIsInUse(@TempDir Path folder) {
        Path otherFile = folder.resolve("other.db");
        Instant now = NINE.plusSeconds(40);
        try (AlertLog log = new AlertLog(folder.resolve("alerts.db"), Secrets.USUAL)) {
            log.end(log.raise(AlertSignal.BACKLOG, "", NINE.plusSeconds(20), "second"), NINE.plusSeconds(25));
            try (AlertLog other = new AlertLog(otherFile, Secrets.USUAL)) {
                other.end(other.raise(AlertSignal.BACKLOG, "", NINE, "first"), NINE.plusSeconds(5));
                other.raise(AlertSignal.STALLED, "queue ocr", NINE.plusSeconds(30), "third");

                log.merge(otherFile);

                assertThat(log.refresh(List.of(), now))
                        .extracting(Alert::sentence)
                        .containsExactly("second", "first");
                assertThat(otherFile).exists();
            }

            log.merge(otherFile);

            assertThat(log.refresh(List.of(), now))
                    .extracting(Alert::sentence)
                    .containsExactly("third", "second", "first");
            assertThat(otherFile).doesNotExist();
        }
    }
}
