package weir.monitor.tracking;

import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.resolve.SideTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Condition;
import weir.sql.Sql;

/** The statements that read one queue's jobs for following them, and the readers of their rows. */
public final class JobQueries {
    /** The most rows that one way of finding them returns in a poll. */
    public static final int MAX_ROWS = 100_000;

    private static final int MAX_SHARED_KEYS = 50_000;
    private static final String ONCE = "(SELECT) once";

    /** Plain index scans also mark dead entries as they pass, which bitmap scans would visit again each second. */
    private static final String USE_INDEXES =
            "SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_indexscan = on";

    private static final String SCAN_BLOCKS = "SET LOCAL enable_seqscan = on; SET LOCAL enable_sort = off";

    /** A row that a count passed and that Weir should follow. */
    public record Listed(String address, long stamp, String key) {}

    /**
     * The rows of some blocks that are counted alike.
     *
     * @param others how many there are beside the {@code followed} ones
     * @param oldest their earliest enqueue time
     * @param newest their latest enqueue or finish time
     */
    public record Group(CountKey key, int others, List<Listed> followed, double oldest, double newest) {}

    private final MappedQueue queue;
    private final MappedTable jobs;
    private final Map<String, String> fragments;
    /** One instance of each, since every job that is kept has one. */
    private final Map<CountKey, CountKey> keys = new HashMap<>();

    /** Tenants in a documents table are left out unless {@code withDocuments}. */
    public JobQueries(MappedQueue queue, boolean withDocuments) {
        this.queue = queue;
        this.jobs = queue.jobs();
        this.fragments = fragments(queue, withDocuments);
    }

    private static Map<String, String> fragments(MappedQueue queue, boolean withDocuments) {
        Map<String, String> fragments = queue.fragments();
        if (!withDocuments) {
            fragments.putAll(Map.of("document_join", "", "tenant", queue.jobs().sql(Field.TENANT)));
        }
        return fragments;
    }

    /** A change to columns that the mapping does not use is no reason to count again. */
    public boolean readsAlike(MappedQueue other, boolean withDocuments) {
        return jobs.readsAlike(other.jobs()) && fragments.equals(fragments(other, withDocuments));
    }

    public boolean reads(Dimension dimension) {
        return Dimension.of(queue.capabilities()).contains(dimension)
                && queue.tableOf(dimension.field()).sql(dimension.field()).equals(fragments.get(dimension.word()));
    }

    public MappedQueue queue() {
        return queue;
    }

    /** The planner's settings for finding rows. A side table's few rows must not make it read the whole jobs table. */
    public String useIndexes() {
        return USE_INDEXES
                + (jobs.hasSide(SideTable.Link.POINTS)
                        ? "; SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off"
                        : "");
    }

    /** Those for counting blocks. Indexes stay in use only if each row has to look into another table. */
    public String scanBlocks() {
        boolean looksAside = jobs.hasSide(SideTable.Link.POINTS)
                || Stream.of(Field.STATE, Field.QUEUE, Field.ATTEMPT, Field.LEASE_EXPIRES, Field.FINISHED_AT)
                        .anyMatch(jobs::drifts);
        return SCAN_BLOCKS + (looksAside ? "" : "; SET LOCAL enable_indexscan = off");
    }

    /** At most {@link #MAX_ROWS} of the jobs that meet a condition. */
    public Sql where(Condition condition) {
        return jobs(jobs.from(), ONCE, condition);
    }

    /**
     * A statement for each of those stored states, so that a partial index can serve it.
     *
     * @param dueBy leaves out the waiting jobs that are due later; null for none
     */
    public List<Sql> unfinished(Set<JobState> states, @Nullable Double dueBy, String condition) {
        List<Sql> statements = new ArrayList<>();
        for (JobState state : states) {
            String where = jobs.inStates(List.of(state)) + " AND " + condition;
            if (dueBy != null && state == JobState.QUEUED && jobs.has(Field.READY_AT)) {
                Field time = queue.notDueUntil();
                String due = jobs.sql(time) + " <= to_timestamp(" + dueBy.longValue() + ")";
                where += " AND "
                        + (jobs.bareColumn(time)
                                        .filter(Relation.Column::required)
                                        .isPresent()
                                ? due
                                : "(" + due + ") IS NOT FALSE");
            }
            if (!jobs.valuesOf(List.of(state)).isEmpty() && (dueBy == null || state != JobState.SCHEDULED)) {
                statements.add(where(Condition.of(where)));
            }
        }
        return statements;
    }

    /** With a key of several columns, looking each up by itself also spares the other partitions. */
    public Sql byKey(Collection<String> wanted, boolean indexed) {
        return indexed && jobs.keyParts().size() > 1
                ? jobs(jobs.from(), "unnest(CAST(:keys AS text[])) wanted", Condition.of(jobs.keyIs("wanted")))
                        .bind("keys", wanted.toArray(String[]::new))
                : where(Condition.keys(queue, wanted)).with("limit", "ALL");
    }

    public Sql byAddress(Partition partition, Collection<String> addresses) {
        // The subquery keeps the planner from weighing each address.
        Condition among = Condition.of(
                "j.ctid = ANY (ARRAY(SELECT unnest(:addresses)::tid))", "addresses", addresses.toArray(String[]::new));
        return jobs(partition.from(), ONCE, among).with("limit", "ALL");
    }

    public Sql inBlocks(ServerProbe probe, Partition partition, List<Partition.Blocks> ranges, String condition) {
        Condition where = Condition.of(probe.inBlocks("blocks.first", "blocks.past") + " AND " + condition);
        return jobs(partition.from(), "unnest(:firsts, :pasts) AS blocks (first, past)", where)
                .bind(
                        "firsts",
                        ranges.stream().mapToLong(Partition.Blocks::from).toArray())
                .bind("pasts", ranges.stream().mapToLong(Partition.Blocks::to).toArray());
    }

    private Sql jobs(String from, String each, Condition where) {
        return statement("jobs", from)
                .with(Map.of("each", each, "limit", String.valueOf(MAX_ROWS), "stamp", stamp(name -> "found." + name)))
                .with("where", where);
    }

    Sql changedByBlock(Partition partition, ServerProbe probe, ServerProbe last) {
        return statement("changed-by-block", partition.from())
                .with(Map.of(
                        "stamp", stamp(this::column),
                        "in_blocks", probe.inBlocks("list.first", "list.past"),
                        "queued", jobs.inStates(List.of(JobState.QUEUED)),
                        "was_due", "(" + queue.notDue("(SELECT to_timestamp(:then))") + ") IS NOT TRUE",
                        "first_unseen",
                                TransactionSnapshot.xid(last.visibility().next())))
                .bind("then", last.now());
    }

    Sql changedByAddress(Partition partition) {
        return statement("changed-by-address", partition.from())
                .with("stamp", stamp(this::column))
                .with("in_relation", partition.tables() > 1 ? "j.tableoid::bigint = list.relation" : "true");
    }

    /**
     * Counts the rows in some blocks.
     *
     * @param waitingToo some waiting jobs are not followed, so their count must tell those that are not yet due
     */
    public Sql count(Partition partition, String blocks, String followed, boolean waitingToo) {
        boolean early = waitingToo && (jobs.has(Field.READY_AT) || jobs.has(Field.HELD_BY));
        // Grouped by the values as they are stored, which spares casting each row's.
        List<String> groups = new ArrayList<>(early ? List.of("4") : List.of());
        for (Field field : List.of(Field.QUEUE, Field.STATE, Field.ATTEMPT)) {
            if (jobs.has(field)) {
                groups.add(jobs.sql(field));
            }
        }
        return statement("count", partition.from())
                .with(Map.of(
                        "blocks",
                        blocks,
                        "followed",
                        followed,
                        "early",
                        early ? queue.notDue("now()") : "false",
                        "stamp",
                        stamp(this::column),
                        "groups",
                        String.join(", ", groups)));
    }

    private Sql statement(String name, String from) {
        return Sql.load(JobQueries.class, name).with(fragments).with("jobs", from);
    }

    /** The SQL of a row's stamp, given that of its columns. It is cut to 56 bits, so that a list's sum fits in a long. */
    private String stamp(UnaryOperator<String> column) {
        if (jobs.isView()) {
            List<String> parts = List.of("key", "state", "attempt", "ready", "lease", "held_by", "priority");
            return "hashtextextended(concat_ws(' ', "
                    + String.join(", ", parts.stream().map(column).toList()) + "), 0) >> 8";
        }
        String locker = column.apply("locker");
        String seed = column.apply("writer") + "::text::bigint + CASE WHEN " + locker + " = '0' THEN 0 ELSE " + locker
                + "::text::bigint << 20 END";
        // What is computed can change with no write, as when it looks at another table.
        if (!jobs.isStored(Field.STATE)) {
            seed += " + coalesce(hashtext(" + column.apply("state") + "), 0)";
        }
        if (jobs.has(Field.HELD_BY)) {
            seed += " + (" + column.apply("held_by") + " IS NOT NULL)::int";
        } else if (jobs.has(Field.READY_AT)
                && !jobs.has(Field.DELAYED_UNTIL)
                && !jobs.isStored(Field.READY_AT)
                && jobs.bareColumn(Field.READY_AT).isEmpty()) {
            seed += " + coalesce(hashfloat8(" + column.apply("ready") + "), 0)";
        }
        // As where a worker's heartbeat is in a table of workers.
        if (jobs.drifts(Field.LEASE_EXPIRES) && jobs.states().contains(JobState.RUNNING)) {
            String running = jobs.valuesOf(List.of(JobState.RUNNING)).stream()
                    .map(Sql::literal)
                    .collect(Collectors.joining(", ", " IN (", ")"));
            seed += " + coalesce(CASE WHEN " + column.apply("state") + running + " THEN hashfloat8("
                    + column.apply("lease") + ") END, 0)";
        }
        return "hashtidextended(" + column.apply("address") + ", " + seed + ") >> 8";
    }

    private String column(String name) {
        return switch (name) {
            case "address" -> "j.ctid";
            case "writer" -> "j.xmin";
            case "locker" -> "j.xmax";
            case "key" -> jobs.keyText();
            case "state" -> jobs.sql(Field.STATE) + "::text";
            case "held_by" -> "left(" + jobs.sql(Field.HELD_BY) + "::text, 200)";
            case "attempt" -> jobs.sql(Field.ATTEMPT);
            case "priority" -> jobs.sql(Field.PRIORITY);
            case "ready" -> "date_part('epoch', " + jobs.sql(Field.READY_AT) + ")";
            default -> "date_part('epoch', " + jobs.sql(Field.LEASE_EXPIRES) + ")";
        };
    }

    /** A row of jobs.sql, by position, since a poll can read a hundred thousand. A null key is read as an empty one. */
    public JobVersion readJob(ResultSet row, TransactionSnapshot snapshot) throws SQLException {
        long writer = snapshot.widen(row.getLong(4));
        CountKey key = countKey(row.getString(6), row.getString(7), row.getInt(8), false);
        String heldBy = shared(row.getString(18));
        return new JobVersion(
                Objects.requireNonNullElse(row.getString(1), ""),
                row.getLong(2),
                Objects.requireNonNullElse(row.getString(3), ""),
                row.getInt(22),
                row.getLong(21),
                // A frozen row keeps its writer's number, which may by now seem to lie ahead.
                writer < snapshot.next() ? writer : 0,
                snapshot.widen(row.getLong(5)),
                key,
                time(row, 9),
                heldBy != null && key.state() == JobState.QUEUED ? Double.POSITIVE_INFINITY : time(row, 10),
                time(row, 11),
                time(row, 12),
                time(row, 13),
                time(row, 19),
                shared(row.getString(14)),
                shared(row.getString(15)),
                shared(row.getString(16)),
                row.getString(17),
                heldBy,
                row.getString(20));
    }

    public Group readGroup(ResultSet row) throws SQLException {
        List<Listed> followed = new ArrayList<>();
        Array listed = row.getArray("followed");
        for (String job : listed == null ? new String[0] : (String[]) listed.getArray()) {
            String[] parts = job.split(" ", 3);
            followed.add(new Listed(parts[0], Long.parseLong(parts[1]), parts[2]));
        }
        return new Group(
                countKey(
                        row.getString("queue"), row.getString("state"), row.getInt("attempt"), row.getBoolean("early")),
                row.getInt("count") - followed.size(),
                followed,
                time(row, row.findColumn("oldest")),
                time(row, row.findColumn("newest")));
    }

    private CountKey countKey(@Nullable String name, @Nullable String value, int attempt, boolean early) {
        JobState state = jobs.stateOf(value);
        if (keys.size() > MAX_SHARED_KEYS) {
            keys.clear();
        }
        return keys.computeIfAbsent(
                new CountKey(name, value, early && state == JobState.QUEUED ? JobState.SCHEDULED : state, attempt),
                key -> key);
    }

    private static @Nullable String shared(@Nullable String text) {
        return text == null ? null : text.intern();
    }

    static double time(ResultSet row, int column) throws SQLException {
        double time = row.getDouble(column);
        return row.wasNull() ? Double.NaN : time;
    }
}
