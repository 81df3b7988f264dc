package weir.ui.search;

import java.util.List;
import java.util.stream.IntStream;
import javafx.animation.PauseTransition;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import weir.jobs.link.WeirLink;
import weir.jobs.search.JobSearch;
import weir.jobs.search.SearchResult;
import weir.model.Format;
import weir.service.QueueDescription;
import weir.ui.kit.Delays;
import weir.ui.kit.DropDown;
import weir.ui.kit.LinkEvent;
import weir.ui.kit.Nodes;
import weir.ui.kit.PickList;
import weir.ui.kit.QueueContext;
import weir.ui.reading.ProgressStrip;
import weir.ui.reading.ReadTask;

/** Searches for a field's text and shows the results. Typing asks only the indexes; a paste or Enter may also scan. */
final class SearchPopup extends DropDown {
    /** Stands for a pasted line end, which a text field would drop, joining two ids into one. */
    private static final String LINE_END = " ¶ ";

    private final QueueContext context;
    private final Runnable onEscape;
    private final ReadTask task;
    private final TextField field;
    private final PickList<ResultLine> results = new PickList<>(46, 8, ResultLine::draw, this::open);
    private final Label note = Nodes.message("muted");
    private final ProgressStrip progress;
    private final PauseTransition typingPause = Delays.timer(250, () -> search(false));

    /** The results are those of the text in the field. */
    private boolean resultsAreCurrent;
    /** Enter was pressed before the results came, so a single result opens by itself. */
    private boolean openOnlyResult;

    /** The user has picked a line, which then stays picked as more come. */
    private boolean userPickedLine;

    private boolean scanAllowed;
    /** A result was opened, and may have been acted on since. */
    private boolean searchAgainOnReopen;

    /** @param onEscape runs when the user leaves with Escape */
    SearchPopup(QueueContext context, TextField field, Runnable onEscape) {
        this.onEscape = onEscape;
        this.context = context;
        this.field = field;
        task = new ReadTask(context);
        progress = new ProgressStrip(task, "Searching…", () -> showNote("Stopped before the whole table was read."));

        results.setAccessibleText("Search results");
        VBox panel = Nodes.vbox("search-panel", results, note, progress);
        // Once clicked, the popup gets the keys first.
        panel.addEventFilter(KeyEvent.KEY_PRESSED, this::key);
        setPanel(panel, "search.css");
        setHideOnEscape(false);
        setConsumeAutoHidingEvents(false);
        setAnchorLocation(AnchorLocation.CONTENT_TOP_RIGHT);
        // A scan goes on while its user looks elsewhere, but must not then open a document by itself.
        setOnHidden(_ -> openOnlyResult = false);
        edited();
    }

    /** Shows the last results, read anew if one of them was opened. */
    void reopen() {
        if (searchAgainOnReopen) {
            searchAgainOnReopen = false;
            userPickedLine = true;
            field.selectAll();
            search(false);
        }
        showUnder(field);
    }

    void close() {
        hide();
        typingPause.stop();
        if (task.isRunning()) {
            task.cancel();
            resultsAreCurrent = false;
            showNote("Stopped. Press Enter to search again.");
        }
    }

    void pasted(String text) {
        if (text.length() > JobSearch.MAX_TEXT) {
            field.clear();
            showNote("The pasted text is longer than " + Format.count(JobSearch.MAX_TEXT)
                    + " characters. Paste the part that holds the id or name.");
            showUnder(field);
            return;
        }
        field.replaceSelection(text.strip().replaceAll("\\R+", LINE_END).replace("\t", "; "));
        search(true);
    }

    void edited() {
        task.cancel();
        resultsAreCurrent = false;
        searchAgainOnReopen = false;
        openOnlyResult = false;
        userPickedLine = false;
        progress.explain(null);
        if (field.getText().isBlank()) {
            typingPause.stop();
            results.show(List.of());
            showNote(SearchRemarks.whatToType(context.description()));
        } else {
            typingPause.playFromStart();
        }
    }

    void key(KeyEvent key) {
        int selected = results.getSelectionModel().getSelectedIndex();
        switch (key.getCode()) {
            case DOWN, UP -> {
                userPickedLine = true;
                results.step(key.getCode());
                showIfAny();
            }
            case ENTER -> {
                if (resultsAreCurrent && selected >= 0 && isShowing()) {
                    open(results.getItems().get(selected));
                } else {
                    if (!task.isRunning() || !scanAllowed) {
                        search(true);
                    }
                    openOnlyResult = true;
                }
            }
            case ESCAPE -> {
                close();
                onEscape.run();
            }
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void search(boolean mayScan) {
        typingPause.stop();
        if (field.getText().isBlank()) {
            return;
        }
        String text = field.getText().replace(LINE_END, "\n");
        if (WeirLink.isOne(text)) {
            followLink(text, mayScan);
            return;
        }
        scanAllowed = mayScan;
        showNote("");
        showUnder(field);
        task.start(
                run -> context.service().search(text, mayScan, run, run.<SearchResult>latest(this::list)),
                this::finished,
                failure -> {
                    results.show(List.of());
                    showNote(failure.sentence());
                });
    }

    private void followLink(String link, boolean whole) {
        if (whole) {
            hide();
            field.clear();
            field.fireEvent(new LinkEvent(link));
        } else {
            results.show(List.of());
            showNote("Press Enter to open the link.");
            showUnder(field);
        }
    }

    private void finished(SearchResult found) {
        list(found);
        QueueDescription queue = context.description();
        String missing = SearchRemarks.missing(found, queue);
        if (found.skipped() != null) {
            // Enter must start the scan, not open what the indexes alone have found.
            results.getSelectionModel().clearSelection();
            showNote("Press Enter to search further.");
            progress.explain(found.skipped());
        } else if (results.getItems().isEmpty()) {
            showNote(SearchRemarks.nothingFound(
                    found, queue, context.profile().getValue().name()));
        } else if (!missing.isEmpty()) {
            showNote(missing);
            Nodes.setTone(note, "warn");
        } else if (found.more()) {
            showNote("More jobs may match than these "
                    + Format.count(found.hits().size()) + ". The list has them all.");
        } else if (openOnlyResult && results.getItems().size() == 1) {
            open(results.getItems().getFirst());
        }
    }

    private void list(SearchResult found) {
        ResultLine chosen = userPickedLine ? results.getSelectionModel().getSelectedItem() : null;
        boolean onlyByDimension =
                found.hits().stream().allMatch(hit -> hit.match().isDimension());
        List<ResultLine> lines = ResultLine.of(found);
        resultsAreCurrent = true;
        results.show(lines);
        showNote("");
        showIfAny();
        results.select(IntStream.range(0, lines.size())
                .filter(index -> chosen == null
                        ? onlyByDimension || lines.get(index) instanceof ResultLine.Job
                        : lines.get(index).identity().equals(chosen.identity()))
                .findFirst()
                .orElse(0));
    }

    private void showIfAny() {
        if (!results.getItems().isEmpty()) {
            showUnder(field);
        }
    }

    private void showNote(String sentence) {
        Nodes.setTone(note, "muted");
        note.setText(sentence.isEmpty() && results.getItems().isEmpty() ? "Searching…" : sentence);
    }

    private void open(ResultLine result) {
        hide();
        // Someone who is working through several jobs comes back for the next.
        if (result instanceof ResultLine.Listing || results.getItems().size() == 1) {
            field.clear();
        }
        searchAgainOnReopen = !field.getText().isEmpty();
        result.open(context.navigation());
    }
}
