package weir.ui.wizard;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.TrustedMappings;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.mapping.detect.MappingDetector;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.model.Answers;
import weir.model.Delivery;
import weir.model.Field;
import weir.model.JobState;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.testing.Hands;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;

@WindowTest
class WizardTest {
    @TempDir
    Path home;

    @Test
    void asksWhatIsAmbiguousThenShowsTheSqlAndOpensTheQueue() {
        try (TestDatabase database = TestDatabase.empty().execute("""
                        CREATE TABLE users (id serial PRIMARY KEY, email text);
                        CREATE TABLE import_jobs (id serial PRIMARY KEY, status int DEFAULT 0, attempts int,
                                                  args json DEFAULT '{"org": {"id": 7}, "api_key": "k"}', last_error text, created_at timestamp DEFAULT '2020-01-01');
                        INSERT INTO import_jobs (status, last_error) VALUES (0, NULL), (0, NULL), (2, NULL), (3, 'Bad CSV at ftp://ann:hunter2@files')""");
                TestWindow window = TestWindow.open(home, new OpenRequest.Connection(Profile.of(database.owner())))) {
            window.awaitText("Weir is not sure");
            window.interact(
                    () -> window.lookup("Edit the mapping…").queryButton().fire());
            window.awaitText("Confirm as shown", "2 rows");
            ComboBox<String> tenant = window.lookup("#part-tenant").queryComboBox();
            assertThat(window.get(() -> List.copyOf(tenant.getItems())))
                    .contains("args.org.id")
                    .doesNotContain("args.api_key");
            window.interact(() -> tenant.setValue("args.org.id"));
            window.awaitText("You chose this");
            assertThat(window.get(() -> window.lookup(".evidence .table-view")
                            .queryTableView()
                            .getItems()
                            .toString()))
                    .contains("Bad CSV")
                    .doesNotContain("hunter2");
            Button save = window.lookup("#save-mapping").queryButton();
            assertThat(window.get(save::isDisabled)).isTrue();

            ComboBox<String> second = window.lookup("#part-2").queryComboBox();
            window.interact(() -> second.setValue("done"));
            window.awaitText("say what 0, 3 in status");
            window.interact(() -> window.lookup(".question .button").query().requestFocus());
            window.push(KeyCode.SPACE);
            TestWindow.patiently().until(() -> !window.text(".questions").contains("does not say"));
            // The keyboard has moved on to the next question.
            window.push(KeyCode.SPACE);
            CheckBox actions = window.lookup("#enable-actions").query();
            TestWindow.patiently().until(() -> !window.text(".questions").contains("no zone"));
            assertThat(window.text(".questions")).contains("Do workers look in this table");
            assertThat(window.get(actions::isDisabled)).isTrue();
            window.interact(
                    () -> window.lookup("They look in the table").queryButton().fire());
            TestWindow.patiently().until(() -> !window.get(actions::isDisabled));
            window.interact(actions::fire);
            window.awaitText("UPDATE \"public\".\"import_jobs\"");
            assertThat(Hands.unnamedControls(window)).isEmpty();
            window.interact(
                    () -> window.lookup("#mapping-file").queryTextInputControl().setText(" imports.json "));
            window.interact(save::fire);

            assertThat(window.context().profile().getValue().actions()).isTrue();
            Mapping saved =
                    MappingFiles.named(home.resolve("mappings/imports.json").toString());
            assertThat(MappingDetector.answersIn(saved).columns()).containsEntry(Field.TENANT, "args.org.id");
            assertThat(saved.delivery()).isEqualTo(Delivery.POLL);
            assertThat(saved.jobs().timeZone()).isEqualTo("UTC");
            assertThat(saved.jobs().states().get("done")).containsExactly("2");
            assertThat(new TrustedMappings(AppFolders.in(home)).isGranted(saved))
                    .isTrue();
        }
    }

    @Test
    void oneClickOnTheOverviewAnswersADoubtAndTheConnectionKeepsIt() {
        try (TestDatabase database = TestDatabase.empty().execute(TestDatabase.fixture("misread"))) {
            Profile profile = Profile.of(database.owner()).named("delays").withQueue("unknown_delay.jobs", null);
            SavedConnections saved = new SavedConnections(AppFolders.in(home));
            saved.add(profile);
            try (TestWindow window = TestWindow.open(home, new OpenRequest.Connection(profile))) {
                window.awaitText("a time ahead in eta", "9?");
                window.interact(
                        () -> window.lookup("#doubts .button").queryButton().fire());

                TestWindow.patiently()
                        .until(() -> window.text().contains("not due yet")
                                && !window.text().contains("in eta"));
                assertThat(window.text("#tile-queued")).contains("6").doesNotContain("?");
                assertThat(saved.listed("delays").answers())
                        .isEqualTo(Answers.NONE.with("queued+eta", JobState.SCHEDULED));
            }
        }
    }
}
