package weir.action.preview;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.action.journal.SkipReason;
import weir.action.rules.Move;
import weir.action.rules.PlannedChange;
import weir.model.DatabaseException;
import weir.scan.Condition;
import weir.scan.PacedReader;

/** Foresees which of a preview's jobs the table's unique indexes would refuse. Of two that clash, the first goes ahead. */
final class ConflictFinder {
    private static final int JOBS_IN_READ = 1000;

    private final PacedReader reads;
    private final ForecastQuery forecast;
    private final List<UniqueIndex> indexes;
    private final Map<String, List<UniqueIndex.Entrant>> entrants = new HashMap<>();
    private final Set<String> admitted = new HashSet<>();

    /** For each index, the job that has taken each digest. */
    private final Map<UniqueIndex, Map<Long, String>> taken = new HashMap<>();

    ConflictFinder(PacedReader reads, ForecastQuery forecast, List<UniqueIndex> indexes) {
        this.reads = reads;
        this.forecast = forecast;
        this.indexes = new ArrayList<>(indexes);
    }

    /** Reads what {@link #admit} needs for those changes, and forgets what it read for earlier ones. */
    void read(List<PlannedChange> changes) {
        entrants.clear();
        admitted.clear();
        changes.stream().collect(Collectors.groupingBy(PlannedChange::move)).forEach((move, alike) -> {
            // Rows that are put back have distinct keys, and the undo has seen that those are free.
            List<UniqueIndex> touched = indexes.stream()
                    .filter(index -> forecast.changes(move, index.sql()))
                    .filter(index -> move != Move.REINSERT || !index.primary())
                    .toList();
            (touched.size() > 1 ? covering(touched, alike) : touched).forEach(index -> read(index, alike));
        });
    }

    /** Whether no row and no job admitted earlier conflicts with this job. If one does, the plan skips it. */
    boolean admit(String job) {
        List<UniqueIndex.Entrant> entries = entrants.getOrDefault(job, List.of());
        for (UniqueIndex.Entrant entry : entries) {
            String other = entry.holder() != null ? entry.holder() : earlierRival(entry);
            if (other != null) {
                String detail = " with job " + other + (entry.holder() == null ? " of this action" : "");
                forecast.plan().skip(job, SkipReason.CONFLICT.word(), detail);
                forecast.plan().remark("The " + entry.index().describe() + " would refuse {jobs}.");
                return false;
            }
        }
        admitted.add(job);
        for (UniqueIndex.Entrant entry : entries) {
            if (entry.digest() != null) {
                taken.computeIfAbsent(entry.index(), _ -> new HashMap<>()).put(entry.digest(), job);
            }
        }
        return true;
    }

    private @Nullable String earlierRival(UniqueIndex.Entrant entry) {
        return entry.digest() == null
                ? entry.rivals().stream().filter(admitted::contains).findFirst().orElse(null)
                : taken.getOrDefault(entry.index(), Map.of()).get(entry.digest());
    }

    /** The indexes that would hold any of the jobs. With many partitions, this one read saves one for each other index. */
    private List<UniqueIndex> covering(List<UniqueIndex> touched, List<PlannedChange> changes) {
        String tests = touched.stream()
                .map(index -> "bool_or(" + index.covers() + ") IS TRUE")
                .collect(Collectors.joining(", "));
        Condition rows = forecast.rows(changes, tests);
        if (rows == null) {
            return touched;
        }
        try {
            Boolean[] covers = reads.read(transaction -> transaction
                    .query("SELECT ARRAY[" + tests + "] FROM (" + rows.sql() + ") forecast")
                    .bindMap(rows.values())
                    .map((row, _) -> (Boolean[]) row.getArray(1).getArray())
                    .one());
            return IntStream.range(0, covers.length)
                    .filter(i -> covers[i])
                    .mapToObj(touched::get)
                    .toList();
        } catch (DatabaseException checkEachInstead) {
            return touched;
        }
    }

    private void read(UniqueIndex index, List<PlannedChange> changes) {
        try {
            if (forecast.rows(changes.subList(0, 1), index.sql()) != null) {
                reads.readInParts(
                        changes,
                        JOBS_IN_READ,
                        (transaction, part) -> index.entrants(transaction, forecast, part),
                        (_, found) -> found.forEach(this::keep));
                return;
            }
        } catch (DatabaseException failure) {
            if (failure.kind() == DatabaseException.Kind.UNREACHABLE) {
                throw failure;
            }
            LoggerFactory.getLogger(ConflictFinder.class).warn("Cannot check the {}", index.describe(), failure);
        }
        indexes.remove(index);
        forecast.plan()
                .remark("Weir could not check the " + index.describe()
                        + " beforehand. Any job that it refuses will be skipped.");
    }

    private void keep(UniqueIndex.Entrant entry) {
        entrants.computeIfAbsent(entry.job(), _ -> new ArrayList<>()).add(entry);
    }
}
