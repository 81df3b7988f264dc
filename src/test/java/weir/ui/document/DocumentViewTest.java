package weir.ui.document;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.db.saved.Profile;
import weir.demo.ScriptedService;
import weir.demo.TestWorkers;
import weir.testing.Hands;
import weir.testing.TestDatabase;
import weir.testing.TestWindow;
import weir.testing.WindowTest;
import weir.ui.kit.Nodes;

@WindowTest
class DocumentViewTest {
    @TempDir
    Path home;

    private static void search(TestWindow window, String pasted) {
        window.interact(() -> Nodes.copy(pasted));
        window.push(KeyCode.CONTROL, KeyCode.K).push(KeyCode.CONTROL, KeyCode.V);
    }

    private static void awaitPage(TestWindow window, String name) {
        patiently().untilAsserted(() -> assertThat(window.text("#page-name")).startsWith(name));
    }

    @Test
    void supportRetriesPage34ByKeyboardAloneAndSeesTheDocumentFinish() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                ScriptedService service =
                        ScriptedService.start(database.owner(), TestWorkers.steady(Duration.ofMillis(20)));
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withActions(true))) {
            service.setWorkers(1);
            Object id =
                    database.rows("SELECT md5('doc1')::uuid AS id").getFirst().get("id");
            search(window, "https://app.example/documents/" + id + "?from=mail\n");
            window.push(KeyCode.ENTER);
            window.awaitText("invoice-1.pdf", "Page 34 of 212: failed", "OCR timed out");

            window.push(KeyCode.CONTROL, KeyCode.R);
            Hands.confirm(window, "call");

            patiently()
                    .untilAsserted(
                            () -> assertThat(window.text("#document-state")).isEqualTo("Done"));
            assertThat(window.text("#page-legend")).isEqualTo("212 done");
            patiently()
                    .untilAsserted(() -> assertThat(window.text("#job-actions")).contains("call"));
            // Each parse raises a page's attempt, and the first 34 had been parsed once before.
            assertThat(database.rows("""
                            SELECT page_no, attempt FROM parse_pages WHERE job_id = md5('job1')::uuid AND attempt <> 1""")).containsExactly(Map.of("page_no", 34, "attempt", 2));
        }
    }

    @Test
    void theKeysWorkOnEachScreenOfARetryAndItsUndo() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window =
                        TestWindow.on(home, Profile.of(database.owner()).withActions(true))) {
            search(window, "invoice-4.pdf");
            window.push(KeyCode.ENTER);
            window.awaitText("Cannot cancel: already failed");
            window.push(KeyCode.CONTROL, KeyCode.DIGIT6).push(KeyCode.CONTROL, KeyCode.DIGIT2);

            window.push(KeyCode.CONTROL, KeyCode.R);
            window.awaitText("1 job will change");
            assertThat(Hands.unnamedControls(window)).isEmpty();
            Hands.confirm(window, "call");
            patiently().untilAsserted(() -> assertThat(window.text(".notice")).contains("Retry invoice-4.pdf"));
            assertThat(window.get(() -> window.bounds(
                                    window.lookup("#document #action-cancel").<Node>query())
                            .query()
                            .getMaxY()))
                    .isLessThanOrEqualTo(window.get(
                            () -> window.bounds(window.lookup(".notice").<Node>query())
                                    .query()
                                    .getMinY()));

            window.push(KeyCode.CONTROL, KeyCode.DIGIT6);
            window.awaitText("“call”").push(KeyCode.CONTROL, KeyCode.Z);
            window.awaitText("queued → failed");
            Hands.confirm(window, "oops");
            Hands.awaitCells(window, "#audit-table", "Undone: 1 job changed");

            window.push(KeyCode.ENTER);
            patiently()
                    .untilAsserted(() -> assertThat(window.text("#job-actions")).contains("oops"));
            window.clickOn("#job-undo");
            window.awaitText("1 job will change");
            Hands.confirm(window, "redo");
            patiently()
                    .untilAsserted(() -> assertThat(window.text("#job-actions")).contains("redo"));
            assertThat(window.get(
                            () -> window.stage().getScene().getFocusOwner().getId()))
                    .isEqualTo("job-undo");
        }
    }

    @Test
    void aReadOnlyConnectionOffersToEnableActionsAndAnUnknownIdIsNamed() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(database.owner()))) {
            search(window, "9B1DEB4D-3B7D-4BAD-9BDD-2B0D7B3DCB6D");
            patiently().untilAsserted(() -> assertThat(window.text()).containsIgnoringCase("Not found: 9b1deb4d-3b7d"));

            search(window, "invoice-4.pdf");
            window.push(KeyCode.ENTER);
            window.awaitText("Copy summary").push(KeyCode.CONTROL, KeyCode.R);
            window.awaitText("Retry is not possible").clickOn("Enable actions…");
            window.awaitText("Show the SQL");
            window.interact(() -> window.lookup("Enable actions").queryButton().fire());
            window.awaitText("Actions on", "Cannot cancel: already failed");
        }
    }

    @Test
    void fiveThousandPagesThatAreJobsOpenOnTheFirstFailedOne() {
        try (TestDatabase database = TestDatabase.empty().withPipeline().execute("""
                        ALTER TABLE parse_jobs ADD page_no int;
                        INSERT INTO documents VALUES (md5('big')::uuid, 'archive', 'ledger.pdf', '');
                        INSERT INTO parse_jobs (id, document_id, page_no, state, last_error)
                        SELECT gen_random_uuid(), md5('big')::uuid, n, CASE WHEN n IN (1234, 4321) THEN 'failed' ELSE 'done' END,
                               CASE WHEN n IN (1234, 4321) THEN 'Unreadable' END
                        FROM generate_series(1, 5000) n""");
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            search(window, "Ledger.pdf");
            window.awaitText("More jobs may match").push(KeyCode.ENTER);
            awaitPage(window, "Page 1234 of 5000: failed");
            assertThat(window.text("#page-legend")).contains("4,998 done", "2 failed");
            window.push(KeyCode.N);
            awaitPage(window, "Page 4321");
            window.push(KeyCode.RIGHT);
            awaitPage(window, "Page 4322 of 5000: done");
            window.push(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.C);
            assertThat(window.get(() -> Clipboard.getSystemClipboard().getString()))
                    .contains("ledger.pdf (archive)", "State: Partial", "Page 4321 failed: Unreadable");
        }
    }

    @Test
    void pastedLinesFindEachJobAndLeadToTheirList() {
        try (TestDatabase database = TestDatabase.empty().withPipeline();
                TestWindow window = TestWindow.on(home, Profile.of(database.reader()))) {
            search(window, "invoice-2.pdf\r\ninvoice-4.pdf\r\n");
            window.awaitText("List the 2 jobs found", "The PDF is encrypted");
            window.push(KeyCode.UP).push(KeyCode.ENTER);
            patiently()
                    .untilAsserted(() -> assertThat(Hands.cells(window, "#jobs-table"))
                            .contains("invoice-2.pdf", "invoice-4.pdf")
                            .doesNotContain("invoice-1.pdf"));
        }
    }
}
