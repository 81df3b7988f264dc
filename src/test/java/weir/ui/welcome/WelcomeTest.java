package weir.ui.welcome;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.libpq.Access;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.Hands;
import weir.testing.SshServer;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.Nodes;

@WindowTest
class WelcomeTest {
    private static TestDatabase database;
    private static Source reader;

    @TempDir
    Path home;

    @BeforeAll
    static void load() {
        database = TestDatabase.empty().withPipeline();
        reader = database.reader();
    }

    @AfterAll
    static void drop() {
        database.close();
    }

    private SavedConnections saved() {
        return new SavedConnections(AppFolders.in(home));
    }

    private static void paste(TestWindow window, String field, String text) {
        window.interact(() -> {
            Nodes.copy(text);
            TextField target = window.lookup(field).query();
            target.requestFocus();
            target.selectAll();
        });
        window.push(KeyCode.SHORTCUT, KeyCode.V);
    }

    @Test
    void everyFieldHasAName() {
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            window.awaitText("Connect to your queue");
            assertThat(Hands.unnamedControls(window)).isEmpty();
        }
    }

    @Test
    void aPastedUrlIsTestedSavedAndOpenedAndItsPasswordIsNeitherShownNorStored() throws IOException {
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            window.awaitText("Try the demo", "None yet");
            paste(window, "#url", TestDatabase.url(reader.with("port", "99999")));
            assertThat(window.text()).contains("The port must be").doesNotContain(reader.password());

            paste(window, "#url", " " + TestDatabase.url(reader.with("password", "wrong")) + "\n");
            window.clickOn("Test");
            window.awaitText("refused the password");
            paste(window, "#url", TestDatabase.url(reader.with("dbname", "absent")));
            window.clickOn("Test");
            window.awaitText("has no database \"absent\"");
            paste(window, "#url", TestDatabase.url(reader));
            assertThat(window.text()).contains(reader.user()).doesNotContain(reader.password());
            paste(window, "#table", "nowhere");
            window.clickOn("Connect");
            window.awaitText("\"nowhere\"");
            assertThat(saved().all()).isEmpty();

            paste(window, "#table", " parse_jobs ");
            paste(window, "#name", "Parsing");
            window.clickOn("#production").clickOn("Test");
            window.awaitText("found the queue public.parse_jobs, with documents, pages and an outbox");
            window.clickOn("Connect");
            window.awaitText("PRODUCTION", "1 lease expired");
        }
        Profile kept = saved().named("Parsing").orElseThrow();
        assertThat(kept.production()).isTrue();
        assertThat(kept.actions()).isFalse();
        assertThat(Files.readString(home.resolve("connections.json"))).doesNotContain(reader.password());
    }

    @Test
    void savesATunnelAndAPasswordCommand(@TempDir Path keys) throws IOException {
        String command = "cat '" + Files.writeString(keys.resolve("token"), reader.password()) + "'";
        try (SshServer sshd = new SshServer(keys);
                TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            Access access = new Access(SshServer.NAME, sshd.config(), command);
            window.awaitText("Try the demo");
            paste(window, "#url", reader.toString());
            window.clickOn("Access");
            paste(window, "#ssh", access.ssh());
            paste(window, "#ssh-config", access.sshConfig());
            paste(window, "#password-command", command);
            window.type(KeyCode.ENTER);
            window.awaitText("1 lease expired", "SSH tunnel, no TLS");
            assertThat(saved().all().getFirst().source().access()).isEqualTo(access);
        }
    }

    @Test
    void theLastConnectionAsksForItsPasswordAndStaysOpenBehindTheList() {
        saved().save(Profile.of(reader).named("Parsing"));
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            window.awaitText("Password for Parsing").write("no").type(KeyCode.ENTER);
            window.awaitText("refused the password");
            paste(window, "#password", reader.password());
            window.type(KeyCode.ENTER);
            window.awaitText("1 lease expired").push(KeyCode.SHORTCUT, KeyCode.O);

            window.awaitText("Saved connections", reader.describe()).clickOn(".forget");
            window.awaitText("None yet", "Forgot Parsing");
            assertThat(saved().all()).isEmpty();
            window.interact(() -> window.lookup("Undo").queryButton().fire());
            patiently().until(() -> saved().named("Parsing").isPresent());
            window.clickOn("Back to Parsing");
            window.awaitText("1 lease expired");
        }
    }

    @Test
    void aNewConnectionNeverReplacesASavedOneOfTheSameName() {
        saved().save(Profile.of(reader.with("dbname", "absent")).named(reader.database()));
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            window.awaitText("Password for").type(KeyCode.ESCAPE);
            window.awaitText("Try the demo");
            paste(window, "#url", TestDatabase.url(reader));
            window.type(KeyCode.ENTER);
            window.awaitText("already called");
        }
        assertThat(saved().all()).extracting(kept -> kept.source().database()).containsExactly("absent");
    }

    @Test
    void aConnectionThatFailsSaysWhyAndDamagedFilesAreLeftAlone() throws IOException {
        Files.writeString(home.resolve("connections.json"), "{ damaged");
        Files.writeString(home.resolve("window.json"), "{\"version\": 9}");
        OpenRequest absent = new OpenRequest.Connection(Profile.of(reader.with("dbname", "absent")));
        try (TestWindow window = TestWindow.open(home, absent)) {
            window.awaitText("Cannot open absent", "has no database", "from a newer Weir", "will not be saved");
            window.interact(() ->
                    window.lookup("Choose another connection").queryButton().fire());
            window.awaitText("Cannot use the saved connections");
            window.interact(() -> window.stage().requestFocus());
            window.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.L);
        }
        assertThat(home.resolve("connections.json")).hasContent("{ damaged");
        assertThat(home.resolve("window.json")).hasContent("{\"version\": 9}");
    }
}
