package weir.ui.jobs;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobList;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.jobs.list.ListedJob;
import weir.mapping.resolve.MappedTable;
import weir.model.Format;
import weir.scan.FullScan;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.QueueContext;
import weir.ui.reading.LiveRow;
import weir.ui.reading.ReadTask;

/** Fills a table as it is scrolled, and keeps the rows in view up to date. */
final class Pager {
    private static final int PAGE = 200;
    /** A scan costs the same for any number of rows. */
    private static final int SCANNED_PAGE = 1000;

    private static final int MARGIN = 60;

    private record Opened(JobList list, List<ListedJob> rows) {}

    final ReadTask loading;
    final RowWindow window;

    private final ReadTask refreshing;
    private final ReadTask watching;
    private final TableView<LiveRow<JobRow>> table;
    private final JobReader jobs;
    private final Runnable changed;
    private final Supplier<MappedTable> mapped;
    private MappedTable listed;
    private JobFilter filter = JobFilter.ALL;
    private JobSort sort = JobSort.ENQUEUED;
    private boolean descending = true;
    private @Nullable JobList list;
    private boolean atStart;
    private boolean atEnd;
    private boolean stopped;
    private boolean newer;
    /** A page took long to find, so watching for new jobs would too. */
    private boolean laborious;

    private @Nullable ErrorMessage failure;

    Pager(QueueContext context, TableView<LiveRow<JobRow>> table, Runnable selectionChanged, Runnable changed) {
        this.table = table;
        this.changed = changed;
        this.jobs = new JobReader(context.connection());
        this.mapped = () -> context.connection().queue().jobs();
        this.listed = mapped.get();
        this.loading = new ReadTask(context.background());
        this.refreshing = new ReadTask(context.background());
        this.watching = new ReadTask(context.background());
        this.window = new RowWindow(table, selectionChanged, this::loadMore);
        loading.status().subscribe(status -> laborious |= status != null);
    }

    void show(JobFilter wanted, JobSort by, boolean downwards) {
        filter = wanted;
        sort = by;
        descending = downwards;
        window.clear();
        open(true, false);
    }

    /** Reads the list anew from one of its ends, and selects the job there if asked to. */
    void open(boolean start, boolean select) {
        failure = null;
        read(start, select);
    }

    private void read(boolean start, boolean select) {
        refreshing.cancel();
        watching.cancel();
        list = null;
        listed = mapped.get();
        stopped = false;
        newer = false;
        laborious = false;
        atStart = start;
        atEnd = false;
        JobFilter wanted = filter;
        JobSort by = sort;
        boolean downwards = descending;
        loading.start(
                run -> {
                    JobList opened = jobs.list(wanted, by, downwards);
                    return new Opened(
                            opened,
                            start
                                    ? opened.after(null, page(opened), run, run.latest(window::replace))
                                    : opened.before(null, page(opened), run));
                },
                opened -> {
                    list = opened.list();
                    failure = null;
                    boolean whole = opened.rows().size() < page(list);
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
        if (!atEnd && window.pastView() + MARGIN > window.size()) {
            ListedJob last = window.last();
            Consumer<List<ListedJob>> append = rows -> atStart &= !window.append(rows);
            loading.start(
                    // Until a scan ends, its best rows so far may have gaps between them.
                    run -> open.after(last, page(open), run, rows -> {
                        if (open.scan() == null) {
                            run.latest(append).accept(rows);
                        }
                    }),
                    rows -> {
                        atEnd = rows.size() < page(open);
                        append.accept(rows);
                        changed.run();
                    },
                    this::failed);
        } else if (!atStart && window.firstInView() < MARGIN) {
            ListedJob first = window.first();
            loading.start(
                    run -> open.before(first, page(open), run),
                    rows -> {
                        atStart = rows.size() < page(open);
                        atEnd &= !window.prepend(rows);
                        changed.run();
                    },
                    this::failed);
        }
    }

    /** Called each second. */
    void tick() {
        if ((list == null && failure != null && loading.isDue())
                || !mapped.get().readsAlike(listed)) {
            read(true, false);
        } else if (!loading.isRunning()) {
            if (refreshing.isDue()) {
                refresh();
            }
            lookAbove();
        }
    }

    void refresh() {
        if (list == null) {
            return;
        }
        List<LiveRow<JobRow>> lines = window.inView();
        List<String> keys = lines.stream().map(line -> line.get().key()).toList();
        JobFilter wanted = filter;
        refreshing.start(
                run -> jobs.current(keys, wanted, run),
                current -> {
                    Map<String, JobRow> byKey =
                            current.jobs().stream().collect(Collectors.toMap(JobRow::key, job -> job, (one, _) -> one));
                    for (LiveRow<JobRow> line : lines) {
                        line.value().set(byKey.getOrDefault(line.get().key(), line.get()));
                        line.departed()
                                .set(!current.matching().contains(line.get().key()));
                    }
                    failure = null;
                    changed.run();
                    loadMore();
                },
                this::failed);
    }

    /** Paced apart from the refresh, since it can cost far more. */
    private void lookAbove() {
        JobList open = list;
        ListedJob first = window.first();
        if (open != null && open.scan() == null && atStart && !newer && !laborious && watching.isDue()) {
            watching.start(
                    run -> !open.before(first, 1, run).isEmpty(),
                    found -> {
                        newer = found;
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
        watching.cancel();
        loading.cancel();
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
        return newer;
    }

    @Nullable
    ErrorMessage failure() {
        return failure;
    }

    @Nullable
    FullScan scan() {
        return list == null ? null : list.scan();
    }

    /** How many jobs there are, as far as that is known without counting them. */
    String extent() {
        if (stopped) {
            return "Stopped early, so jobs may be missing";
        }
        if (list == null) {
            return "";
        }
        return atStart && atEnd ? Format.counted(window.size(), "job") + " listed" : "More load as you scroll";
    }

    private static int page(JobList list) {
        return list.scan() == null ? PAGE : SCANNED_PAGE;
    }
}
