package weir.ui.jobs;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobList;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.jobs.list.ListedJob;
import weir.model.Format;
import weir.scan.FullScan;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.QueueContext;
import weir.ui.reading.LiveRow;
import weir.ui.reading.LiveTable;
import weir.ui.reading.ReadTask;
import weir.ui.reading.ReadTask.Urgency;

/** Fills a table as it is scrolled, and keeps the rows in view up to date. */
final class Pager {
    private static final int PAGE_SIZE = 200;
    /** A scan costs the same for any number of rows. */
    private static final int SCANNED_PAGE_SIZE = 1000;

    private static final int PRELOAD_ROWS = 60;

    record Order(JobSort by, boolean descending) {
        static final Order NEWEST_FIRST = new Order(JobSort.ENQUEUED, true);
    }

    private record Opened(JobList list, List<ListedJob> rows) {}

    final ReadTask loading;
    final RowWindow window;

    private final ReadTask refreshing;
    private final ReadTask checkingForNewer;
    private final LiveTable<JobRow> table;
    private final JobReader jobs;
    private final Runnable changed;
    private JobFilter filter = JobFilter.ALL;
    private Order order = Order.NEWEST_FIRST;
    private @Nullable JobList list;
    private boolean atStart;
    private boolean atEnd;
    private boolean stopped;
    private boolean hasNewer;
    /** A page took long to find, so watching for new jobs would too. */
    private boolean slowToRead;

    private @Nullable ErrorMessage failure;

    Pager(QueueContext context, LiveTable<JobRow> table, Runnable selectionChanged, Runnable changed) {
        this.table = table;
        this.changed = changed;
        this.jobs = context.service().jobs();
        this.loading = new ReadTask(context);
        this.refreshing = new ReadTask(context);
        this.checkingForNewer = new ReadTask(context);
        this.window = new RowWindow(table, selectionChanged, this::loadMore);
        loading.status().subscribe(status -> slowToRead |= status != null);
    }

    /** Empties the table for another list, which {@link #resume} reads. */
    void prepare(JobFilter wanted, Order sorted) {
        forget();
        filter = wanted;
        order = sorted;
        window.clear();
    }

    /** Reads the list anew from one of its ends, and selects the job there if asked to. */
    void open(boolean start, boolean select) {
        failure = null;
        read(start, select);
    }

    private void read(boolean start, boolean select) {
        refreshing.cancel();
        checkingForNewer.cancel();
        list = null;
        stopped = false;
        hasNewer = false;
        slowToRead = false;
        atStart = start;
        atEnd = false;
        JobFilter wanted = filter;
        Order sorted = order;
        loading.start(
                run -> {
                    JobList opened = jobs.list(wanted, sorted.by(), sorted.descending());
                    return new Opened(
                            opened,
                            start
                                    ? opened.after(null, pageSize(opened), run, run.latest(window::replace))
                                    : opened.before(null, pageSize(opened), run));
                },
                opened -> {
                    list = opened.list();
                    failure = null;
                    boolean whole = opened.rows().size() < pageSize(list);
                    atStart = start || whole;
                    atEnd = !start || whole;
                    window.replace(opened.rows());
                    int end = start ? 0 : window.size() - 1;
                    table.layout();
                    table.scrollTo(end);
                    if (select) {
                        table.getSelectionModel().clearAndSelect(end);
                    }
                    changed.run();
                },
                this::failed);
        changed.run();
    }

    private void loadMore() {
        JobList open = list;
        if (open == null || loading.isRunning() || stopped || failure != null) {
            return;
        }
        if (!atEnd && window.endOfView() + PRELOAD_ROWS > window.size()) {
            ListedJob last = window.last();
            Consumer<List<ListedJob>> append = rows -> atStart &= !window.append(rows);
            loading.start(
                    // Until a scan ends, its best rows so far may have gaps between them.
                    run -> open.after(last, pageSize(open), run, rows -> {
                        if (open.scan() == null) {
                            run.latest(append).accept(rows);
                        }
                    }),
                    rows -> {
                        atEnd = rows.size() < pageSize(open);
                        append.accept(rows);
                        changed.run();
                    },
                    this::failed);
        } else if (!atStart && window.firstInView() < PRELOAD_ROWS) {
            ListedJob first = window.first();
            loading.start(
                    run -> open.before(first, pageSize(open), run),
                    rows -> {
                        atStart = rows.size() < pageSize(open);
                        atEnd &= !window.prepend(rows);
                        changed.run();
                    },
                    this::failed);
        }
    }

    /** Called each second. */
    void tick() {
        if (list == null && failure != null && loading.isDue()) {
            read(true, false);
        } else if (!loading.isRunning()) {
            refresh(Urgency.ROUTINE);
            checkForNewer();
        }
    }

    void refresh(Urgency urgency) {
        if (list == null) {
            return;
        }
        List<LiveRow<JobRow>> rows = window.inView();
        List<String> keys = rows.stream().map(row -> row.get().key()).toList();
        JobFilter wanted = filter;
        refreshing.start(
                urgency,
                run -> jobs.current(keys, wanted, run),
                current -> {
                    Map<String, JobRow> byKey =
                            current.jobs().stream().collect(Collectors.toMap(JobRow::key, job -> job, (one, _) -> one));
                    for (LiveRow<JobRow> row : rows) {
                        row.value().set(byKey.getOrDefault(row.get().key(), row.get()));
                        row.departed()
                                .set(!current.matching().contains(row.get().key()));
                    }
                    failure = null;
                    changed.run();
                    loadMore();
                },
                this::failed);
    }

    /**
     * Looks for jobs that belong above the first row. It is paced apart from the refresh, since it can cost far more.
     */
    private void checkForNewer() {
        JobList open = list;
        ListedJob first = window.first();
        if (open != null && open.scan() == null && atStart && !hasNewer && !slowToRead) {
            checkingForNewer.start(
                    Urgency.ROUTINE,
                    run -> !open.before(first, 1, run).isEmpty(),
                    found -> {
                        hasNewer = found;
                        if (found && window.size() == 0) {
                            open(true, false);
                        }
                        changed.run();
                    },
                    this::failed);
        }
    }

    private void failed(ErrorMessage thrown) {
        failure = thrown;
        changed.run();
    }

    void stop() {
        stopped = true;
        changed.run();
    }

    /** Nothing is read for a list that is out of sight. */
    void pause() {
        refreshing.cancel();
        checkingForNewer.cancel();
        loading.cancel();
    }

    /** Drops the list, whose statements no longer fit the tables. {@link #resume} reads it again. */
    void forget() {
        pause();
        list = null;
        stopped = false;
    }

    void resume() {
        if (list == null && !stopped && !loading.isRunning()) {
            open(true, false);
        }
    }

    boolean isStopped() {
        return stopped;
    }

    boolean holdsStart() {
        return atStart;
    }

    boolean holdsEnd() {
        return atEnd;
    }

    /** Jobs have come that belong above the first row. */
    boolean hasNewer() {
        return hasNewer;
    }

    @Nullable
    ErrorMessage failure() {
        return failure;
    }

    @Nullable
    FullScan scan() {
        return list == null ? null : list.scan();
    }

    /** The list has been read, and has more jobs than the table holds. */
    boolean isPartial() {
        return list != null && !stopped && !(atStart && atEnd);
    }

    /** How many jobs there are, unless the list {@link #isPartial}. */
    String extent() {
        if (stopped) {
            return "Stopped early, so jobs may be missing";
        }
        return list == null ? "" : Format.counted(window.size(), "job") + " listed";
    }

    private static int pageSize(JobList list) {
        return list.scan() == null ? PAGE_SIZE : SCANNED_PAGE_SIZE;
    }
}
