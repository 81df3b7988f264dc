package weir.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.history.DimensionShares.Share;
import weir.mapping.index.Indexes;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.monitor.backfill.Reconstruction;
import weir.scan.IndexWalker;
import weir.scan.PacedReader;
import weir.scan.Stride;
import weir.scan.TableScanner;
import weir.sql.Sql;

/** Reads the rows behind a stretch of the past in short, paced transactions. Times are epoch seconds. */
final class BackfillReader {
    /** Jobs that were enqueued this long before a stretch may still have waited in it. */
    private static final long LEAD_SECONDS = 86_400;

    private static final long MIN_LEAD_SECONDS = 3600;
    private static final double MAX_LEAD_MILLIS = 2000;
    private static final double MAX_MILLIS = 120_000;
    private static final long MAX_BLOCKS = 500_000;

    /**
     * What was read for one stretch.
     *
     * @param knownFrom the table tells nothing, or too little, of the time before this
     * @param tenants by the minute in which their jobs arrived
     */
    record Found(Reconstruction past, long knownFrom, Map<Long, DimensionShares> tenants) {}

    /** What one step read. */
    private record Rows(List<Reconstruction.Jobs> jobs, Map<Long, DimensionShares> tenants) {
        /** Call it only after the step's transaction, since one that is run again would count its rows twice. */
        void addTo(Found found) {
            found.past().add(jobs);
            tenants.forEach((minute, shares) -> found.tenants().merge(minute, shares, DimensionShares::plus));
        }
    }

    private final PacedReader reader;
    private final MappedQueue queue;
    private final List<Double> watched;
    private final Stride rowStride = new Stride(2000, 32_000);
    private final Stride blockStride = new Stride(32, 2048);

    /** Null unless an index starts with the state and the enqueue time. */
    private final @Nullable List<String> stateLanes;

    private boolean indexed;
    private boolean tooLarge;

    /** Reads which indexes the table has. */
    BackfillReader(PacedReader reader, MappedQueue queue, List<Double> watched) {
        this.reader = reader;
        this.watched = watched;
        this.queue = queue;
        Indexes indexes = reader.read(transaction -> Indexes.of(transaction, queue.jobs()));
        stateLanes = indexes.leadWith(Field.STATE, Field.ENQUEUED_AT) ? lanes(JobState.values()) : null;
        indexed = stateLanes != null || indexes.leadWith(Field.ENQUEUED_AT);
    }

    private List<String> lanes(JobState... states) {
        return IndexWalker.lanes(queue.jobs(), queue.jobs().valuesOf(List.of(states)));
    }

    /** Whether a stretch can be read without reading the whole table. */
    boolean isIndexed() {
        return indexed;
    }

    /** Whether it has taken, or would take, more of the database's time than one fill may. */
    boolean isOverLimit() {
        return tooLarge || reader.spentMillis() > MAX_MILLIS;
    }

    /** Empty if the table is too large, or if the index has turned out to be of no use and is given up. */
    Optional<Found> read(long from, long to, DoubleConsumer progress) {
        if (!isIndexed()) {
            tooLarge = reader.read(transaction ->
                            TableBlocks.of(transaction, queue.jobs()).total())
                    > MAX_BLOCKS;
            return tooLarge ? Optional.empty() : Optional.of(byBlocks(from, to, progress));
        }
        try {
            return Optional.of(byIndex(from, to, progress));
        } catch (DatabaseException failure) {
            if (!PacedReader.tooSlow(failure)) {
                throw failure;
            }
            // Millions of rows can share one timestamp, and only blocks can split those.
            indexed = false;
            return Optional.empty();
        }
    }

    private Found blank(long from, long to) {
        int step = Resolution.TEN_SECONDS.seconds();
        return new Found(
                new Reconstruction(queue, (double) to, step, (int) ((to - from) / step)).without(watched),
                from,
                new HashMap<>());
    }

    private Found byIndex(long from, long to, DoubleConsumer progress) {
        record Step(long reached, Rows rows) {}
        Found found = blank(from, to);
        long start = Math.max(from, oldestDone(to));
        long lead = start - (found.past().knowsFinishes() ? LEAD_SECONDS : 0);
        String inLanes = stateLanes == null ? "true" : queue.jobs().inStates(List.of(JobState.values()));
        long reached = to;
        double leadMillis = 0;
        while (start < to
                && reached > lead
                && !isOverLimit()
                && (reached > start - MIN_LEAD_SECONDS || leadMillis < MAX_LEAD_MILLIS)) {
            long before = reached;
            double spent = reader.spentMillis();
            Step step = reader.read(rowStride, (transaction, entries) -> {
                long reach = IndexWalker.reachBack(transaction, queue.jobs(), stateLanes, (double) before, entries)
                        .orElse(lead);
                long first = Math.max(lead, reach);
                String span = enqueued(">=", first) + " AND " + enqueued("<", before);
                return new Step(first, rows(transaction, found, to, inLanes + " AND " + span));
            });
            step.rows().addTo(found);
            reached = step.reached();
            leadMillis += before <= start ? reader.spentMillis() - spent : 0;
            progress.accept(Math.min(1, (double) (to - reached) / (to - start)));
        }
        if (start < to && found.past().knowsStarts() && !isOverLimit() && stateLanes != null) {
            String older = queue.jobs().inStates(JobState.UNFINISHED) + " AND " + enqueued("<", reached);
            reader.read(transaction -> rows(transaction, found, to, older)).addTo(found);
        }
        long known = reached <= lead ? start : Math.max(start, reached + MIN_LEAD_SECONDS);
        return new Found(found.past(), Math.min(to, known), found.tenants());
    }

    private String enqueued(String comparison, long second) {
        return queue.jobs().sql(Field.ENQUEUED_AT) + " " + comparison + " to_timestamp(" + second + ")";
    }

    /** Owners purge done jobs first, and what is left from before then would pass for a quiet time. */
    private long oldestDone(long otherwise) {
        return lanes(JobState.DONE).stream()
                .flatMap(done -> reader
                        .read(transaction -> transaction
                                .query(statement("oldest-done", done))
                                .mapTo(Long.class)
                                .findOne())
                        .stream())
                .reduce(otherwise, Math::min);
    }

    private Found byBlocks(long from, long to, DoubleConsumer progress) {
        Found found = blank(from, to);
        TableScanner scanner = new TableScanner(queue.jobs(), 0);
        // Whether the table reaches back beyond the stretch, which the stretch's own rows cannot show.
        AtomicBoolean older = new AtomicBoolean();
        scanner.run(
                reader,
                blockStride,
                (transaction, predicate) -> {
                    older.set(older.get() || transaction.piecemeal(() -> hasDoneBefore(transaction, predicate, from)));
                    return rows(transaction, found, to, predicate);
                },
                rows -> {
                    rows.addTo(found);
                    progress.accept(scanner.progress());
                    return !isOverLimit();
                });
        long known = older.get() ? from : Math.max(from, (long) found.past().firstDone());
        return new Found(found.past(), scanner.isDone() ? known : to, found.tenants());
    }

    private boolean hasDoneBefore(Transaction transaction, String predicate, long second) {
        String done = predicate + " AND " + queue.jobs().inStates(List.of(JobState.DONE));
        return transaction
                .query(statement("any-before", done))
                .bind("before", (double) second)
                .mapTo(Boolean.class)
                .one();
    }

    private Rows rows(Transaction transaction, Found found, long to, String predicate) {
        return new Rows(
                found.past().read(transaction, queue, predicate),
                queue.capabilities().slicesBy(Dimension.TENANT)
                        ? tenants(transaction, predicate, found.knownFrom(), to)
                        : Map.of());
    }

    private Map<Long, DimensionShares> tenants(Transaction transaction, String predicate, long from, long to) {
        return transaction
                .query(statement("tenants", predicate))
                .bind("named", DimensionShares.NAMED)
                .bind("from", (double) from)
                .bind("to", (double) to)
                .map((row, _) -> {
                    Share share =
                            new Share(row.getString("tenant"), row.getDouble("waited"), row.getDouble("arrivals"));
                    return Map.entry(
                            row.getLong("minute"),
                            row.getBoolean("named")
                                    ? DimensionShares.of(List.of(share))
                                    : new DimensionShares(List.of(), share));
                })
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, DimensionShares::plus));
    }

    private Sql statement(String name, String predicate) {
        String stillWaiting = queue.capabilities().knowsStartTimes() ? queue.inState(JobState.QUEUED) : "false";
        return Sql.load(BackfillReader.class, name)
                .with(queue.fragments())
                .with("rows", predicate)
                .with("still_waiting", stillWaiting);
    }
}
