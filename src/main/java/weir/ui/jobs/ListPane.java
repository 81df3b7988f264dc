package weir.ui.jobs;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TableColumn;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import weir.action.rules.ActionTarget;
import weir.action.rules.JobStatus;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobSort;
import weir.model.Dimension;
import weir.model.Format;
import weir.ui.action.ActionBar;
import weir.ui.document.OutlookLabel;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.Placeholder;
import weir.ui.kit.QueueContext;
import weir.ui.reading.LinkCopier;
import weir.ui.reading.LiveColumn;
import weir.ui.reading.LiveTable;
import weir.ui.reading.ProgressStrip;
import weir.ui.reading.ReadTask.Urgency;
import weir.ui.reading.ScopeSwitch;

/** The filter, the table of jobs, and what can be done with the selection or with all that matches. */
final class ListPane extends VBox {
    private final QueueContext context;
    private final Consumer<JobRow> open;
    private final LiveTable<JobRow> table;
    private final Pager pager;
    private final ColumnMenus columnMenus;
    private final FilterBar filters;
    private final ProgressStrip progress;
    private final ListExporter exporter;
    private final ActionBar actions;
    private final ScopeSwitch scope = new ScopeSwitch("All matching", this::updateTarget);
    private final MatchCount count;
    private final OutlookLabel tenantOutlook;
    private final Label readFailure = Nodes.message("bad");
    private final Button reload;
    private Pager.Order order = Pager.Order.NEWEST_FIRST;
    private JobColumns columns;
    private boolean replacingColumns;

    ListPane(QueueContext context, Consumer<JobRow> open) {
        this.context = context;
        this.open = open;
        getStyleClass().add("screen");
        table = new LiveTable<>("jobs-table", "Jobs", open);
        pager = new Pager(context, table, this::selectionChanged, this::update);
        actions = new ActionBar(context, () -> pager.refresh(Urgency.AWAITED));
        columnMenus = new ColumnMenus(
                table, context.preferences(), context.description().name(), this::fitColumns);
        count = new MatchCount(context, pager);
        filters = new FilterBar(context, _ -> filterChanged(), count, columnMenus.sortMenu, columnMenus.columnMenu);
        table.setSortPolicy(_ -> sortInDatabase());
        fitToQueue();
        progress = new ProgressStrip(pager.loading, "Reading…", pager::stop);
        exporter = new ListExporter(context);
        reload = Nodes.button(
                Feather.REFRESH_CW,
                "Reload",
                "Read the list again from its start (F5). Rows in view update by themselves.",
                this::reload,
                Styles.FLAT);
        Button export = Nodes.button("Export…", () -> exporter.ask(filters.filter()));
        Hint.set(export, "Write every matching job to a CSV file.");
        HBox footer = Nodes.row(
                10,
                scope,
                actions,
                new Spacer(),
                reload,
                Nodes.iconButton(Feather.LINK, "Copy a link to this list (Ctrl+L)", this::copyLink),
                export);

        tenantOutlook = new OutlookLabel(context, "list-outlook");
        getChildren()
                .addAll(filters, tenantOutlook, progress, exporter.strip, readFailure, Nodes.growing(table), footer);

        table.setContextMenu(menu());
        table.addEventFilter(KeyEvent.KEY_PRESSED, this::tableKey);
        Nodes.onKey(this, "F5", reload::fire);
        Nodes.onKey(this, "Shortcut+Shift+S", () -> {
            columnMenus.sortMenu.requestFocus();
            columnMenus.sortMenu.show();
        });
        actions.installShortcuts(this);
        filters.applied().subscribe(this::updateTarget);
        context.onMappingChanged(this::mappingChanged);
        context.navigation().narrowing().subscribe((before, _) -> narrowingChanged(before));
        filters.show(JobFilter.ALL.within(context.navigation().narrowing().getValue()));
        pager.prepare(filters.filter(), order);
        count.reset(filters.filter());
        context.zone().subscribe((_, _) -> {
            filters.show(filters.filter());
            table.refresh();
        });

        selectionChanged();
    }

    void show(JobFilter filter) {
        filters.choose(filter);
    }

    void copyLink() {
        new LinkCopier(context).list(filters.filter());
    }

    /** Keeps the list up to date each second, until unsubscribed. */
    Subscription shown() {
        pager.resume();
        table.requestFocus();
        return Subscription.combine(
                context.snapshot().subscribe((_, _) -> pager.tick()),
                context.snapshot().subscribe(this::showTenantOutlook),
                filters::stop,
                pager::pause,
                count::stop);
    }

    private void narrowingChanged(Map<Dimension, String> before) {
        JobFilter filter = filters.filter();
        for (Dimension dimension : before.keySet()) {
            filter = filter.with(dimension, null);
        }
        filters.choose(filter);
    }

    /** The list is read again once it is in view. */
    private void mappingChanged() {
        pager.forget();
        fitToQueue();
        resumeIfInView();
    }

    private void resumeIfInView() {
        if (isVisible() && getScene() != null) {
            pager.resume();
        }
    }

    /** Builds the columns and filters that the queue has, and keeps the sort if its column is still there. */
    private void fitToQueue() {
        columns = new JobColumns(context.description(), context.zone());
        replacingColumns = true;
        columnMenus.setColumns(columns.all());
        table.getSortOrder().clear();
        for (LiveColumn<JobRow> column : columns.all()) {
            if (order.by().equals(column.getUserData())) {
                column.setSortType(
                        order.descending() ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
                table.getSortOrder().add(column);
            }
        }
        replacingColumns = false;
        table.sort();
        filters.fitTo(context.capabilities());
    }

    private void fitColumns() {
        columns.showThoseThatFit(filters.filter(), order.by(), table.getWidth());
    }

    private void reload() {
        count.reset(filters.filter());
        pager.open(true, false);
    }

    /** The table's sort policy: the database sorts, and by one column only. */
    private boolean sortInDatabase() {
        TableColumn<?, ?> by =
                table.getSortOrder().isEmpty() ? null : table.getSortOrder().getFirst();
        Pager.Order wanted = by == null
                ? Pager.Order.NEWEST_FIRST
                : new Pager.Order((JobSort) by.getUserData(), by.getSortType() == TableColumn.SortType.DESCENDING);
        if (!replacingColumns && !wanted.equals(order)) {
            order = wanted;
            Platform.runLater(this::filterChanged);
        }
        return true;
    }

    private ContextMenu menu() {
        ContextMenu menu = new ContextMenu(
                selectionItem("Open", jobs -> open.accept(jobs.getLast())),
                selectionItem("Copy", this::copy),
                selectionItem("Copy ids", jobs -> Nodes.copy(String.join("\n", keys(jobs)))),
                selectionItem("Copy link", this::copyLinkTo),
                selectionItem(
                        "Export selection…",
                        jobs -> exporter.ask(scope.isWhole() ? filters.filter() : JobFilter.ALL.withKeys(keys(jobs)))),
                new SeparatorMenuItem());
        List<MenuItem> ofRows = List.copyOf(menu.getItems());
        menu.setOnShowing(_ ->
                ofRows.forEach(item -> item.setDisable(pager.window.selected().isEmpty())));
        menu.getItems().addAll(actions.menuItems());
        return menu;
    }

    private MenuItem selectionItem(String title, Consumer<List<JobRow>> action) {
        return Nodes.menuItem(title, () -> action.accept(pager.window.selected()));
    }

    private void tableKey(KeyEvent key) {
        KeyCode code = key.getCode();
        if (key.isShortcutDown()
                && code == KeyCode.C
                && !pager.window.selected().isEmpty()) {
            copy(pager.window.selected());
        } else if (key.isShortcutDown() && code == KeyCode.A) {
            // The table may hold only part of the list, and "all" must then mean every match. So it does for a search,
            // whose action is to record the text and what was not found.
            table.getSelectionModel().selectAll();
            scope.chooseWhole(
                    !pager.holdsStart() || !pager.holdsEnd() || filters.filter().searched() != null);
        } else if (code == KeyCode.HOME && !key.isShiftDown() && !pager.holdsStart()) {
            pager.open(true, true);
        } else if (code == KeyCode.END && !key.isShiftDown() && !pager.holdsEnd()) {
            pager.open(false, true);
        } else {
            return;
        }
        key.consume();
    }

    private void copy(List<JobRow> jobs) {
        Nodes.copy(context.service().export().table(jobs));
    }

    private void showTenantOutlook() {
        tenantOutlook.showTenant(filters.filter().name(Dimension.TENANT));
    }

    private void copyLinkTo(List<JobRow> jobs) {
        if (scope.isWhole()) {
            copyLink();
        } else if (jobs.size() == 1) {
            new LinkCopier(context).job(jobs.getFirst().key());
        } else {
            new LinkCopier(context).list(JobFilter.ALL.withKeys(keys(jobs)));
        }
    }

    private void filterChanged() {
        showTenantOutlook();
        progress.explain(null);
        count.reset(filters.filter());
        columnMenus.fitUnlessChosen();
        pager.prepare(filters.filter(), order);
        resumeIfInView();
    }

    private void selectionChanged() {
        scope.chooseWhole(false);
    }

    private void updateTarget() {
        List<JobRow> selected = pager.window.selected();
        scope.namePart(scope.isWhole() ? "Selection" : Format.count(selected.size()) + " selected");
        if (scope.isWhole() && !filters.applied().getValue()) {
            actions.disableBecause("The filter as typed is not in force yet.");
        } else if (scope.isWhole()) {
            actions.setTarget(new ActionTarget.Matching(filters.filter()), List.of());
        } else {
            actions.setTarget(
                    selected.isEmpty() ? null : targetOf(selected),
                    selected.stream()
                            .map(job -> new JobStatus(job.state(), job.leaseExpired(), null))
                            .toList());
        }
    }

    /** All of a filtered list is named by its filter, so that the audit says what was chosen and not just the ids. */
    private ActionTarget targetOf(List<JobRow> selected) {
        boolean wholeList =
                selected.size() > 1 && selected.size() == pager.window.size() && pager.holdsStart() && pager.holdsEnd();
        return wholeList && !filters.filter().takesAll()
                ? new ActionTarget.Matching(filters.filter().withKeys(keys(selected)))
                : new ActionTarget.Jobs(keys(selected));
    }

    private static List<String> keys(List<JobRow> jobs) {
        return jobs.stream().map(JobRow::key).toList();
    }

    private void update() {
        ErrorMessage failure = pager.failure();
        count.update();
        reload.setText(pager.hasNewer() ? "Show new jobs" : "Reload");
        readFailure.setText(
                failure == null || pager.window.size() == 0
                        ? ""
                        : "These rows are as last read. " + failure.sentence());
        if (pager.scan() != null) {
            progress.explain(pager.scan());
        }
        table.setPlaceholder(placeholder());
        updateTarget();
    }

    private Node placeholder() {
        ErrorMessage failure = pager.failure();
        if (failure != null) {
            return Placeholder.error("The jobs could not be read", failure.sentence())
                    .withButton("Try again", reload::fire);
        }
        if (pager.loading.isRunning()) {
            return Placeholder.loading("Reading jobs…");
        }
        if (pager.isStopped()) {
            return Placeholder.empty(Feather.PAUSE, "Stopped before any job was found", "")
                    .withButton("Read again", reload::fire);
        }
        JobFilter filter = filters.filter();
        if (filter.takesAll()) {
            String notes = String.join(" ", context.description().notes());
            return Placeholder.empty(Feather.INBOX, "The queue holds no jobs", notes);
        }
        String none = "There are no " + filter.describe(context.zone().getValue()) + ".";
        return Placeholder.empty(Feather.FILTER, "No job matches", none)
                .withButton("Clear filters", () -> show(JobFilter.ALL));
    }
}
