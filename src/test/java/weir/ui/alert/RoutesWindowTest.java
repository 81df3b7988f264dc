package weir.ui.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.alert.AlertSettings;
import weir.alert.Route;
import weir.alert.RouteType;
import weir.db.saved.Profile;
import weir.testing.Receiver;
import weir.testing.Slow;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
@Slow
class RoutesWindowTest {
    private static final String KEY = "a".repeat(32);

    private static void press(TestWindow window, String button) {
        window.interact(() -> window.lookup(button).<Button>query().fire());
    }

    private static void fillSecond(TestWindow window, String field, String text) {
        window.interact(() -> window.lookup(field).nth(1).<TextField>query().setText(text));
    }

    @Test
    void aRouteIsAddedTestedAndSavedBesideAnother(@TempDir Path home) {
        try (TestDatabase database = TestDatabase.empty().withTasks(0, 30, 0);
                Receiver receiver = new Receiver();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            window.awaitText("30 waiting");
            AlertSettings settings = window.context().alerts().settings();
            Route slack = Route.parse(RouteType.SLACK, receiver.url(), "", "critical", "queue mail");
            settings.save(AlertSettings.usualRules(), List.of(slack));
            press(window, "#alerts");
            press(window, "#alert-rules");
            window.awaitText("Clear after");
            window.clickOn("Routes");
            press(window, "Add a route");
            window.interact(() -> window.lookup("#route-type")
                    .nth(1)
                    .<ComboBox<RouteType>>query()
                    .setValue(RouteType.PAGERDUTY));
            fillSecond(window, "#route-address", receiver.url());
            fillSecond(window, "#route-secret", KEY);
            fillSecond(window, "#route-only", "billing");
            window.clickOn("Rules");
            press(window, "Save");
            window.awaitText("\"billing\" does not say what it names");

            fillSecond(window, "#route-only", "Queue billing");
            window.interact(
                    () -> window.lookup(".route-test").nth(1).<Button>query().fire());
            window.awaitText("PagerDuty took the test.");
            press(window, "Save");

            TestWindow.patiently().until(() -> settings.routes().size() == 2);
            assertThat(settings.routes())
                    .containsExactly(slack, Route.parse(RouteType.PAGERDUTY, receiver.url(), KEY, "", "queue billing"));
            assertThat(receiver.values("/event_action")).containsExactly("trigger", "resolve");
        }
    }
}
