package weir.monitor.tracking;

import java.sql.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.model.JobState;
import weir.sql.Sql;

/**
 * Finds which of some jobs have changed, by looking whether their rows are still where they were. PostgreSQL writes
 * each change to a new address, so this is proof, in whatever order workers claim and whichever indexes there are.
 */
public final class ChangeCheck {
    /** A list that has changed comes back whole, so lists are short. */
    private static final int LIST_SIZE = 120;

    static final int STRETCH_BLOCKS = 8;

    /** With this many jobs in a stretch, reading its blocks costs less than looking up each job. */
    private static final int DENSE_STRETCH_JOBS = 140;

    /** For fewer in a partition, planning a second statement costs more than it saves. */
    private static final int MIN_DENSE_JOBS = 2_000;

    private record Stretch(long relation, long number) {}

    private record Mismatch(int list, Set<Long> stamps) {}

    private final List<List<TrackedJob>> lists = new ArrayList<>();
    private final Batch.Result<Mismatch> result;

    /** Adds its statement to the batch. With {@code last}, the poll before, the jobs are all that were active then. */
    public ChangeCheck(
            Batch batch,
            JobQueries queries,
            ServerProbe probe,
            @Nullable ServerProbe last,
            Collection<TrackedJob> jobs) {
        Map<Stretch, List<TrackedJob>> stretches = new HashMap<>();
        Map<Long, List<TrackedJob>> scattered = new HashMap<>();
        for (TrackedJob job : jobs) {
            JobVersion row = job.row();
            if (last != null
                    && probe.scansBlocksOf(row.relation())
                    && job.state() == JobState.QUEUED
                    && row.locker() == 0) {
                stretches
                        .computeIfAbsent(
                                new Stretch(row.relation(), row.block() / STRETCH_BLOCKS), _ -> new ArrayList<>())
                        .add(job);
            } else {
                scattered
                        .computeIfAbsent(row.relation(), _ -> new ArrayList<>())
                        .add(job);
            }
        }
        Map<Partition, List<Integer>> byBlock = new HashMap<>();
        Map<Partition, List<Integer>> byAddress = new HashMap<>();
        boolean worthPlanning = stretches.values().stream()
                        .mapToInt(List::size)
                        .filter(size -> size >= DENSE_STRETCH_JOBS)
                        .sum()
                >= MIN_DENSE_JOBS
                        * stretches.keySet().stream()
                                .map(Stretch::relation)
                                .distinct()
                                .count();
        stretches.forEach((stretch, its) -> {
            if (worthPlanning && its.size() >= DENSE_STRETCH_JOBS) {
                addList(byBlock, probe.partitionOf(stretch.relation()), its);
            } else {
                scattered
                        .computeIfAbsent(stretch.relation(), _ -> new ArrayList<>())
                        .addAll(its);
            }
        });
        scattered.forEach((relation, all) -> {
            for (int from = 0; from < all.size(); from += LIST_SIZE) {
                addList(
                        byAddress,
                        probe.partitionOf(relation),
                        all.subList(from, Math.min(all.size(), from + LIST_SIZE)));
            }
        });
        List<Sql> parts = new ArrayList<>();
        byAddress.forEach(
                (partition, numbers) -> parts.add(withAddresses(queries.changedByAddress(partition), numbers)));
        if (last != null) {
            byBlock.forEach((partition, numbers) ->
                    parts.add(withBlocks(queries.changedByBlock(partition, probe, last), numbers)));
        }
        result = batch.union(parts, row -> {
            Array stamps = row.getArray("stamps");
            return new Mismatch(
                    row.getInt("number"),
                    stamps == null
                            ? Set.of()
                            : Arrays.stream((Long[]) stamps.getArray()).collect(Collectors.toSet()));
        });
    }

    private void addList(Map<Partition, List<Integer>> numbers, Partition partition, List<TrackedJob> list) {
        numbers.computeIfAbsent(partition, _ -> new ArrayList<>()).add(lists.size());
        lists.add(list);
    }

    private Sql withAddresses(Sql statement, List<Integer> numbers) {
        String[] addresses = numbers.stream()
                .map(number -> lists.get(number).stream()
                        .map(job -> job.row().address())
                        .collect(Collectors.joining("\",\"", "{\"", "\"}")))
                .toArray(String[]::new);
        return withSums(statement, numbers, JobVersion::stamp)
                .bind("relations", ofFirst(numbers, JobVersion::relation))
                .bind("addresses", addresses);
    }

    private Sql withBlocks(Sql statement, List<Integer> numbers) {
        return withSums(statement, numbers, JobVersion::addressHash)
                .bind("firsts", ofFirst(numbers, row -> row.block() / STRETCH_BLOCKS * STRETCH_BLOCKS))
                .bind("pasts", ofFirst(numbers, row -> (row.block() / STRETCH_BLOCKS + 1) * STRETCH_BLOCKS));
    }

    private Sql withSums(Sql statement, List<Integer> numbers, ToLongFunction<JobVersion> part) {
        return statement
                .bind("numbers", numbers.stream().mapToInt(number -> number).toArray())
                .bind(
                        "sums",
                        numbers.stream()
                                .mapToLong(number -> lists.get(number).stream()
                                        .map(TrackedJob::row)
                                        .mapToLong(part)
                                        .sum())
                                .toArray());
    }

    private long[] ofFirst(List<Integer> numbers, ToLongFunction<JobVersion> part) {
        return numbers.stream()
                .map(number -> lists.get(number).getFirst().row())
                .mapToLong(part)
                .toArray();
    }

    /** Once the batch has run. */
    public List<TrackedJob> changed() {
        return result.rows().stream()
                .flatMap(mismatch -> lists.get(mismatch.list()).stream()
                        .filter(job -> !mismatch.stamps().contains(job.row().stamp())))
                .toList();
    }

    public double millis() {
        return result.millis();
    }
}
