package weir.monitor.tracking;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Condition;
import weir.scan.TypedEquality;
import weir.sql.Sql;

/**
 * Finds the rows that were written since the last poll: past a rising key or a recent enqueue time, where an index has
 * either, and in the blocks that PostgreSQL is likely to have put them in.
 */
public final class NewRowSearch {
    /** How long a transaction may run before its first write gives it a number, by which it can be waited for. */
    private static final double SLACK_SECONDS = 5;

    /** At the start, how many keys back a row may be that has yet to commit. */
    private static final int SLACK_KEYS = 500;

    private static final double DISTRUST_SECONDS = 300;
    private static final int FEW_PARTITIONS = 4;
    private static final int MAX_MARKS = 3_600;
    private static final int MAX_BUSY_BLOCKS = 64;
    private static final double BUSY_SECONDS = 3;
    /** A session that has filled its block is usually given one just after it. */
    private static final int BLOCKS_AHEAD = 4;

    private static final int MAX_BLOCKS_AHEAD = 512;

    /** Rows that commit after some poll have an enqueue time and a key beyond these. */
    private record Bound(double time, GreatestKeys keys) {}

    private record Poll(double now, GreatestKeys greatestKeys, long nextTransaction) {}

    private record Block(long partition, long number) {}

    private final JobQueries queries;
    private final MappedTable jobs;
    /** The polls of the last few seconds, and the one before them. */
    private final List<Poll> recent = new ArrayList<>();
    /** By the first transaction that a poll had not seen end. */
    private final NavigableMap<Long, Bound> bounds = new TreeMap<>();
    /** Where rows were written lately, and when. */
    private final Map<Block, Double> busy = new LinkedHashMap<>();

    private AccessPaths paths;
    private GreatestKeys greatestKeys = GreatestKeys.NONE;
    private int lastWritten;
    private boolean keysRise = true;
    private double missedAt = Double.NaN;
    private Bound bound = new Bound(0, GreatestKeys.NONE);

    public NewRowSearch(JobQueries queries, AccessPaths paths) {
        this.queries = queries;
        this.jobs = queries.queue().jobs();
        this.paths = paths;
    }

    public void use(AccessPaths others) {
        // The keys that rose meanwhile were not noted.
        keysRise &= paths.byRisingKey();
        paths = others;
    }

    /** Before the first poll's {@link #statements}, in its transaction. */
    public void begin(Transaction transaction, ServerProbe probe) {
        if (usesKeys()) {
            greatestKeys = GreatestKeys.read(transaction, jobs);
        }
        recent.clear();
        recent.add(new Poll(
                probe.now(), greatestKeys.less(SLACK_KEYS), probe.visibility().oldestOpen()));
    }

    /** Whether an index leads to every new row. It has to earn that again after it has missed one. */
    public boolean isComplete(double now) {
        return hasIndex() && findsWaiting(now);
    }

    /** Whether an index leads to every new row that is due and still waits. */
    public boolean findsWaiting(double now) {
        return (hasIndex() || claimIndex() != null) && !(Math.abs(now - missedAt) < DISTRUST_SECONDS);
    }

    /** Its condition names columns with no alias, which a documents table could have too. */
    private AccessPaths.@Nullable ClaimIndex claimIndex() {
        return paths.states().contains(JobState.QUEUED) || queries.queue().documents() == null
                ? paths.byClaimIndex()
                : null;
    }

    private boolean hasIndex() {
        return usesKeys() || paths.byEnqueueTime() != null;
    }

    /** Whether new rows are told by their keys, which unlike their times are never rewritten. */
    public boolean usesKeys() {
        return paths.byRisingKey() && keysRise;
    }

    /**
     * The statements that find them.
     *
     * @param last null at the first poll, which reads the newest rows whenever they were written, to know them again
     * @param known all that jobs are counted by so far; null to use no index
     * @param everywhere the table is small enough to look in all its blocks
     * @param missesRows the counters tell of rows that no poll saw
     * @param written from {@link #writtenSince}
     */
    public List<Sql> statements(
            ServerProbe probe,
            @Nullable ServerProbe last,
            @Nullable Collection<CountKey> known,
            boolean everywhere,
            boolean missesRows,
            String written) {
        bound = last == null ? currentBound(probe.now()) : boundSince(last.visibility(), probe);

        List<Sql> statements = new ArrayList<>();
        if (known != null && hasIndex() && (last == null || !everywhere)) {
            statements.add(queries.where(pastBound(known).and(Condition.of(written))));
        }
        AccessPaths.ClaimIndex claims = claimIndex();
        if (known != null && !hasIndex() && claims != null && last != null && !everywhere) {
            String time = jobs.sql(claims.time());
            // It also takes those that are due soon, since a job may be claimed and back off between two polls.
            String recent = time + " >= to_timestamp(:since)"
                    + (claims.time() == Field.READY_AT ? " AND " + time + " <= now() + interval '10 minutes'" : "");

            statements.add(queries.where(
                    Condition.of(claims.condition() + " AND " + recent + " AND " + written, "since", bound.time())));
        }
        // Planning a statement for each of many partitions costs more than the index that makes it needless.
        if (!statements.isEmpty()
                && !everywhere
                && !missesRows
                && busy.keySet().stream().map(Block::partition).distinct().count() > FEW_PARTITIONS) {
            return statements;
        }
        Map<Long, TreeSet<Long>> busyBlocks = new HashMap<>();
        busy.keySet()
                .forEach(block -> busyBlocks
                        .computeIfAbsent(block.partition(), _ -> new TreeSet<>())
                        .add(block.number()));
        for (Partition partition : probe.partitions().values()) {
            Partition before = last == null ? partition : last.partitions().get(partition.oid());
            long end = before == null || (everywhere && last != null) ? 0 : Math.max(0, before.blocks() - BLOCKS_AHEAD);
            List<Partition.Blocks> ranges = ranges(busyBlocks.getOrDefault(partition.oid(), new TreeSet<>()), end);
            if (!hasIndex() && !ranges.isEmpty()) {
                // Free space in old blocks is handed out in their order, as fast as a block for each row.
                Partition.Blocks front = ranges.removeLast();
                ranges.add(new Partition.Blocks(
                        front.from(), Math.min(end, front.to() + Math.clamp(4L * lastWritten, 32, MAX_BLOCKS_AHEAD))));
            }
            // Of many partitions, most are never written.
            boolean inUse = last == null || everywhere || !ranges.isEmpty() || !partition.equals(before);
            if (partition.blocks() > 0 && (inUse || probe.partitions().size() == 1)) {
                ranges.add(new Partition.Blocks(end, partition.blocks()));
                statements.add(queries.inBlocks(probe, partition, ranges, written));
            }
        }
        return statements;
    }

    /**
     * True of the rows that the last poll did not see; of all rows, at the first. A savepoint's writes cannot be told
     * from earlier ones, so this also takes again some rows that Weir still knows: those of the last few seconds and,
     * when a long transaction has ended, those that are {@code followed}.
     */
    public String writtenSince(@Nullable ServerProbe last, ServerProbe probe, String followed) {
        if (last == null) {
            return "true";
        }
        long lately = Math.max(last.visibility().oldestOpen(), recent.getFirst().nextTransaction());
        long oldest = oldestEnded(last.visibility(), probe);
        String written = last.visibility().writtenSince(lately);
        return oldest >= lately
                ? written
                : "(" + written + " OR " + followed + " AND "
                        + last.visibility().writtenSince(oldest) + ")";
    }

    private static long oldestEnded(TransactionSnapshot last, ServerProbe probe) {
        return last.open().stream()
                .filter(number -> !probe.visibility().hides(number))
                .reduce(last.next(), Math::min);
    }

    /** The same for a much earlier poll, for rows that are all followed, so that meeting one again does no harm. */
    public static String mayBeWrittenSince(ServerProbe earlier) {
        return earlier.visibility().writtenSince(earlier.visibility().oldestOpen());
    }

    /** True of the rows that were there at that poll, and may have been written since. */
    public String revivedSince(ServerProbe earlier) {
        return "(" + jobs.sql(Field.ENQUEUED_AT) + " > to_timestamp(" + (long) earlier.now() + ")) IS NOT TRUE AND "
                + mayBeWrittenSince(earlier);
    }

    public static List<Partition.Blocks> ranges(SortedSet<Long> blocks, long end) {
        List<Partition.Blocks> ranges = new ArrayList<>();
        for (long block : blocks.headSet(end)) {
            long from = !ranges.isEmpty() && ranges.getLast().to() >= block
                    ? ranges.removeLast().from()
                    : block;
            ranges.add(new Partition.Blocks(from, Math.min(end, block + BLOCKS_AHEAD)));
        }
        return ranges;
    }

    private Condition pastBound(Collection<CountKey> known) {
        if (usesKeys()) {
            return bound.keys().passed(jobs);
        }
        Condition past = Condition.of(jobs.sql(Field.ENQUEUED_AT) + " >= to_timestamp(:since)", "since", bound.time());
        for (Field field : Objects.requireNonNull(paths.byEnqueueTime())) {
            past = past.and(
                    field == Field.STATE
                            ? Condition.of(jobs.holds(values(known, CountKey::value, jobs.valuesOf(jobs.states()))))
                            : TypedEquality.of(jobs, field, values(known, CountKey::queue, List.of())));
        }
        return past;
    }

    private static Collection<String> values(
            Collection<CountKey> known, Function<CountKey, @Nullable String> part, List<String> also) {
        TreeSet<String> values = new TreeSet<>(also);
        known.stream().map(part).filter(Objects::nonNull).forEach(values::add);
        return values;
    }

    private Bound currentBound(double now) {
        return new Bound(
                Math.min(now, recent.getLast().now()) - SLACK_SECONDS,
                recent.getFirst().greatestKeys());
    }

    /** Goes back to before the oldest transaction that has ended since the last poll, however long it ran. */
    private Bound boundSince(TransactionSnapshot last, ServerProbe probe) {
        Map.Entry<Long, Bound> then = bounds.floorEntry(oldestEnded(last, probe));
        Bound earlier = (then == null ? bounds.firstEntry() : then).getValue();
        return new Bound(Math.min(earlier.time(), probe.now() - SLACK_SECONDS), earlier.keys());
    }

    /** Whether a row that Weir does not know, and that this poll found, was inserted since the last. */
    public boolean isNew(JobVersion row) {
        return usesKeys() ? bound.keys().areBelow(row.key()) : row.enqueued() >= bound.time();
    }

    /** Whether {@link #isNew} has anything to go by. */
    public boolean tellsNewRows() {
        return usesKeys() || jobs.isStored(Field.ENQUEUED_AT);
    }

    /** Sequences that hand out keys in batches, and random keys, put new rows below the greatest. */
    public void sawNewRow(JobVersion row, double now) {
        AccessPaths.ClaimIndex claims = hasIndex() ? null : claimIndex();
        boolean byReadyTime = claims != null && claims.time() == Field.READY_AT;
        boolean ledTo = byReadyTime ? row.ready() >= bound.time() : isNew(row);
        missedAt = ledTo || (!hasIndex() && row.hasRun()) ? missedAt : now;
        keysRise &= !usesKeys() || isNew(row) || row.enqueued() < bound.time();
    }

    /** Ends a poll that found those rows written. */
    public void saw(ServerProbe probe, Collection<JobVersion> written) {
        lastWritten = written.size();
        if (usesKeys()) {
            greatestKeys = greatestKeys.with(written.stream()
                    .map(JobVersion::key)
                    .filter(key -> !key.isEmpty())
                    .toList());
        }
        for (JobVersion row : written) {
            Block block = new Block(probe.partitionOf(row.relation()).oid(), row.block());
            busy.remove(block);
            busy.put(block, probe.now());
        }
        busy.values().removeIf(at -> Math.abs(probe.now() - at) > BUSY_SECONDS);
        busy.keySet().stream()
                .limit(Math.max(0, busy.size() - MAX_BUSY_BLOCKS))
                .toList()
                .forEach(busy::remove);
        recent.add(new Poll(probe.now(), greatestKeys, probe.visibility().next()));
        while (recent.size() > 1 && Math.abs(probe.now() - recent.get(1).now()) >= SLACK_SECONDS) {
            recent.removeFirst();
        }
        bounds.putIfAbsent(probe.visibility().next(), currentBound(probe.now()));
        if (bounds.size() > MAX_MARKS) {
            bounds.pollFirstEntry();
        }
    }
}
