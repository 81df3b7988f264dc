package weir.ui.audit;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import weir.action.Audit;
import weir.action.JournalEntry;
import weir.mapping.Field;
import weir.queue.Format;
import weir.queue.Snapshot;
import weir.ui.action.ActionDesk;
import weir.ui.action.Columns;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Screen;

/** The Audit tab: who did what to this queue and why, with the rows that changed and a way to undo it. */
public final class AuditScreen implements Screen {
    private static final int PAGE = 500;
    private static final Duration BETWEEN_READS = Duration.ofSeconds(10);

    private final Context context;
    private final ActionDesk desk;
    private final TextField search = new TextField();
    private final Label scope = Parts.label("", "muted");
    private final Button older = Parts.button("Show older", this::showOlder, Styles.FLAT);
    private final TableView<JournalEntry> table = Parts.styled(new TableView<>(), Styles.DENSE);
    private final EntryView details;
    private final SplitPane split = new SplitPane(table);
    private final VBox root;
    private Subscription watching = Subscription.EMPTY;
    private Instant readAt = Instant.EPOCH;
    private int limit = PAGE;
    private boolean reading;
    private boolean outdated;

    public AuditScreen(Context context) {
        this.context = context;
        desk = ActionDesk.of(context);
        details = new EntryView(context, desk);
        search.setId("audit-search");
        search.setPromptText(
                context.attachment().queue().has(Field.DOCUMENT)
                        ? "Person, reason, file name, or the id of a job, document or action"
                        : "Person, reason, or the id of a job or action");
        search.setPrefColumnCount(34);
        search.setMinWidth(260);
        search.textProperty().subscribe((_, _) -> {
            limit = PAGE;
            read();
        });
        search.setOnAction(_ -> table.requestFocus());
        Parts.show(older, false);
        Button install = Parts.button("Shared audit table…", () -> InstallScript.show(context, desk, table));
        install.setId("audit-install");
        HBox header = new HBox(10, search, scope, older, new Spacer(), install);
        header.setAlignment(Pos.CENTER_LEFT);
        search.setAccessibleText("Search the actions");
        setUpTable();
        split.setOrientation(Orientation.VERTICAL);
        VBox.setVgrow(split, Priority.ALWAYS);
        root = Parts.styled(new VBox(header, split), "screen", "audit");
        Parts.addStylesheet(root, AuditScreen.class, "audit.css");
        root.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (KeyCombination.valueOf("Shortcut+F").match(key)) {
                search.requestFocus();
            } else if (KeyCombination.valueOf("Shortcut+Z").match(key) && !search.isFocused()) {
                details.undo();
            } else if (key.getCode() == KeyCode.ESCAPE) {
                search.clear();
            }
        });
    }

    private void setUpTable() {
        table.setId("audit-table");
        table.setAccessibleText("Actions taken");
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        table.getColumns()
                .setAll(List.of(
                        Columns.text(
                                "When",
                                160,
                                entry -> entry.intent().when(context.zone().getValue())),
                        Columns.text("Who", 90, entry -> entry.intent().who()),
                        Columns.text("Action", 80, entry -> entry.intent().verb()),
                        Columns.text("Target", 250, entry -> entry.intent().target()),
                        Columns.text("Reason", 200, entry -> entry.intent().reason()),
                        Columns.text("Outcome", 290, entry -> entry.outcome().inBrief())));
        table.setPlaceholder(Placeholder.loading("Reading the journal…"));
        table.getSelectionModel().selectedItemProperty().subscribe(entry -> {
            if (entry != null) {
                details.show(entry);
            }
        });
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void shown() {
        watching = desk.ended()
                .subscribe(_ -> read())
                .and(context.snapshot().subscribe(this::readIfDue))
                .and(context.zone().subscribe(_ -> {
                    table.refresh();
                    details.refresh();
                }));
    }

    @Override
    public void hidden() {
        watching.unsubscribe();
    }

    @Override
    public void close() {
        hidden();
    }

    private void readIfDue(Snapshot snapshot) {
        if (Duration.between(readAt, snapshot.at()).abs().compareTo(BETWEEN_READS) > 0) {
            read();
        }
    }

    private void showOlder() {
        limit *= 2;
        read();
    }

    /** One read at a time, however fast a search is typed. */
    private void read() {
        outdated = reading;
        if (reading) {
            return;
        }
        reading = true;
        readAt = context.snapshot().getValue().at();
        String text = search.getText();
        int most = limit;
        context.background()
                .run(
                        () -> desk.audit().search(text, most),
                        listing -> afterRead(() -> list(listing)),
                        failure -> afterRead(() -> {
                            scope.setText("");
                            show(List.of());
                            table.setPlaceholder(Placeholder.error("The journal cannot be read", failure.sentence())
                                    .withButton("Try again", this::read));
                        }));
    }

    private void afterRead(Runnable show) {
        reading = false;
        if (outdated) {
            read();
        } else {
            show.run();
        }
    }

    private void list(Audit.Listing listing) {
        int count = listing.entries().size();
        Parts.show(older, count == limit);
        scope.setText((count == limit ? "The newest " : "")
                + Format.counted(count, "action")
                + (listing.shared() ? " by the whole team" : " from this computer")
                + (listing.problem() == null ? "" : ". " + listing.problem()));
        scope.setTooltip(Parts.tooltip(scope.getText()));
        table.setPlaceholder(
                search.getText().isBlank()
                        ? Placeholder.empty(
                                Feather.BOOK_OPEN,
                                "No actions yet",
                                "Each retry, requeue, cancel and undo on this queue is listed here, with who did it and why.")
                        : Placeholder.empty(Feather.SEARCH, "No action matches", "An id must be whole.")
                                .withButton("Clear the search", search::clear));
        show(listing.entries());
    }

    private void show(List<JournalEntry> entries) {
        if (entries.equals(table.getItems())) {
            return;
        }
        JournalEntry selected = table.getSelectionModel().getSelectedItem();
        table.getItems().setAll(entries);
        if (entries.isEmpty()) {
            split.getItems().remove(details);
            return;
        }
        int kept = selected == null
                ? -1
                : entries.stream().map(JournalEntry::id).toList().indexOf(selected.id());
        table.getSelectionModel().clearAndSelect(Math.max(0, kept));
        if (!split.getItems().contains(details)) {
            split.getItems().add(details);
            split.setDividerPositions(0.48);
        }
    }
}
