package weir.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;
import weir.secrets.Secrets;
import weir.store.AppFolders;
import weir.testing.Cli;
import weir.testing.Receiver;
import weir.testing.Snapshots;
import weir.testing.Stores;
import weir.testing.TasksMapping;
import weir.testing.TestDatabase;

/** Each named queue and row filter has its own history and alerts, and its alerts say which it is. */
class FilteredQueueTest {
    private static final List<AlertRule> ANY_BACKLOG = List.of(new AlertRule(AlertSignal.BACKLOG, true, 1, 0, 60));

    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withTasks(0, 60, 0);

    @TempDir
    Path folder;

    private QueueConnection where(String sql) {
        return QueueConnection.open(TasksMapping.where(database, folder, sql));
    }

    private String nameOf(String where) {
        try (QueueConnection connection = where(where)) {
            return Stores.historyFile(AppFolders.in(folder), connection).toString();
        }
    }

    @Test
    void aFilterHasItsOwnFilesHoweverItIsLaidOut() {
        assertThat(List.of(nameOf(""), nameOf("j.kind = 'a b'"), nameOf("j.kind = 'a  b'")))
                .doesNotHaveDuplicates();
        assertThat(nameOf(" j.kind\n  = 'a b'")).isEqualTo(nameOf("j.kind = 'a b'"));
    }

    @Test
    void aFilterStartsWithTheRulesAndWebhookThatItUsedToShareAndThenKeepsItsOwn() {
        AppFolders home = AppFolders.in(folder);
        try (Receiver receiver = new Receiver();
                QueueConnection whole = where("");
                QueueConnection part = where("j.priority = 0");
                AlertService shared = Stores.alerts(home, whole)) {
            shared.settings().save(ANY_BACKLOG, List.of(Route.slack(receiver.url())));
            try (AlertService own = Stores.alerts(home, part)) {
                shared.settings().save(AlertSettings.usualRules(), List.of());
                Snapshots queue = new Snapshots();
                queue.backlog = 60;
                own.take(queue.at(0));
                shared.take(queue.at(0));

                assertThat(own.all()).hasSize(1);
                assertThat(shared.all()).isEmpty();
            }
            assertThat(receiver.texts()).hasSize(1);
        }
    }

    @Test
    void printedAndPostedAlertsNameTheServerTableQueueAndFilterWithoutSecrets() {
        Profile profile = TasksMapping.where(database, folder, "j.kind != 'https://bob:hunter2@example.com'");
        try (Receiver receiver = new Receiver();
                QueueConnection connection = QueueConnection.open(profile.withNamedQueue("ocr"));
                AlertService alerts = Stores.alerts(AppFolders.in(folder), connection)) {
            alerts.settings().save(ANY_BACKLOG, List.of(Route.slack(receiver.url())));
            Source source = database.owner();

            Cli run = Cli.run(
                    folder,
                    "record",
                    TestDatabase.url(source),
                    "--mapping",
                    profile.mapping(),
                    "--queue",
                    "OCR",
                    "--for",
                    "3s");

            String place = "[" + source.database() + ": public.tasks in " + source.address() + "/" + source.database()
                    + ", queue \"ocr\", where j.kind != 'https://bob:***@example.com']";
            assertThat(run.out().lines().filter(line -> line.contains(" ALERT Backlog: 20 waiting")))
                    .singleElement()
                    .asString()
                    .endsWith(place);
            assertThat(receiver.texts()).singleElement().asString().startsWith(place + " ALERT Backlog: 20 waiting");
        }
    }

    @Test
    void aSecretInTheEvidenceIsNeitherShownNorLogged() throws IOException {
        Path file = folder.resolve("alerts.db");
        try (AlertLog log = new AlertLog(file, Secrets.of(List.of("pin")))) {
            assertThat(log.raise(AlertSignal.NO_DATA, "", Instant.now(), "Bad row {\"pin\": \"hunter2\"}")
                            .sentence())
                    .isEqualTo("Bad row {\"pin\": \"***\"}");
        }
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1)).doesNotContain("hunter2");
    }
}
