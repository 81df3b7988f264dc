package weir.browse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.browse.Ordering.Place;
import weir.connect.Database;
import weir.connect.DatabaseException;
import weir.connect.Transaction;
import weir.mapping.Field;
import weir.mapping.IndexAdvice;
import weir.mapping.MappedTable;
import weir.queue.JobState;

/** The jobs that meet a filter, in one order, a page at a time. A page starts from a job, never from an offset. */
public final class JobList {
    private static final Set<JobState> FEW_AND_AT_REST = Set.of(JobState.PARTIAL, JobState.FAILED, JobState.CANCELLED);

    private final Database database;
    private final JobFilter filter;
    private final Condition matches;
    private final Ordering order;
    private final Effort effort;
    private volatile Route route;
    private volatile @Nullable Scan scan;

    JobList(Database database, JobFilter filter, Ordering order, Effort effort) {
        this.database = database;
        this.filter = filter;
        this.matches = filter.on(order.queue());
        this.order = order;
        this.effort = effort;
        this.route =
                database.read(transaction -> explained(transaction, Route.choose(transaction, filter, order, effort)));
    }

    /** Why each page has to read the whole table, or null if it does not. */
    public @Nullable Scan scan() {
        return scan;
    }

    private Route explained(Transaction transaction, Route taken) {
        MappedTable jobs = order.queue().jobs();
        if (taken.way() == Route.Way.BLOCKS) {
            scan = order.sort() == Sort.ENQUEUED
                    ? Scan.of(
                            transaction,
                            jobs,
                            "this list",
                            jobs.isColumn(Field.ENQUEUED_AT) ? IndexAdvice.forStates(jobs) : null)
                    : Scan.of(
                            transaction,
                            jobs,
                            "sorting this many jobs by " + order.sort().words(),
                            null);
        }
        return taken;
    }

    /**
     * The jobs that follow one, or the first if it is null. Fewer than the limit means that the list ends there.
     *
     * @param soFar hears the page as it stands after each step that changed it
     */
    public List<Listed> after(@Nullable Listed job, int limit, Progress progress, Consumer<List<Listed>> soFar) {
        return page(new Steps(database, progress), order, job, limit, soFar);
    }

    /** The jobs that precede one, or the last if it is null, in the list's order. */
    public List<Listed> before(@Nullable Listed job, int limit, Progress progress) {
        return page(new Steps(database, progress), order.reversed(), job, limit, _ -> {})
                .reversed();
    }

    private List<Listed> page(
            Steps steps, Ordering toward, @Nullable Listed from, int limit, Consumer<List<Listed>> soFar) {
        Place place = from == null ? null : from.place();
        while (true) {
            Route taken = route;
            try {
                return switch (taken.way()) {
                    case DIRECT ->
                        steps.read(transaction ->
                                JobRows.read(transaction, toward, matches.and(toward.after(place)), limit));
                    case INDEX, STATE_INDEX ->
                        new IndexWalk(toward, filter, taken.way() == Route.Way.STATE_INDEX, effort)
                                .read(steps, place, limit, soFar);
                    case BLOCKS -> scanned(steps, toward, place, limit, soFar);
                };
            } catch (DatabaseException failure) {
                if (!Steps.tooSlow(failure) || taken.way() == Route.Way.BLOCKS) {
                    throw failure;
                }
                route = steps.read(transaction -> explained(transaction, taken.slower()));
            }
        }
    }

    /** Keeps the first so many while it reads every block. They are held by key, so a row that moves shows once. */
    private List<Listed> scanned(
            Steps steps, Ordering toward, @Nullable Place place, int limit, Consumer<List<Listed>> soFar) {
        List<Listed> best = new ArrayList<>();
        blockScan(steps)
                .run(
                        toward.descending(),
                        (transaction, blocks) -> {
                            Condition wanted = blocks.and(matches).and(toward.after(place));
                            if (best.size() == limit) {
                                wanted = wanted.and(toward.before(best.getLast().place()));
                            }
                            List<Listed> found = JobRows.read(transaction, toward, wanted, limit);
                            if (found.isEmpty()) {
                                return found;
                            }
                            Map<String, Listed> byKey = new LinkedHashMap<>();
                            best.forEach(listed -> byKey.put(listed.job().key(), listed));
                            found.forEach(listed -> byKey.put(listed.job().key(), listed));
                            return toward.first(transaction, List.copyOf(byKey.values()), limit);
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
    void walk(Steps steps, Consumer<List<JobRow>> batch) {
        if (route.way() != Route.Way.BLOCKS) {
            walkInOrder(steps, batch);
            return;
        }
        // In key order a row that moves is neither missed nor met twice, at the price of reading at random.
        boolean atRest = !filter.states().isEmpty() && FEW_AND_AT_REST.containsAll(filter.states());
        JobList byKey = new JobList(database, filter, new Ordering(order.queue(), Sort.KEY, false, false), effort);
        if (!atRest && byKey.scan() == null) {
            announce(steps);
            byKey.walkInOrder(steps, batch);
        } else {
            walkBlocks(steps, batch);
        }
    }

    private void walkInOrder(Steps steps, Consumer<List<JobRow>> batch) {
        Listed last = null;
        while (true) {
            List<Listed> page = page(steps, order, last, effort.batchRows(), _ -> {});
            if (!page.isEmpty()) {
                batch.accept(JobRows.jobs(page));
            }
            if (page.size() < effort.batchRows()) {
                return;
            }
            last = page.getLast();
            steps.progress().at(Progress.UNKNOWN);
        }
    }

    private void walkBlocks(Steps steps, Consumer<List<JobRow>> batch) {
        Set<String> seen = new HashSet<>();
        blockScan(steps)
                .run(
                        false,
                        (transaction, blocks) ->
                                JobRows.any(transaction, order.queue(), blocks.and(matches), Integer.MAX_VALUE),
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

    private BlockScan blockScan(Steps steps) {
        announce(steps);
        return new BlockScan(steps, order.queue(), order.queue().jobs(), effort);
    }

    private void announce(Steps steps) {
        Scan needed = scan;
        if (needed != null) {
            steps.progress().scanning(needed);
        }
    }
}
