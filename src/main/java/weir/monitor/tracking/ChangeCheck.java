package weir.monitor.tracking;

import java.sql.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import weir.db.Batch;
import weir.sql.Sql;

/**
 * Finds which of some jobs have changed, by looking whether their rows are still where they were. PostgreSQL writes
 * each change to a new address, so this is proof, in whatever order workers claim and whichever indexes there are.
 */
public final class ChangeCheck {
    /** A list that has changed comes back whole, so lists are short. */
    private static final int LIST_SIZE = 120;

    private record Mismatch(int list, Set<Long> stamps) {}

    private final List<List<TrackedJob>> lists = new ArrayList<>();
    private final Batch.Result<Mismatch> result;

    /** Adds its statement to the batch. */
    public ChangeCheck(Batch batch, JobQueries queries, ServerProbe probe, Collection<TrackedJob> jobs) {
        Map<Long, List<TrackedJob>> byRelation = new LinkedHashMap<>();
        for (TrackedJob job : jobs) {
            byRelation
                    .computeIfAbsent(job.row().relation(), _ -> new ArrayList<>())
                    .add(job);
        }
        Map<Partition, List<Integer>> byPartition = new LinkedHashMap<>();
        byRelation.forEach((relation, all) -> {
            for (int from = 0; from < all.size(); from += LIST_SIZE) {
                byPartition
                        .computeIfAbsent(probe.partitionOf(relation), _ -> new ArrayList<>())
                        .add(lists.size());
                lists.add(all.subList(from, Math.min(all.size(), from + LIST_SIZE)));
            }
        });
        List<Sql> parts = new ArrayList<>();
        byPartition.forEach((partition, numbers) -> parts.add(bind(queries.unchanged(partition), numbers)));
        result = batch.union(parts, row -> {
            Array stamps = row.getArray("stamps");
            return new Mismatch(
                    row.getInt("number"),
                    stamps == null
                            ? Set.of()
                            : Arrays.stream((Long[]) stamps.getArray()).collect(Collectors.toSet()));
        });
    }

    private Sql bind(Sql statement, List<Integer> numbers) {
        long[] relations = new long[numbers.size()];
        long[] sums = new long[numbers.size()];
        String[] addresses = new String[numbers.size()];
        for (int i = 0; i < numbers.size(); i++) {
            StringBuilder list = new StringBuilder();
            for (TrackedJob job : lists.get(numbers.get(i))) {
                list.append(list.isEmpty() ? "{\"" : ",\"")
                        .append(job.row().address())
                        .append('"');
                relations[i] = job.row().relation();
                sums[i] += job.row().stamp();
            }
            addresses[i] = list.append('}').toString();
        }
        return statement.bind(Map.of(
                "numbers", numbers.stream().mapToInt(number -> number).toArray(),
                "relations", relations,
                "addresses", addresses,
                "sums", sums));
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
