package weir.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Transaction;
import weir.model.JobState;
import weir.monitor.JobLedger.Via;
import weir.monitor.backfill.RecentPast;
import weir.monitor.totals.Segment;
import weir.monitor.tracking.ChangeCheck;
import weir.monitor.tracking.JobQueries;
import weir.monitor.tracking.JobQueries.Group;
import weir.monitor.tracking.JobQueries.Listed;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.NewRowSearch;
import weir.monitor.tracking.Partition;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.TrackedJob;
import weir.monitor.tracking.TrackedJobs;
import weir.sql.Sql;

/**
 * The reads of one step of a poll, in two round trips: the first finds which rows changed, and the second fetches
 * them. Nothing is entered until both have succeeded, so a poll may fail at any point.
 */
final class PollReads {
    /** A step takes no more segments once it has this many of their rows to fetch. */
    private static final int MAX_FETCHED = 40_000;

    private final JobQueries queries;
    private final TrackedJobs jobs;
    private final ServerProbe probe;
    private final Batch finding;
    private final Batch fetching;
    private final List<ChangeCheck> checks = new ArrayList<>();
    private final List<Batch.Result<JobVersion>> searches = new ArrayList<>();
    private final List<Batch.Result<JobVersion>> lookups = new ArrayList<>();
    private final Map<Segment, Batch.Result<Group>> counts = new LinkedHashMap<>();
    private final Map<String, JobVersion> found = new HashMap<>();
    private final Map<Via, List<JobVersion>> rows = new HashMap<>();
    private final Map<String, TrackedJob> changed = new HashMap<>();
    private final Map<Partition, List<Listed>> unknown = new LinkedHashMap<>();
    private final Set<String> alsoFetched = new HashSet<>();
    private boolean keysRepeat;

    PollReads(JobQueries queries, TrackedJobs jobs, ServerProbe probe) {
        this.queries = queries;
        this.jobs = jobs;
        this.probe = probe;
        finding = new Batch(probe.withLookups()).command(queries.useIndexes());
        fetching = new Batch(probe.withLookups()).command(queries.useIndexes());
    }

    /** Before the other reads, since it has much to send. */
    ChangeCheck check(Collection<TrackedJob> wanted, @Nullable ServerProbe last) {
        checks.add(new ChangeCheck(finding, queries, probe, last, wanted));
        return checks.getLast();
    }

    void search(List<Sql> statements) {
        searches.add(finding.union(statements, row -> queries.readJob(row, probe.visibility())));
    }

    Batch.Result<JobVersion> lookUp(List<Sql> statements) {
        lookups.add(finding.union(statements, row -> queries.readJob(row, probe.visibility())));
        return lookups.getLast();
    }

    /** Has the second round trip read those jobs, whether they are followed or not. */
    void alsoFetch(Collection<String> keys) {
        alsoFetched.addAll(keys);
        keys.stream().map(jobs::get).filter(Objects::nonNull).forEach(job -> changed.put(job.key(), job));
    }

    Set<String> alsoFetched() {
        return alsoFetched;
    }

    /** Counts the rows that meet a condition, and lists none. */
    Batch.Result<Group> countWhere(String condition) {
        Partition table = new Partition(0, queries.queue().jobs().from(), 0, 1);
        return finding.query(queries.count(table, condition, "false", true), queries::readGroup);
    }

    /** After the other reads. */
    void count(List<Segment> segments) {
        finding.command(queries.scanBlocks());
        for (Segment segment : segments) {
            Sql count = queries.count(
                    partitionOf(segment),
                    blocksOf(segment),
                    jobs.followed(),
                    jobs.horizon() != Double.POSITIVE_INFINITY);
            counts.put(segment, finding.query(count, queries::readGroup));
        }
    }

    private Partition partitionOf(Segment segment) {
        return probe.partitionOf(segment.partition());
    }

    /** True of a segment's rows. */
    private String blocksOf(Segment segment) {
        Partition.Blocks blocks = segment.blocks();
        boolean all = blocks.from() == 0 && partitionOf(segment).blocks() <= blocks.to();
        return all ? "true" : probe.inBlocks(blocks.from(), blocks.to());
    }

    /** The first round trip. */
    void find(Transaction transaction) {
        transaction.run(finding);
        searches.forEach(result -> take(result.rows(), Via.SEARCH));
        lookups.forEach(result -> take(result.rows(), Via.LOOKUP));
        checks.forEach(check -> check.changed().forEach(job -> changed.put(job.key(), job)));
        int fetched = 0;
        for (Segment segment : List.copyOf(counts.keySet())) {
            if (fetched > MAX_FETCHED) {
                counts.remove(segment);
                continue;
            }
            List<Listed> wanted =
                    listed(segment).stream().filter(job -> !isKnown(job)).toList();
            unknown.computeIfAbsent(partitionOf(segment), _ -> new ArrayList<>())
                    .addAll(wanted);
            fetched += wanted.size();
        }
        if (queries.queue().jobs().isView()) {
            // Its rows have no addresses to check, and its one segment lists them all.
            jobs.active().forEach(job -> changed.put(job.key(), job));
            jobs.resting().forEach(job -> changed.put(job.key(), job));
            counts.keySet()
                    .forEach(segment ->
                            listed(segment).stream().filter(this::isKnown).forEach(job -> changed.remove(job.key())));
        }
        changed.keySet().removeIf(found::containsKey);
    }

    private List<Listed> listed(Segment segment) {
        return Objects.requireNonNull(counts.get(segment)).rows().stream()
                .flatMap(group -> group.followed().stream())
                .toList();
    }

    private boolean isKnown(Listed job) {
        TrackedJob known = jobs.get(job.key());
        JobVersion row = found.getOrDefault(job.key(), known == null ? null : known.row());
        return row != null && row.stamp() == job.stamp() && (known != null || jobs.remembered(job.key()) == null);
    }

    /** The segments that are counted for the first time, and have jobs that are wanted for their state and latest time. */
    List<RecentPast.Rows> firstCounted(BiPredicate<JobState, Double> wanted) {
        return counts.entrySet().stream()
                .filter(count -> !count.getKey().isCounted()
                        && count.getValue().rows().stream()
                                .anyMatch(group -> wanted.test(group.key().state(), group.newest())))
                .map(count -> new RecentPast.Rows(partitionOf(count.getKey()).from(), blocksOf(count.getKey())))
                .toList();
    }

    /** For more reads to go with the second round trip. */
    Batch fetching() {
        return fetching;
    }

    /**
     * The second round trip.
     *
     * @param near with no index on the key, a changed job is looked for only beside its old row, among the rows of which
     *     this is true; null to look it up
     * @param last nothing follows in this transaction, so that ending it here saves a round trip
     */
    void fetch(Transaction transaction, boolean keyIndexed, @Nullable String near, boolean last) {
        Set<String> listed = new HashSet<>();
        List<Sql> statements = new ArrayList<>();
        Set<String> keys = new HashSet<>(changed.keySet());
        keys.addAll(alsoFetched);
        unknown.forEach((partition, wanted) -> {
            wanted.forEach(job -> listed.add(job.key()));
            if (queries.queue().jobs().isView()) {
                keys.addAll(listed);
            } else if (!wanted.isEmpty()) {
                statements.add(queries.byAddress(
                        partition, wanted.stream().map(Listed::address).toList()));
                keys.removeAll(listed);
            }
        });
        if (near != null) {
            Map<Partition, TreeSet<Long>> blocks = new HashMap<>();
            changed.values()
                    .forEach(job -> blocks.computeIfAbsent(
                                    probe.partitionOf(job.row().relation()), _ -> new TreeSet<>())
                            .add(job.row().block()));
            blocks.forEach((partition, its) -> statements.add(
                    queries.inBlocks(probe, partition, NewRowSearch.ranges(its, partition.blocks()), near)));
        } else if (!keys.isEmpty()) {
            statements.add(queries.byKey(keys, keyIndexed));
        }
        Batch.Result<JobVersion> result = fetching.union(statements, row -> queries.readJob(row, probe.visibility()));
        if (!fetching.isEmpty()) {
            transaction.run(last ? fetching.command("ROLLBACK") : fetching);
        }
        take(result.rows().stream().filter(row -> listed.contains(row.key())).toList(), Via.COUNT);
        take(
                result.rows().stream()
                        .filter(row -> changed.containsKey(row.key()) || alsoFetched.contains(row.key()))
                        .toList(),
                Via.LOOKUP);
    }

    private void take(List<JobVersion> read, Via via) {
        for (JobVersion row : read) {
            JobVersion twin = found.putIfAbsent(row.key(), row);
            keysRepeat |= twin != null
                    && !twin.address().equals(row.address())
                    && !row.key().isEmpty();
            if (twin == null || via == Via.COUNT) {
                rows.computeIfAbsent(via, _ -> new ArrayList<>()).add(row);
            }
        }
    }

    List<JobVersion> rows(Via via) {
        return rows.getOrDefault(via, List.of());
    }

    /** Every row that was read, by its key. */
    Map<String, JobVersion> found() {
        return found;
    }

    /** The followed jobs whose rows changed and were not found again. One that was replaced meanwhile is not among them. */
    List<TrackedJob> gone() {
        return changed.values().stream()
                .filter(job -> !found.containsKey(job.key()))
                .map(job -> jobs.get(job.key()))
                .filter(Objects::nonNull)
                .toList();
    }

    Map<Segment, Batch.Result<Group>> counts() {
        return counts;
    }

    double countingMillis() {
        return counts.values().stream().mapToDouble(Batch.Result::millis).sum();
    }

    /** Whether a search found more rows than it may return. */
    boolean wasCutShort() {
        return Stream.concat(searches.stream(), lookups.stream())
                .anyMatch(result -> result.rows().size() >= JobQueries.MAX_ROWS);
    }

    boolean lostAny() {
        return !found.keySet().containsAll(changed.keySet());
    }

    /** Two rows had one key, so that following by key loses one. */
    boolean keysRepeat() {
        return keysRepeat;
    }
}
