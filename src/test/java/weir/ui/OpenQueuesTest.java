package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.libpq.Source;
import weir.db.saved.PasswordSource;
import weir.db.saved.Profile;
import weir.db.saved.ProfileColour;
import weir.db.saved.SavedConnections;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
class OpenQueuesTest {
    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.empty().withPipeline();

    private final Source reader = DATABASE.reader();

    @TempDir
    Path home;

    private SavedConnections saved() {
        return new SavedConnections(AppFolders.in(home));
    }

    private static void fire(TestWindow window, String button) {
        window.interact(() -> window.lookup(button).queryButton().fire());
    }

    private static void set(TestWindow window, String field, String text) {
        window.interact(() -> window.lookup(field).<TextField>query().setText(text));
    }

    @Test
    void theSummaryShowsEveryQueueAndOneThatWasOutOfReachJoinsByItself() {
        Source crowded = DATABASE.reader();
        DATABASE.execute("ALTER ROLE " + crowded.user() + " CONNECTION LIMIT 0");
        saved().save(Profile.of(reader).named("locked").withPasswordFrom(PasswordSource.ASK));
        saved().save(Profile.of(crowded).named("crowded").withPasswordFrom(PasswordSource.KEYCHAIN));
        Profile live = Profile.of(reader).named("live").withProduction(true);
        try (TestWindow window = TestWindow.on(home, live)) {
            window.keychain().keep(crowded.describe(), crowded.password());
            window.awaitText("PRODUCTION", "Not encrypted").push(KeyCode.SHORTCUT, KeyCode.DIGIT0);
            window.awaitText("All open queues");
            fire(window, "Open all saved");
            window.awaitText("no connection to spare", "keeps trying", "It needs a password", "min: peak");

            DATABASE.execute("ALTER ROLE " + crowded.user() + " CONNECTION LIMIT 5");
            patiently().until(() -> !window.text().contains("keeps trying"));

            window.push(KeyCode.SHORTCUT, KeyCode.PAGE_DOWN);
            window.awaitText("1 lease expired");
            assertThat(window.text(".header-bar")).contains("crowded").doesNotContain("PRODUCTION");
            window.clickOn(".connection-name").clickOn("Close crowded");
            window.awaitText("PRODUCTION");
            patiently()
                    .until(() -> DATABASE.count(
                                    "SELECT count(*) FROM pg_stat_activity WHERE usename = '" + crowded.user() + "'")
                            == 0);
        }
    }

    @Test
    void aPasswordGoesToTheKeychainOnceItWorksAndLeavesWithItsConnection() {
        saved().save(Profile.of(reader).named("Parsing").withPasswordFrom(PasswordSource.KEYCHAIN));
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            window.awaitText("Password for Parsing");
            set(window, "#password", "wrong");
            fire(window, "Connect");
            window.awaitText("refused the password");
            assertThat(window.keychain().secrets()).isEmpty();
            set(window, "#password", reader.password());
            fire(window, "Connect");
            window.awaitText("1 lease expired");
            assertThat(window.keychain().find(reader.describe())).hasValue(reader.password());

            window.push(KeyCode.SHORTCUT, KeyCode.O);
            window.awaitText("Saved connections", reader.describe());
            fire(window, ".forget");
            window.awaitText("None yet");
            assertThat(window.keychain().secrets()).isEmpty();
        }
    }

    @Test
    void aConnectionWhoseServiceIsGoneIsListedButNotOpened() {
        saved().save(Profile.of(reader.with("service", "long-gone")).named("Parsing"));
        try (TestWindow window = TestWindow.open(home, new OpenRequest.Last())) {
            window.awaitText(
                    "Saved connections",
                    reader.describe(),
                    "Cannot open the last connection",
                    "\"Parsing\"",
                    "[long-gone]");
        }
    }

    @Test
    void choosingANamedQueueKeepsTheTab() {
        try (TestDatabase river = TestDatabase.empty().execute(TestDatabase.fixture("river"));
                TestWindow window = TestWindow.on(
                        home,
                        Profile.of(river.reader()).named("prod-parsing-eu").withProduction(true))) {
            window.resize(1100, 700)
                    .awaitText("Whole table")
                    .clickOn("#tab-Jobs")
                    .clickOn("#queue-chooser");
            window.awaitText("Whole table", "queued").write("emails").type(KeyCode.ENTER);

            patiently()
                    .until(() ->
                            "emails".equals(window.context().service().profile().queue()));
            assertThat(window.text(".header-bar")).contains("emails", "PRODUCTION");
            assertThat(window.lookup("#tab-Jobs").queryAs(ToggleButton.class).isSelected())
                    .isTrue();
        }
    }

    @Test
    void anEditAppliesToTheOpenQueueAtOnce() {
        Profile profile = Profile.of(reader).named("Parsing").withActions(true);
        saved().save(profile);
        try (TestWindow window = TestWindow.on(home, profile)) {
            window.awaitText("Parsing").clickOn(".connection-name").clickOn("Edit this connection…");
            window.awaitText("Edit Parsing").clickOn("#colour-teal").clickOn("#production");
            set(window, "#name", "Live");
            fire(window, "Save");
            window.awaitText("Saved.");
            assertThat(saved().all())
                    .extracting(Profile::name, Profile::colour, Profile::production, Profile::actions)
                    .containsExactly(tuple("Live", ProfileColour.TEAL, true, true));

            set(window, "#table", "parse_jobs");
            fire(window, "Save");
            patiently().until(() -> !saved().listed("Live").actions());
            window.awaitText("Saved.");
            fire(window, "Back to Live");
            window.awaitText("1 lease expired", "Read-only", "PRODUCTION");
            assertThat(window.text(".header-bar.colour-teal")).contains("Live");
        }
    }
}
