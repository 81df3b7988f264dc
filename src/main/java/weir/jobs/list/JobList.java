package weir.jobs.list;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.Transaction;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobOrder.Place;
import weir.mapping.index.IndexAdvice;
import weir.mapping.resolve.MappedTable;
import weir.model.DatabaseException;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Condition;
import weir.scan.FullScan;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.scan.TableSearch;

/** The jobs that meet a filter, in one order, a page at a time. A page starts from a job, never from an offset. */
public final class JobList {
    private static final Set<JobState> FEW_AND_AT_REST = Set.of(JobState.PARTIAL, JobState.FAILED, JobState.CANCELLED);

    private final Database database;
    private final JobFilter filter;
    private final Condition matches;
    private final JobOrder order;
    private final StepSize stepSize;
    private volatile ListStrategy strategy;
    private volatile @Nullable FullScan scan;

    JobList(Database database, JobFilter filter, JobOrder order, StepSize stepSize) {
        this.database = database;
        this.filter = filter;
        this.matches = filter.on(order.queue());
        this.order = order;
        this.stepSize = stepSize;
        this.strategy = database.readPiecemeal(
                transaction -> noteScan(transaction, ListStrategy.choose(transaction, filter, order, stepSize)));
    }

    /** Why each page has to read the whole table, or null if it does not. */
    public @Nullable FullScan scan() {
        return scan;
    }

    /** Returns the strategy, after setting {@link #scan} if it reads the whole table. */
    private ListStrategy noteScan(Transaction transaction, ListStrategy taken) {
        MappedTable jobs = order.queue().jobs();
        if (taken.way() == ListStrategy.Way.BLOCKS) {
            boolean byTime = order.sort().equals(JobSort.ENQUEUED);
            String what = byTime
                    ? "this list"
                    : "sorting this many jobs by " + order.sort().words();
            IndexAdvice advice = byTime && jobs.isColumn(Field.ENQUEUED_AT) ? IndexAdvice.forStates(jobs) : null;
            scan = FullScan.of(transaction, jobs, what, advice);
        }
        return taken;
    }

    /**
     * The jobs that follow one, or the first if it is null. Fewer than the limit means that the list ends there.
     *
     * @param soFar is given the page as it stands after each step that changed it
     */
    public List<ListedJob> after(
            @Nullable ListedJob job, int limit, Progress progress, Consumer<List<ListedJob>> soFar) {
        return page(PacedReader.piecemeal(database, progress), order, job, limit, soFar);
    }

    /** The jobs that precede one, or the last if it is null, in the list's order. */
    public List<ListedJob> before(@Nullable ListedJob job, int limit, Progress progress) {
        return page(PacedReader.piecemeal(database, progress), order.reversed(), job, limit, _ -> {})
                .reversed();
    }

    private List<ListedJob> page(
            PacedReader reader,
            JobOrder direction,
            @Nullable ListedJob from,
            int limit,
            Consumer<List<ListedJob>> soFar) {
        Place place = from == null ? null : from.place();
        while (true) {
            ListStrategy taken = strategy;
            try {
                return switch (taken.way()) {
                    case DIRECT ->
                        reader.read(transaction ->
                                JobQuery.read(transaction, direction, matches.and(direction.after(place)), limit));
                    case INDEX, STATE_INDEX ->
                        new IndexedPageReader(direction, filter, taken.way() == ListStrategy.Way.STATE_INDEX, stepSize)
                                .read(reader, place, limit, soFar);
                    case BLOCKS -> pageByScan(reader, direction, place, limit, soFar);
                };
            } catch (DatabaseException failure) {
                if (!PacedReader.tooSlow(failure) || taken.way() == ListStrategy.Way.BLOCKS) {
                    throw failure;
                }
                strategy = reader.read(transaction -> noteScan(transaction, taken.slower()));
            }
        }
    }

    /** Reads every block, keeping the jobs that sort first. They are held by key, so a row that moves shows once. */
    private List<ListedJob> pageByScan(
            PacedReader reader, JobOrder direction, @Nullable Place place, int limit, Consumer<List<ListedJob>> soFar) {
        List<ListedJob> best = new ArrayList<>();
        tableSearch(reader)
                .run(
                        direction.descending(),
                        (transaction, blocks) -> {
                            Condition wanted = blocks.and(matches).and(direction.after(place));
                            if (best.size() == limit) {
                                wanted = wanted.and(
                                        direction.before(best.getLast().place()));
                            }
                            List<ListedJob> found = JobQuery.read(transaction, direction, wanted, limit);
                            if (found.isEmpty()) {
                                return found;
                            }
                            Map<String, ListedJob> byKey = new LinkedHashMap<>();
                            best.forEach(listed -> byKey.put(listed.job().key(), listed));
                            found.forEach(listed -> byKey.put(listed.job().key(), listed));
                            return direction.first(transaction, List.copyOf(byKey.values()), limit);
                        },
                        ranked -> {
                            if (!ranked.isEmpty()) {
                                best.clear();
                                best.addAll(ranked);
                                soFar.accept(ranked);
                            }
                            return true;
                        });
        return best;
    }

    /** Hands over every job once. Where no index gives the list's order, it takes the cheapest order there is. */
    void walk(PacedReader reader, Consumer<List<JobRow>> batch) {
        if (strategy.way() != ListStrategy.Way.BLOCKS) {
            walkInOrder(reader, batch);
            return;
        }
        // In key order a row that moves is neither missed nor met twice, at the price of reading at random.
        boolean atRest = !filter.states().isEmpty() && FEW_AND_AT_REST.containsAll(filter.states());
        JobList byKey = new JobList(database, filter, new JobOrder(order.queue(), JobSort.KEY, false, false), stepSize);
        if (!atRest && byKey.scan() == null) {
            announce(reader);
            byKey.walkInOrder(reader, batch);
        } else {
            walkBlocks(reader, batch);
        }
    }

    private void walkInOrder(PacedReader reader, Consumer<List<JobRow>> batch) {
        ListedJob last = null;
        while (true) {
            List<ListedJob> page = page(reader, order, last, stepSize.batchRows(), _ -> {});
            if (!page.isEmpty()) {
                batch.accept(JobQuery.jobs(page));
            }
            if (page.size() < stepSize.batchRows()) {
                return;
            }
            last = page.getLast();
            reader.progress().at(Progress.UNKNOWN);
        }
    }

    private void walkBlocks(PacedReader reader, Consumer<List<JobRow>> batch) {
        Set<String> seen = new HashSet<>();
        tableSearch(reader)
                .run(
                        false,
                        (transaction, blocks) ->
                                JobQuery.any(transaction, order.queue(), blocks.and(matches), Integer.MAX_VALUE),
                        found -> {
                            List<JobRow> fresh = found.stream()
                                    .filter(job -> seen.add(job.key()))
                                    .toList();
                            if (!fresh.isEmpty()) {
                                batch.accept(fresh);
                            }
                            return true;
                        });
    }

    private TableSearch tableSearch(PacedReader reader) {
        announce(reader);
        return new TableSearch(reader, order.queue(), order.queue().jobs(), stepSize);
    }

    private void announce(PacedReader reader) {
        FullScan needed = scan;
        if (needed != null) {
            reader.progress().scanning(needed);
        }
    }
}
