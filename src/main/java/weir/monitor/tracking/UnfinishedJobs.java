package weir.monitor.tracking;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.sql.Sql;

/** The unfinished jobs that an index reaches, by the second in which they were enqueued, kept current at each poll. */
public final class UnfinishedJobs {
    /** How far back a poll looks for rows that committed after the time that they carry. */
    public static final int RECENT_SECONDS = 10;

    private static final int MAX_GROUPS = 100_000;
    private static final Sql FINGERPRINT = Sql.load(UnfinishedJobs.class, "fingerprint");
    private static final Sql CHECKSUM = Sql.load(UnfinishedJobs.class, "checksum");
    private static final Sql STATEMENT = Sql.load(UnfinishedJobs.class, "unfinished");

    /** A second in which some unfinished row was written, came or went. */
    public record Change(long second, Tally before, Tally after) {}

    private final MappedQueue queue;
    private final Set<JobState> indexedStates;
    private final Set<String> queuedValues;
    private final BacklogWindows windows = new BacklogWindows();
    private NavigableMap<Long, List<JobGroup>> bySecond = new TreeMap<>();
    private BacklogWindows.Choice lastRead = BacklogWindows.Choice.ALL;
    private double readAt = Double.NaN;
    private double seenAt = Double.NaN;

    public UnfinishedJobs(MappedQueue queue, Set<JobState> indexedStates) {
        this.queue = queue;
        this.indexedStates = indexedStates;
        this.queuedValues = Set.copyOf(queue.jobs().valuesOf(List.of(JobState.QUEUED)));
    }

    /** Reads again, and tells what changed since the last read. The caller may widen each window to suit itself. */
    public List<Change> read(Transaction transaction, ServerProbe probe, UnaryOperator<EnqueueSpan> widen) {
        List<JobGroup> queued = groups().stream().filter(this::isQueued).toList();
        // Windows are ranges of an enqueue column, checked by their rows' addresses.
        boolean windowed =
                queue.jobs().isStored(Field.ENQUEUED_AT) && !queue.jobs().isView();
        BacklogWindows.Choice chosen = !windowed
                ? BacklogWindows.Choice.ALL
                : windows.choose(
                        queued,
                        (long) Math.min(readAt, probe.now()) - RECENT_SECONDS,
                        widen,
                        middle -> isUnchanged(transaction, middle));
        List<JobGroup> groups = new ArrayList<>(transaction
                .query(statement(chosen.windows()))
                .map((row, _) -> JobGroup.readUnfinished(row, queue.jobs()))
                .list());
        if (groups.size() > MAX_GROUPS) {
            throw new JobCounter.Unsuited(
                    "unfinished jobs are spread over more than " + Format.count(MAX_GROUPS) + " different seconds");
        }
        queued.stream()
                .filter(group -> chosen.windows().stream().noneMatch(window -> window.holds(group.second())))
                .forEach(groups::add);
        NavigableMap<Long, List<JobGroup>> fresh = bySecond(groups);
        List<Change> changes = wasRead() ? changes(bySecond, fresh) : List.of();
        windows.sawLeave(changes.stream()
                .mapToLong(change -> change.before().minus(change.after()).gains(key -> key.state() == JobState.QUEUED))
                .sum());
        bySecond = fresh;
        lastRead = chosen;
        readAt = probe.now();
        seenAt = probe.seenAt();
        return changes;
    }

    /** Compares fingerprints, which costs a third of reading the same rows in groups. */
    private boolean isUnchanged(Transaction transaction, EnqueueSpan span) {
        MappedTable jobs = queue.jobs();
        String sql = CHECKSUM.with(Map.of(
                        "fingerprint",
                        fingerprint(jobs.sql(Field.READY_AT)),
                        "jobs",
                        jobs.from(),
                        "queued",
                        jobs.holds(queuedValues),
                        "window",
                        span.predicate(jobs)))
                .text();
        return transaction.query(sql).mapTo(Long.class).one()
                == within(span).stream()
                        .filter(this::isQueued)
                        .mapToLong(JobGroup::fingerprint)
                        .sum();
    }

    private String fingerprint(String due) {
        return FINGERPRINT.with(queue.fragments()).with("due", due).text();
    }

    public boolean wasRead() {
        return !Double.isNaN(readAt);
    }

    public boolean wasReadWhole() {
        return lastRead.whole();
    }

    /** Whether the last read saw all the queued jobs that are known in that span. */
    public boolean isFresh(EnqueueSpan span) {
        return lastRead.whole()
                || lastRead.windows().stream().anyMatch(window -> window.covers(span))
                || within(span).stream().noneMatch(this::isQueued);
    }

    public List<JobGroup> groups() {
        return bySecond.values().stream().flatMap(List::stream).toList();
    }

    public List<JobGroup> within(EnqueueSpan span) {
        return bySecond.subMap(span.from(), span.to()).values().stream()
                .flatMap(List::stream)
                .toList();
    }

    public void addBases(Map<JobState, CountedJobs.Basis> bases) {
        if (wasRead()) {
            indexedStates.forEach(state -> bases.put(
                    state,
                    new CountedJobs.Basis(
                            wasReadWhole() || state == JobState.RUNNING || state == JobState.PARTIAL, seenAt)));
        }
    }

    public List<String> notes() {
        return wasReadWhole()
                ? List.of()
                : List.of(
                        "Too many jobs are queued to read them all each second. The oldest and the newest are counted each second and the rest in turn, so the backlog and the rates are close, not exact.");
    }

    public static NavigableMap<Long, List<JobGroup>> bySecond(Collection<JobGroup> groups) {
        NavigableMap<Long, List<JobGroup>> bySecond = new TreeMap<>();
        groups.forEach(group -> bySecond.computeIfAbsent(group.second(), _ -> new ArrayList<>(2))
                .add(group));
        return bySecond;
    }

    public static List<Change> changes(Map<Long, List<JobGroup>> before, Map<Long, List<JobGroup>> after) {
        Set<Long> seconds = new TreeSet<>(before.keySet());
        seconds.addAll(after.keySet());
        List<Change> changes = new ArrayList<>();
        for (long second : seconds) {
            List<JobGroup> was = before.getOrDefault(second, List.of());
            List<JobGroup> is = after.getOrDefault(second, List.of());
            if (was.size() != is.size() || !was.containsAll(is)) {
                changes.add(new Change(second, Tally.of(was), Tally.of(is)));
            }
        }
        return changes;
    }

    private boolean isQueued(JobGroup group) {
        return queuedValues.contains(group.key().value());
    }

    /** A branch for each state value, which lets a partial index serve and spares hashing the value of each row. */
    private String statement(List<EnqueueSpan> queuedWindows) {
        MappedTable jobs = queue.jobs();
        Sql common = STATEMENT.with(queue.fragments()).with("bucket", JobBuckets.of(queue));
        List<String> branches = new ArrayList<>();
        for (JobState state : indexedStates) {
            String due = switch (state) {
                case RUNNING -> jobs.sql(Field.LEASE_EXPIRES);
                case QUEUED -> jobs.sql(Field.READY_AT);
                default -> "NULL::timestamptz";
            };
            for (String value : jobs.valuesOf(List.of(state))) {
                for (EnqueueSpan window : state == JobState.QUEUED ? queuedWindows : List.of(EnqueueSpan.ALL)) {
                    branches.add(common.with(Map.of(
                                    "value",
                                    Sql.literal(value),
                                    "holds",
                                    jobs.holds(List.of(value)),
                                    "due",
                                    due,
                                    "fingerprint",
                                    fingerprint(due),
                                    "window",
                                    window.predicate(jobs)))
                            .text());
                }
            }
        }
        return String.join(" UNION ALL ", branches) + " LIMIT " + (MAX_GROUPS + 1);
    }
}
