package weir.history;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import weir.db.Transaction;
import weir.history.TenantShares.Share;
import weir.mapping.index.Indexes;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.monitor.backfill.Reconstruction;
import weir.scan.PacedReader;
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
     * What a walk found.
     *
     * @param knownFrom the table tells nothing, or too little, of the time before this
     * @param tenants by the minute in which their jobs arrived
     */
    record Found(Reconstruction past, long knownFrom, Map<Long, TenantShares> tenants) {}

    /** One step's rows, and where the next step starts. */
    private record Rows<P>(List<Reconstruction.Jobs> jobs, Map<Long, TenantShares> tenants, P next) {
        /** Only once the step's transaction is over, since one that is run again would count its rows twice. */
        P addTo(Found found) {
            found.past().add(jobs);
            tenants.forEach((minute, shares) -> found.tenants().merge(minute, shares, TenantShares::plus));
            return next;
        }
    }

    private final PacedReader steps;
    private final MappedQueue queue;
    private final PacedReader.Stride rowStride = new PacedReader.Stride(2000, 32_000);
    private final PacedReader.Stride blockStride = new PacedReader.Stride(32, 512);

    /** Predicates that between them pick every job, each in order of enqueue time by an index. Empty with none. */
    private List<String> lanes;

    private boolean tooLarge;

    /** Looks at the table's indexes. */
    BackfillReader(PacedReader steps, MappedQueue queue) {
        this.steps = steps;
        this.queue = queue;
        Indexes indexes = steps.read(transaction -> Indexes.of(transaction, queue.jobs()));
        lanes = indexes.leadWith(Field.STATE, Field.ENQUEUED_AT)
                ? holding(List.of(JobState.values()))
                : indexes.leadWith(Field.ENQUEUED_AT) ? List.of("true") : List.of();
    }

    private List<String> holding(List<JobState> states) {
        return queue.jobs().valuesOf(states).stream()
                .map(value -> queue.jobs().holds(List.of(value)))
                .toList();
    }

    /** Whether a stretch can be read without reading the whole table. */
    boolean isIndexed() {
        return !lanes.isEmpty();
    }

    /** Whether it has taken, or would take, more of the database's time than one fill may. */
    boolean isSpent() {
        return tooLarge || steps.spentMillis() > MAX_MILLIS;
    }

    /** Empty if the table is too large, or if the index has turned out to be of no use and is given up. */
    Optional<Found> read(long from, long to, DoubleConsumer progress) {
        if (!isIndexed()) {
            tooLarge = steps.read(transaction ->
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
            lanes = List.of();
            return Optional.empty();
        }
    }

    private Found blank(long from, long to) {
        int step = Resolution.TEN_SECONDS.seconds();
        return new Found(
                new Reconstruction(queue, (double) to, step, (int) ((to - from) / step)), from, new HashMap<>());
    }

    private Found byIndex(long from, long to, DoubleConsumer progress) {
        Found found = blank(from, to);
        long start = Math.max(from, oldestDone(to));
        long lead = start - (found.past().knowsFinishes() ? LEAD_SECONDS : 0);
        String anyLane = lanes.size() == 1 ? lanes.getFirst() : queue.jobs().inStates(List.of(JobState.values()));
        long reached = to;
        double leadMillis = 0;
        while (start < to
                && reached > lead
                && !isSpent()
                && (reached > start - MIN_LEAD_SECONDS || leadMillis < MAX_LEAD_MILLIS)) {
            long before = reached;
            double spent = steps.spentMillis();
            reached = steps.read(rowStride, (transaction, rows) -> {
                        long after = Math.max(
                                lead, reachBack(transaction, before, rows).orElse(lead));
                        String between = anyLane + " AND " + enqueued(">=", after) + " AND " + enqueued("<", before);
                        return rows(transaction, found, to, between, after);
                    })
                    .addTo(found);
            leadMillis += before <= start ? steps.spentMillis() - spent : 0;
            progress.accept(Math.min(1, (double) (to - reached) / (to - start)));
        }
        if (start < to && found.past().knowsStarts() && !isSpent() && lanes.size() > 1) {
            String older = queue.jobs().inStates(JobState.UNFINISHED) + " AND " + enqueued("<", reached);
            steps.read(transaction -> rows(transaction, found, to, older, lead)).addTo(found);
        }
        long known = reached <= lead ? start : Math.max(start, reached + MIN_LEAD_SECONDS);
        return new Found(found.past(), Math.min(to, known), found.tenants());
    }

    /** Owners purge done jobs first, and what is left from before then would pass for a quiet time. */
    private long oldestDone(long otherwise) {
        return holding(List.of(JobState.DONE)).stream()
                .flatMap(done -> steps
                        .read(transaction -> transaction
                                .query(statement("oldest-done", done))
                                .mapTo(Long.class)
                                .findOne())
                        .stream())
                .reduce(otherwise, Math::min);
    }

    private String enqueued(String comparison, long second) {
        return queue.jobs().sql(Field.ENQUEUED_AT) + " " + comparison + " to_timestamp(" + second + ")";
    }

    private Optional<Long> reachBack(Transaction transaction, long before, int rows) {
        String each = lanes.stream().map(lane -> statement("nth", lane)).collect(Collectors.joining(" UNION ALL "));
        return transaction
                .query(Sql.load(BackfillReader.class, "reach-back")
                        .with("nth_of_each", each)
                        .text())
                .bind("before", (double) before)
                .bind("rows", rows)
                .mapTo(Long.class)
                .findOne();
    }

    private Found byBlocks(long from, long to, DoubleConsumer progress) {
        Found found = blank(from, to);
        TableBlocks.Step step = new TableBlocks.Step("", 0, 0);
        while (!step.last() && !isSpent()) {
            long block = step.next();
            step = steps.read(blockStride, (transaction, blocks) -> {
                        TableBlocks.Step next =
                                TableBlocks.of(transaction, queue.jobs()).step(block, blocks);
                        return rows(transaction, found, to, next.predicate(), next);
                    })
                    .addTo(found);
            progress.accept(step.progress());
        }
        return new Found(
                found.past(), step.last() ? Math.max(from, (long) found.past().firstDone()) : to, found.tenants());
    }

    private <P> Rows<P> rows(Transaction transaction, Found found, long to, String predicate, P next) {
        return new Rows<>(
                found.past().read(transaction, queue, predicate),
                queue.capabilities().slicesBy(Dimension.TENANT)
                        ? tenants(transaction, predicate, found.knownFrom(), to)
                        : Map.of(),
                next);
    }

    private Map<Long, TenantShares> tenants(Transaction transaction, String predicate, long from, long to) {
        return transaction
                .query(statement("tenants", predicate))
                .bind("named", TenantShares.NAMED)
                .bind("from", (double) from)
                .bind("to", (double) to)
                .map((row, _) -> {
                    Share share =
                            new Share(row.getString("tenant"), row.getDouble("waited"), row.getDouble("arrivals"));
                    return Map.entry(
                            row.getLong("minute"),
                            row.getBoolean("named")
                                    ? TenantShares.of(List.of(share))
                                    : new TenantShares(List.of(), share));
                })
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, TenantShares::plus));
    }

    private String statement(String name, String predicate) {
        return Sql.load(BackfillReader.class, name)
                .with(queue.fragments())
                .with("rows", predicate)
                .with(
                        "still_waiting",
                        queue.capabilities().knowsStartTimes() ? queue.inState(JobState.QUEUED) : "false")
                .text();
    }
}
