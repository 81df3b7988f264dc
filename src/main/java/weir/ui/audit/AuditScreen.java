package weir.ui.audit;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javafx.event.ActionEvent;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.action.AuditTrail;
import weir.action.journal.JournalEntry;
import weir.jobs.JobFilter;
import weir.jobs.TimeParser;
import weir.model.Capabilities;
import weir.model.Format;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.ui.export.FileSaver;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Phrases;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;
import weir.ui.reading.FilterField;
import weir.ui.reading.JobTexts;
import weir.ui.reading.LiveColumn;
import weir.ui.reading.LiveRow;
import weir.ui.reading.LiveTable;

/** The Audit tab: who did what to this queue and why, with the rows that changed and a way to undo it. */
public final class AuditScreen extends Screen {
    private static final int PAGE_SIZE = 500;
    private static final Duration READ_INTERVAL = Duration.ofSeconds(10);

    private final TextField search = new TextField();
    private final FilterField since = new FilterField("Since", "e.g. monday", 195, this::applyPeriod);
    private final FilterField until = new FilterField("Until", "e.g. 4 Jan", 195, this::applyPeriod);
    private final Label problem = Nodes.message("bad");
    private final Label listed = Nodes.label("", "muted");
    private final Button older = Nodes.button("Show older", this::showOlder, Styles.FLAT);
    private final LiveTable<JournalEntry> table;
    private final EntryView details;
    private final SplitPane split;
    private List<JournalEntry> entries = List.of();
    private Instant readAt = Instant.EPOCH;
    private AuditQuery query = new AuditQuery("", null, null);
    private int limit = PAGE_SIZE;
    private boolean reading;
    private boolean readAgain;

    public AuditScreen(QueueContext context) {
        super(context, "audit.css", "screen", "audit");
        details = new EntryView(context);
        table = new LiveTable<>("audit-table", "Actions taken", _ -> details.openJobs());
        split = new SplitPane(table);
        search.setId("audit-search");
        describeSearch();
        context.onMappingChanged(this::describeSearch);
        search.setPrefColumnCount(34);
        search.setMinWidth(260);
        search.textProperty().subscribe((_, text) -> choose(new AuditQuery(text, query.since(), query.until())));
        search.setOnAction(_ -> table.requestFocus());
        Nodes.setShown(older, false);
        Button install = Nodes.button("Shared audit table…", this::showInstallScript);
        Button export = Nodes.button("Export…", this::export);
        Hint.set(export, "Write every matching action to a CSV file.");
        HBox header = Nodes.row(6, search, since, until, new Spacer(), export, install);
        HBox extent = Nodes.row(10, listed, older);
        Hint.whenTruncated(listed);
        search.setAccessibleText("Search the actions");
        setUpTable();
        split.setOrientation(Orientation.VERTICAL);
        getChildren().addAll(header, problem, extent, Nodes.growing(split));
        Nodes.onKey(this, "Shortcut+F", search::requestFocus);
        Nodes.onKey(this, "Esc", this::clear);
        Nodes.onKey(split, "Shortcut+Z", details::undo);
    }

    private void choose(AuditQuery chosen) {
        query = chosen;
        limit = PAGE_SIZE;
        showPeriod();
        read();
    }

    private void showPeriod() {
        since.show(JobTexts.time(query.since(), context.zone().getValue()));
        until.show(JobTexts.time(query.until(), context.zone().getValue()));
        problem.setText("");
    }

    private void applyPeriod() {
        try {
            // A filter refuses a period that ends before it starts.
            JobFilter period =
                    JobFilter.ALL.withSince(time(since, query.since())).withUntil(time(until, query.until()));
            choose(new AuditQuery(query.text(), period.since(), period.until()));
        } catch (UsageException unreadable) {
            problem.setText(unreadable.getMessage());
        }
    }

    private @Nullable Instant time(FilterField field, @Nullable Instant unchanged) {
        String typed = field.edited();
        if (typed == null) {
            return unchanged;
        }
        return typed.isBlank()
                ? null
                : TimeParser.parse(
                        typed,
                        context.snapshot().getValue().at(),
                        context.zone().getValue());
    }

    private void export() {
        AuditQuery wanted = query;
        if (problem.getText().isEmpty()) {
            FileSaver.save(context, this, "Audit", "csv", () -> file -> wanted.export(context.audit(), file));
        } else {
            context.notices().refusal("Nothing was exported", "The period as typed is not in force.");
        }
    }

    private void clear() {
        search.clear();
        choose(new AuditQuery("", null, null));
    }

    private void describeSearch() {
        Capabilities queue = context.capabilities();
        search.setPromptText("Person, reason, " + (queue.hasFileNames() ? "file name, " : "") + "or the id of a job"
                + (queue.hasDocuments() ? ", document" : "") + " or action");
        Hint.set(search, search.getPromptText());
    }

    private void setUpTable() {
        table.addColumn(LiveColumn.narrow(
                "When", 150, entry -> entry.intent().when(context.zone().getValue())));
        table.addColumn(LiveColumn.text("Who", 80, entry -> entry.intent().who()));
        table.addColumn(LiveColumn.text("Action", 420, entry -> entry.intent().title()));
        table.addColumn(LiveColumn.text("Reason", 170, entry -> entry.intent().reason()));
        table.addColumn(LiveColumn.text("Outcome", 250, this::outcome));
        table.setPlaceholder(Placeholder.loading("Reading the journal…"));
        table.getSelectionModel().selectedItemProperty().subscribe(row -> {
            if (row != null) {
                details.show(row.get());
            }
        });
    }

    private String outcome(JournalEntry entry) {
        int undone = entries.stream()
                .filter(later -> entry.id().equals(later.intent().undoes()))
                .mapToInt(later -> later.outcome().changed())
                .sum();
        if (undone == 0) {
            return entry.outcome().inBrief();
        }
        return (undone < entry.outcome().changed() ? "Partly undone: " : "Undone: ")
                + entry.outcome().inBrief();
    }

    @Override
    public Subscription shown() {
        Nodes.focus(this, table);
        return Subscription.combine(
                context.actions().ended().subscribe(_ -> read()),
                context.snapshot().subscribe(this::readIfDue),
                context.zone().subscribe(_ -> {
                    showPeriod();
                    table.refresh();
                    details.refresh();
                }));
    }

    private void readIfDue(Snapshot snapshot) {
        if (Duration.between(readAt, snapshot.at()).abs().compareTo(READ_INTERVAL) > 0) {
            read();
        }
    }

    private void showOlder() {
        limit *= 2;
        read();
    }

    /** One read at a time, however fast a search is typed. */
    private void read() {
        readAgain = reading;
        if (reading) {
            return;
        }
        reading = true;
        readAt = context.snapshot().getValue().at();
        AuditQuery wanted = query;
        int maxEntries = limit;
        context.inBackground(
                () -> wanted.read(context.audit(), maxEntries),
                listing -> afterRead(() -> list(listing)),
                failure -> afterRead(() -> {
                    listed.setText("");
                    show(List.of());
                    table.setPlaceholder(Placeholder.error("The journal cannot be read", failure.sentence())
                            .withButton("Try again", this::read));
                }));
    }

    private void afterRead(Runnable show) {
        reading = false;
        if (readAgain) {
            read();
        } else {
            show.run();
        }
    }

    private void list(AuditTrail.Listing listing) {
        int count = listing.entries().size();
        Nodes.setShown(older, count == limit);
        listed.setText((count == limit ? "The newest " : "")
                + Format.counted(count, "action")
                + (listing.shared() ? " by the whole team" : " from this computer")
                + (listing.problem() == null ? "" : ". " + listing.problem()));

        table.setPlaceholder(
                query.takesAll()
                        ? Placeholder.empty(
                                Feather.BOOK_OPEN,
                                "No actions yet",
                                "Each " + String.join(", ", Phrases.actionNames())
                                        + " and undo on this queue is listed here, with who did it and why.")
                        : Placeholder.empty(
                                        Feather.SEARCH,
                                        "No action matches",
                                        query.text().isBlank()
                                                ? "None began in this period."
                                                : "An id or a file name must be whole.")
                                .withButton("Clear the search", this::clear));
        show(listing.entries());
    }

    private void show(List<JournalEntry> read) {
        if (read.equals(entries)) {
            return;
        }
        entries = read;
        LiveRow<JournalEntry> selected = table.getSelectionModel().getSelectedItem();
        table.fill(entries);
        if (entries.isEmpty()) {
            split.getItems().remove(details);
            return;
        }
        List<String> ids = entries.stream().map(JournalEntry::id).toList();
        int kept = selected == null ? -1 : ids.indexOf(selected.get().id());
        table.getSelectionModel().clearAndSelect(Math.max(0, kept));
        if (!split.getItems().contains(details)) {
            split.getItems().add(details);
            split.setDividerPositions(0.48);
        }
    }

    /** Shows the SQL that adds the shared audit table. Weir never runs it. */
    private void showInstallScript() {
        String sql = context.audit().installScript();
        TextArea script = Nodes.code(sql, "The SQL that adds the table");
        script.setPrefRowCount(18);
        VBox content = new VBox(
                10,
                Nodes.paragraph("Have the database's owner run this, and repeat the GRANT for each role that acts."
                        + " From then on every action's record commits with its change, and everyone who uses Weir on "
                        + context.description().name()
                        + " sees it here. Weir does not run the script itself."),
                script);
        content.setPrefWidth(740);
        ButtonType copy = new ButtonType("Copy", ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog =
                Nodes.dialog(getScene().getWindow(), "Shared audit table", content, copy, ButtonType.CLOSE);
        dialog.getDialogPane().lookupButton(copy).addEventHandler(ActionEvent.ACTION, _ -> Nodes.copy(sql));
        dialog.show();
    }
}
