package weir.history;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import weir.connect.Database;
import weir.connect.DatabaseException;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.history.TenantShares.Share;
import weir.mapping.Blocks;
import weir.mapping.Field;
import weir.mapping.Indexes;
import weir.mapping.MappedQueue;
import weir.monitor.Reconstruction;
import weir.queue.JobState;

/** Reads the rows behind a stretch of the past in short, paced transactions. Times are epoch seconds. */
final class TableWalk {
    /** Jobs that were enqueued this long before a stretch may still have waited in it. */
    private static final long LEAD_SECONDS = 86_400;

    private static final long SHORTEST_LEAD_SECONDS = 3600;
    private static final double MOST_LEAD_MILLIS = 2000;
    private static final double MOST_MILLIS = 120_000;
    private static final long MOST_BLOCKS = 500_000;

    /**
     * What a walk found.
     *
     * @param knownFrom the table tells nothing, or too little, of the time before this
     * @param tenants by the minute in which their jobs arrived
     */
    record Found(Reconstruction past, long knownFrom, Map<Long, TenantShares> tenants) {}

    private final Database database;
    private final MappedQueue queue;
    private final Supplier<FillPace> pace;
    /** Predicates that between them pick every job, each in order of enqueue time by an index. Empty with none. */
    private List<String> lanes = List.of();

    private double spentMillis;
    private double lastMillis;
    private double size = 1;

    TableWalk(Database database, MappedQueue queue, Supplier<FillPace> pace) {
        this.database = database;
        this.queue = queue;
        this.pace = pace;
    }

    /** Looks at the indexes, and returns the database's clock. */
    long begin() throws InterruptedException {
        return paced(transaction -> {
            Indexes indexes = Indexes.of(transaction, queue.jobs());
            if (indexes.leadWith(Field.STATE, Field.ENQUEUED_AT)) {
                lanes = holding(Arrays.asList(JobState.values()));
            } else if (indexes.leadWith(Field.ENQUEUED_AT)) {
                lanes = List.of("true");
            }
            return transaction
                    .query("SELECT floor(date_part('epoch', now()))::bigint")
                    .mapTo(Long.class)
                    .one();
        });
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

    boolean isSpent() {
        return spentMillis > MOST_MILLIS;
    }

    /** Empty if the table is too large, or if the index has turned out to be of no use and is given up. */
    Optional<Found> read(long from, long to, DoubleConsumer progress) throws InterruptedException {
        if (!isIndexed()) {
            if (paced(transaction -> Blocks.of(transaction, queue.jobs()).total()) <= MOST_BLOCKS) {
                return Optional.of(byBlocks(from, to, progress));
            }
            spentMillis = Double.POSITIVE_INFINITY;
            return Optional.empty();
        }
        try {
            return Optional.of(byIndex(from, to, progress));
        } catch (DatabaseException failure) {
            if (failure.kind() != DatabaseException.Kind.TOO_SLOW) {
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

    private Found byIndex(long from, long to, DoubleConsumer progress) throws InterruptedException {
        Found found = blank(from, to);
        // Owners purge done jobs first, and what is left from before then would pass for a quiet time.
        long oldest = to;
        for (String done : holding(List.of(JobState.DONE))) {
            oldest = Math.min(
                    oldest,
                    paced(transaction -> transaction
                                    .query(statement("oldest-done", done))
                                    .mapTo(Long.class)
                                    .findOne())
                            .orElse(to));
        }
        long start = Math.max(from, oldest);
        long lead = start - (found.past().knowsFinishes() ? LEAD_SECONDS : 0);
        long reached = to;
        double leadMillis = 0;
        while (start < to
                && reached > lead
                && !isSpent()
                && (reached > start - SHORTEST_LEAD_SECONDS || leadMillis < MOST_LEAD_MILLIS)) {
            long before = reached;
            reached = paced(transaction -> {
                long after = Math.max(lead, reachBack(transaction, before).orElse(lead));
                String anyLane =
                        lanes.size() == 1 ? lanes.getFirst() : queue.jobs().inStates(List.of(JobState.values()));
                take(
                        transaction,
                        found,
                        to,
                        anyLane + " AND " + enqueued(">=", after) + " AND " + enqueued("<", before));
                return after;
            });
            leadMillis += before <= start ? lastMillis : 0;
            progress.accept(Math.min(1, (double) (to - reached) / (to - start)));
        }
        if (start < to && found.past().knowsStarts() && !isSpent() && lanes.size() > 1) {
            String older = queue.jobs().inStates(JobState.UNFINISHED) + " AND " + enqueued("<", reached);
            paced(transaction -> take(transaction, found, to, older));
        }
        long known = reached <= lead ? start : Math.max(start, reached + SHORTEST_LEAD_SECONDS);
        return new Found(found.past(), Math.min(to, known), found.tenants());
    }

    private String enqueued(String comparison, long second) {
        return queue.jobs().sql(Field.ENQUEUED_AT) + " " + comparison + " to_timestamp(" + second + ")";
    }

    private Optional<Long> reachBack(Transaction transaction, long before) {
        String each = lanes.stream().map(lane -> statement("nth", lane)).collect(Collectors.joining(" UNION ALL "));
        return transaction
                .query(Sql.load(TableWalk.class, "reach-back")
                        .with("nth_of_each", each)
                        .text())
                .bind("before", (double) before)
                .bind("rows", Math.round(2000 * size))
                .mapTo(Long.class)
                .findOne();
    }

    private Found byBlocks(long from, long to, DoubleConsumer progress) throws InterruptedException {
        Found found = blank(from, to);
        Blocks.Step step = new Blocks.Step("", 0, 0);
        while (!step.last() && !isSpent()) {
            long block = step.next();
            step = paced(transaction -> {
                Blocks.Step next = Blocks.of(transaction, queue.jobs()).step(block, Math.round(32 * size));
                take(transaction, found, to, next.predicate());
                return next;
            });
            progress.accept(step.progress());
        }
        return new Found(
                found.past(), step.last() ? Math.max(from, (long) found.past().firstDone()) : to, found.tenants());
    }

    /** Reads one step's rows, and sizes the next by how long that took. */
    private boolean take(Transaction transaction, Found found, long to, String rows) {
        found.past().read(transaction, queue, rows);
        if (queue.has(Field.TENANT)) {
            Map<Long, List<TenantShares>> parts = new HashMap<>();
            transaction
                    .query(statement("tenants", rows))
                    .bind("named", TenantShares.NAMED)
                    .bind("from", (double) found.knownFrom())
                    .bind("to", (double) to)
                    .reduceResultSet(parts, (all, row, _) -> {
                        Share one =
                                new Share(row.getString("tenant"), row.getDouble("waited"), row.getDouble("arrivals"));
                        all.computeIfAbsent(row.getLong("minute"), _ -> new ArrayList<>())
                                .add(
                                        row.getBoolean("named")
                                                ? TenantShares.of(List.of(one))
                                                : new TenantShares(List.of(), one));
                        return all;
                    });
            parts.forEach((minute, some) -> found.tenants()
                    .merge(minute, TenantShares.merge(some), (had, more) -> TenantShares.merge(List.of(had, more))));
        }
        size = Math.clamp(
                size * Math.min(2, pace.get().stepMillis() / Math.max(1, transaction.spentMillis())), 0.25, 16);
        return true;
    }

    private String statement(String name, String rows) {
        return Sql.load(TableWalk.class, name)
                .with(queue.fragments())
                .with("rows", rows)
                .with("still_waiting", queue.has(Field.STARTED_AT) ? queue.inState(JobState.QUEUED) : "false")
                .text();
    }

    /** Rests first for as long as the transaction before this one calls for. */
    private <T> T paced(Function<Transaction, T> work) throws InterruptedException {
        FillPace.rest(lastMillis, pace);
        return database.read(transaction -> {
            try {
                return work.apply(transaction);
            } finally {
                lastMillis = transaction.spentMillis();
                spentMillis += lastMillis;
            }
        });
    }
}
