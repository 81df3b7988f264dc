package weir.ui.welcome;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.service.OpenRequest;
import weir.service.QueueService;
import weir.store.AppFolders;
import weir.team.TestTeam;
import weir.testing.Cli;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@Slow
@WindowTest
class TeamWindowTest {
    @AutoClose
    private final TestTeam team = new TestTeam();

    @AutoClose
    private final TestDatabase queue = TestDatabase.empty().withTasks(200, 300, 10);

    @TempDir
    Path folder;

    private static void press(TestWindow window, String button) {
        window.interact(() -> window.lookup(button).<ButtonBase>query().fire());
    }

    private static void fill(TestWindow window, String field, String text) {
        window.interact(() -> window.lookup(field).<TextField>query().setText(text));
    }

    private Cli maintainer(String... args) {
        Cli run = Cli.run(folder.resolve("maintainer"), args);
        assertThat(run.exitCode()).as(run.err()).isZero();
        return run;
    }

    @Test
    void aWindowJoinsAcceptsAConnectionAndAnswersTheRecordersAlert() throws IOException {
        Source login = queue.reader();
        Source member = team.login("operator");
        String store = team.url("maintainer");
        Path rules = Files.writeString(folder.resolve("rules.json"), """
                {"version": 1, "rules": [{"signal": "backlog", "above": 5, "hold_seconds": 0}]}""");
        maintainer(
                "connections",
                "add",
                "prod",
                login.toString(),
                "--production",
                "--password-command",
                "echo " + login.password());
        maintainer("team", "share", "prod", "--team", store);
        maintainer("team", "rules", "prod", "--set", rules.toString(), "--target", "2m", "--team", store);

        try (QueueService recorder = QueueService.openToRead(
                        AppFolders.in(folder.resolve("recorder")),
                        Profile.of(login).withTeam(team.login("recorder")));
                TestWindow window = TestWindow.open(folder.resolve("dana"), new OpenRequest.Last())) {
            recorder.watcher().recordForTeam();
            recorder.watcher().recordAndListen(_ -> {});
            window.awaitText("Join a team…");
            press(window, "Join a team…");
            fill(window, "#team-url", member.toString());
            press(window, "#join");
            window.awaitText("wants a password");
            fill(window, "#team-password-command", "echo " + member.password());
            press(window, "#join");
            window.awaitText("Shared by your team", "prod").clickOn("prod");
            window.awaitText("Accept prod", "send your login to " + login.address());
            fill(window, "#user", login.user());
            fill(window, "#password", login.password());
            press(window, "Connect");

            window.awaitText("Target 2m");
            press(window, "#alerts");
            window.awaitText("whose recorder on", "The limit is 5.");
            fill(window, "#alert-note", "Adding workers");
            press(window, "Acknowledge");
            window.awaitText("as " + member.user() + ": Adding workers");
            window.interact(() -> window.lookup("Silence")
                    .queryAs(MenuButton.class)
                    .getItems()
                    .getFirst()
                    .fire());
            window.awaitText("Backlog is silenced until");
            assertThat(maintainer("alerts", "prod", "--team", store).out())
                    .contains("Adding workers", "active, silenced");
            press(window, "Lift");
            TestWindow.patiently().until(() -> !window.text().contains("silenced"));

            press(window, "#alert-rules");
            window.awaitText("These rules are the team's");
            fill(window, "#team-target", "10m");
            press(window, "Save");
            window.awaitText("takes the role weir_maintainer");
        }
    }
}
