package weir.ui.action;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.stage.Stage;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.action.Operator;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.rules.JobStatus;
import weir.action.write.ActionControl;
import weir.db.saved.Profile;
import weir.model.JobState;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.QueueContext;

@WindowTest
class ActionWindowTest {
    @TempDir
    Path home;

    private TestDatabase database;
    private TestWindow window;
    private ActionBar bar;

    @AfterEach
    void close() {
        window.close();
        database.close();
    }

    @Test
    void onePageIsRetriedByKeyboardAloneAndUndoneFromTheAuditScreen() {
        database = TestDatabase.empty().withPipeline();
        String before = Operator.contents(database);
        open(Profile.of(database.owner()).withActions(true));
        aim(Operator.pagesOfFirst(database, 34), new JobStatus(JobState.PARTIAL, false, JobState.FAILED));
        assertThat(window.text("#action-why")).isEqualTo("Cannot cancel: already failed");

        window.push(KeyCode.CONTROL, KeyCode.R);
        window.awaitText("Retry page 34 of invoice-1.pdf", "1 job and 1 page will change", "ahead of 2 waiting jobs");
        window.push(KeyCode.ENTER);
        assertThat(disabled("#action-confirm")).isTrue();
        window.type(KeyCode.O, KeyCode.K, KeyCode.ENTER);
        window.awaitText("1 job and 1 page changed", "Undo…");
        assertThat(Operator.state(database, 1)).isEqualTo("queued");

        window.interact(() -> bar.getScene().getWindow().hide());
        window.clickOn("#tab-Audit");
        window.awaitText("“ok”");
        awaitCell("34 failed → queued");
        window.interact(() -> window.lookup("#audit-undo").queryButton().fire());
        window.awaitText("queued → partial");
        window.type(KeyCode.N, KeyCode.O, KeyCode.ENTER);
        window.awaitText("Undo the retry of page 34", "2 actions from this computer");
        awaitCell("Undone: 1 job and 1 page changed");
        assertThat(Operator.contents(database)).isEqualTo(before);
    }

    @Test
    void aLargeActionNeedsItsCountTypedAndReportsWhatMovedMeanwhile() {
        database = Operator.failedJobs(120);
        open(Profile.of(database.owner()).withActions(true));
        aim(Operator.all(JobState.FAILED));
        window.push(KeyCode.CONTROL, KeyCode.R);
        window.awaitText("Type 120 to confirm");
        database.execute("UPDATE parse_jobs SET state = 'running' WHERE id = md5('job7')::uuid");

        window.type(KeyCode.X, KeyCode.ENTER, KeyCode.ENTER, KeyCode.DIGIT1, KeyCode.DIGIT2, KeyCode.ENTER);
        assertThat(disabled("#action-confirm")).isTrue();
        assertThat(Operator.state(database, 1)).isEqualTo("failed");
        window.type(KeyCode.DIGIT0, KeyCode.ENTER);

        window.awaitText("119 jobs changed, 1 skipped (1 moved)");
        awaitCell(Operator.id(database, "job7"));
    }

    @Test
    void onProductionEvenOneJobIsCountedAndEscapeChangesNothing() {
        database = TestDatabase.empty().withPipeline();
        open(Profile.of(database.owner()).withActions(true).withProduction(true));
        aim(Operator.jobs(database, 6));
        window.interact(() -> bar.start(ActionType.CANCEL));
        window.awaitText("Type 1 to confirm", "Production");

        window.type(KeyCode.X, KeyCode.ENTER, KeyCode.ESCAPE);

        patiently().until(() -> !window.text().contains("to confirm"));
        assertThat(Operator.state(database, 6)).isEqualTo("queued");
    }

    @Test
    void buttonsThatDoNotApplyStayDisabledWithTheReason() {
        database = TestDatabase.empty().withPipeline();
        open(Profile.of(database.owner()));
        aim(Operator.jobs(database, 4), new JobStatus(JobState.FAILED, false, null));
        assertThat(disabled("#action-retry")).isTrue();
        assertThat(window.text("#action-why")).contains("Read-only");

        window.interact(() -> window.lookup("#actions-switch").queryButton().fire());
        window.awaitText("Enable actions on");
        window.interact(() -> window.lookup("Enable actions").queryButton().fire());
        window.awaitText("Actions on", "Cannot cancel: already failed");
        assertThat(List.of(disabled("#action-retry"), disabled("#action-requeue"), disabled("#action-cancel")))
                .containsExactly(false, false, true);

        aim(Operator.jobs(database, 2), new JobStatus(JobState.RUNNING, false, null));
        assertThat(window.text("#action-why")).isEqualTo("Cannot act: a worker holds it");
    }

    @Test
    void aRoleWithoutTheRightsIsToldBeforehand() {
        database = TestDatabase.empty().withPipeline();
        open(Profile.of(database.reader()).withActions(true));
        aim(Operator.jobs(database, 4));

        window.awaitText("Cannot act", "GRANT UPDATE");

        assertThat(disabled("#action-retry")).isTrue();
    }

    @Test
    void anActionThatWasCutOffIsSettledAtTheStartAndListedWithItsJobs() {
        database = Operator.failedJobs(3);
        try (Operator earlier = new Operator(home, database.owner())) {
            ActionControl dies = new ActionControl(1, _ -> {
                throw new InternalError("the end of that Weir");
            });
            Preview preview = earlier.preview(ActionType.RETRY, Operator.all(JobState.FAILED));
            assertThatThrownBy(() -> earlier.actions.apply(preview, "OCR is back", dies))
                    .isInstanceOf(InternalError.class);
        }
        List<String> first = List.of(Operator.id(database, "job1"));

        open(Profile.of(database.owner()));

        window.awaitText("An earlier retry was cut off", "1 job changed, 2 skipped (2 interrupted)");
        QueueContext context = window.context();
        window.interact(() -> {
            JobActionsList list = new JobActionsList(context);
            bar.getChildren().add(list);
            list.show(first);
        });
        window.awaitText("Retry failed jobs: OCR is back");
    }

    private void open(Profile profile) {
        window = TestWindow.on(home, profile);
        QueueContext context = window.context();
        window.interact(() -> {
            bar = new ActionBar(context, () -> {});
            bar.installShortcuts(bar);
            Stage screen = new Stage();
            screen.setScene(new Scene(bar, 700, 500));
            screen.show();
        });
    }

    private void aim(ActionTarget target, JobStatus... rows) {
        window.interact(() -> {
            bar.setTarget(target, List.of(rows));
            bar.requestFocus();
        });
    }

    private boolean disabled(String selector) {
        return window.get(() -> window.lookup(selector).<Node>query().isDisabled());
    }

    private void awaitCell(String text) {
        patiently().until(() -> window.get(() -> window.lookup(text).tryQuery().isPresent()));
    }
}
