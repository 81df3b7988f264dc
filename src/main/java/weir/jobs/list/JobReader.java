package weir.jobs.list;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.mapping.NamedQueues;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.model.Count;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.scan.PlannerEstimate;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.scan.TableSearch;
import weir.sql.Sql;

/** Lists a queue's jobs. Every method reads the database and may take many short steps. */
public record JobReader(QueueConnection connection, StepSize stepSize) {
    /**
     * Jobs as they are now. One that was deleted is absent.
     *
     * @param matching the keys of those that still meet the filter
     */
    public record Current(List<JobRow> jobs, Set<String> matching) {}

    public JobReader(QueueConnection connection) {
        this(connection, StepSize.USUAL);
    }

    /** The database's clock. */
    public Instant now() {
        return connection
                .database()
                .readPiecemeal(transaction -> transaction
                        .query("SELECT now()")
                        .mapTo(OffsetDateTime.class)
                        .one()
                        .toInstant());
    }

    /** A warning if the chosen named queue has no job that Weir can find, as when its name is mistyped. */
    public Optional<String> unseenQueue() {
        MappedQueue queue = connection.queue();
        String name = queue.jobs().scope();
        NamedQueues known = connection.namedQueuesAtOpening();
        if (name == null || known.names().contains(name)) {
            return Optional.empty();
        }
        if (known.complete()) {
            return Optional.of(known.unseen(queue, name));
        }
        Boolean hasJob = new PacedReader(connection.database(), Progress.NONE)
                .readIfQuick(transaction -> transaction
                        .query("SELECT EXISTS (SELECT FROM " + queue.jobs().from() + ")")
                        .mapTo(Boolean.class)
                        .one());
        if (hasJob == null) {
            return Optional.of(known.unseen(queue, name) + " " + NamedQueues.INCOMPLETE);
        }
        return hasJob ? Optional.empty() : Optional.of(known.unseen(queue, name));
    }

    /** Jobs that lack the sorted value come last in either direction. */
    public JobList list(JobFilter filter, JobSort sort, boolean descending) {
        return new JobList(
                connection.database(), filter, new JobOrder(connection.queue(), sort, descending, false), stepSize);
    }

    /** Hands over each job that meets the filter once, in batches, oldest first where an index allows. */
    public void walk(JobFilter filter, Progress progress, Consumer<List<JobRow>> batch) {
        walk(filter, PacedReader.piecemeal(connection.database(), progress), batch);
    }

    public void walk(JobFilter filter, PacedReader reader, Consumer<List<JobRow>> batch) {
        list(filter, JobSort.ENQUEUED, false).walk(reader, batch);
    }

    /** The keys of the jobs that meet the filter, in the order of a {@link #walk}.
     *
     * @param check is told how many have been found so far, and must throw by the limit
     */
    public List<String> keys(JobFilter filter, int limit, IntConsumer check, Progress progress) {
        MappedQueue queue = connection.queue();
        Condition matches = filter.on(queue);
        PacedReader reader = PacedReader.piecemeal(connection.database(), progress);
        List<String> direct = reader.readIfQuick(transaction ->
                PlannerEstimate.of(transaction, queue, matches).isWorthTrying(stepSize)
                        ? transaction
                                .query(Sql.load(JobReader.class, "keys")
                                        .with(queue.fragments())
                                        .with("listed_by", queue.jobs().sql(queue.listedBy()))
                                        .with("where", matches))
                                .bind("limit", limit)
                                .mapTo(String.class)
                                .list()
                        : null);
        if (direct != null) {
            check.accept(direct.size());
            return direct;
        }
        List<String> keys = new ArrayList<>();
        walk(filter, reader, batch -> {
            batch.forEach(job -> keys.add(job.key()));
            check.accept(keys.size());
        });
        return keys;
    }

    /**
     * How many jobs meet the filter. It is exact if one query can tell. A scan's steps can miss a job that is updated
     * between them, or count it twice.
     *
     * @return null if it takes a scan, and that is not allowed
     */
    public @Nullable Count count(JobFilter filter, boolean mayScan, Progress progress) {
        MappedQueue queue = connection.queue();
        Condition matches = filter.on(queue);

        PacedReader reader = PacedReader.piecemeal(connection.database(), progress);
        Long direct = reader.readIfQuick(
                transaction -> PlannerEstimate.of(transaction, queue, matches).isWorthTrying(stepSize)
                        ? Long.valueOf(count(transaction, queue, matches))
                        : null);
        if (direct != null || !mayScan) {
            return direct == null ? null : new Count(direct, true, now());
        }
        List<Long> steps = new ArrayList<>();
        new TableSearch(reader, queue, queue.jobs(), stepSize)
                .run(false, (transaction, blocks) -> count(transaction, queue, blocks.and(matches)), steps::add);
        return new Count(steps.stream().mapToLong(Long::longValue).sum(), steps.size() == 1, now());
    }

    /** False if one of those jobs is in the chosen named queue, or is gone and may have been. */
    public boolean areAllInOtherQueues(List<String> keys) {
        return !keys.isEmpty()
                && connection
                        .database()
                        .read(transaction ->
                                count(transaction, connection.queue(), Condition.keys(connection.queue(), keys)) == 0
                                        && count(
                                                        transaction,
                                                        connection.whole(),
                                                        Condition.keys(connection.whole(), keys))
                                                >= Set.copyOf(keys).size());
    }

    private static long count(Transaction transaction, MappedQueue queue, Condition where) {
        return transaction
                .query(Sql.load(JobReader.class, "count")
                        .with(queue.fragments())
                        .with("where", where))
                .mapTo(Long.class)
                .one();
    }

    /** Reads again the few jobs that are in view. */
    public Current current(Collection<String> keys, JobFilter filter, Progress progress) {
        MappedQueue queue = connection.queue();
        Condition chosen = Condition.keys(queue, keys);
        return new PacedReader(connection.database(), progress).read(transaction -> {
            List<JobRow> jobs = JobQuery.any(transaction, queue, chosen, keys.size());
            List<JobRow> matching = filter.equals(JobFilter.ALL)
                    ? jobs
                    : JobQuery.any(transaction, queue, chosen.and(filter.on(queue)), keys.size());
            return new Current(jobs, matching.stream().map(JobRow::key).collect(Collectors.toSet()));
        });
    }
}
