package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.alert.AlertRule;
import weir.alert.AlertService;
import weir.alert.AlertSignal;
import weir.alert.Webhook;
import weir.history.History;
import weir.history.Measure;
import weir.history.Resolution;
import weir.mapping.QueueConnection;
import weir.store.AppFolders;
import weir.testing.Cli;
import weir.testing.Receiver;
import weir.testing.Stores;
import weir.testing.TestDatabase;

class RecordCommandTest {
    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withParseJobs(0, 100, TestDatabase.Index.COMPOSITE);

    @AutoClose
    private final QueueConnection connection = database.attachAsReader();

    @TempDir
    Path home;

    private Cli record() {
        return Cli.run(home, "record", TestDatabase.url(database.reader()), "--for", "9s");
    }

    @Test
    void recordsAndAlertsWithNoWindow() {
        try (Receiver receiver = new Receiver();
                AlertService alerts = Stores.alerts(AppFolders.in(home), connection);
                History history = Stores.history(AppFolders.in(home), connection)) {
            alerts.settings()
                    .save(List.of(new AlertRule(AlertSignal.BACKLOG, true, 50, 0, 60)), Webhook.parse(receiver.url()));

            Cli run = record();

            assertThat(run.exitCode()).as(run.err()).isZero();
            assertThat(run.out()).contains("ALERT Backlog: 105 waiting").doesNotContain(Receiver.SECRET);
            assertThat(receiver.texts()).singleElement().asString().contains("105 waiting");
            assertThat(history.read(Instant.EPOCH, Instant.now(), Resolution.SECOND))
                    .isNotEmpty()
                    .allSatisfy(
                            second -> assertThat(second.mean(Measure.BACKLOG)).isCloseTo(105, within(0.01)));
        }
    }

    @Test
    void saysThatTheStoreIsDamagedAndLeavesIt() throws Exception {
        Path file = Stores.historyFile(AppFolders.in(home), connection);
        Files.createDirectories(file.getParent());
        Files.writeString(file, "damaged ".repeat(100));

        Cli run = record();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).containsOnlyOnce("is damaged");
        assertThat(file).hasContent("damaged ".repeat(100));
    }
}
