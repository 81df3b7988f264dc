package weir.monitor.tracking;

import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.catalog.Index;
import weir.db.catalog.Relation;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedTable;
import weir.mapping.resolve.SideTable;
import weir.model.Field;
import weir.model.JobState;

/**
 * The ways into a table that its indexes offer. Weir uses those that there are, and needs none.
 *
 * @param byKey an index finds a job by its key
 * @param byRisingKey the key is a number that an index has in order
 * @param byEnqueueTime what comes before the enqueue time in an index that has it in order; null if none has
 * @param byClaimIndex one that has the waiting jobs by a time; null if none has
 * @param states the stored unfinished states whose rows an index finds
 */
public record AccessPaths(
        boolean byKey,
        boolean byRisingKey,
        @Nullable List<Field> byEnqueueTime,
        @Nullable ClaimIndex byClaimIndex,
        Set<JobState> states) {
    /** An index of the rows that meet a condition, in which the newest can be picked by a time without reading the others' rows. */
    public record ClaimIndex(String condition, Field time) {}

    /** Weir knows all the values of these columns, so it can seek past them. */
    private static final List<List<Field>> BEFORE_ENQUEUE_TIME = List.of(
            List.of(),
            List.of(Field.STATE),
            List.of(Field.QUEUE),
            List.of(Field.STATE, Field.QUEUE),
            List.of(Field.QUEUE, Field.STATE));

    /** Asks each question in a transaction of its own, so that a slow link has time for it. */
    public static AccessPaths of(Database database, MappedTable jobs) {
        if (jobs.isView()) {
            return new AccessPaths(true, false, null, null, Set.of());
        }
        Indexes indexes = database.poll(transaction -> Indexes.of(transaction, jobs));
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        for (JobState state : JobState.UNFINISHED) {
            if (jobs.valuesOf(List.of(state)).isEmpty()
                    || database.poll(transaction -> indexes.reach(transaction, jobs.inStates(List.of(state))))) {
                states.add(state);
            }
        }
        List<Indexes> each = jobs.sides().isEmpty()
                ? List.of(indexes)
                : jobs.tables().stream()
                        .map(table -> database.poll(transaction -> Indexes.of(transaction, table)))
                        .toList();
        return new AccessPaths(
                each.stream().allMatch(AccessPaths::findsByKey),
                each.stream()
                        .allMatch(
                                its -> its.table().definition(Field.KEY).type().matches("integer|bigint")
                                        && its.leadWith(Field.KEY)),
                BEFORE_ENQUEUE_TIME.stream()
                        .filter(before -> indexes.leadWith(endingInEnqueueTime(before)))
                        .findFirst()
                        .orElse(null),
                jobs.sides().stream().anyMatch(SideTable::holdsUnfinishedJobs)
                        ? null
                        : claimIndex(jobs, each.getFirst(), states.contains(JobState.QUEUED)),
                states);
    }

    private static boolean findsByKey(Indexes indexes) {
        List<String> key = indexes.table().storedKeyParts().stream()
                .map(Relation.Column::name)
                .toList();
        return key.isEmpty()
                || indexes.everyPartitionHas(index ->
                        !index.isPartial() && key.contains(index.columns().getFirst()));
    }

    /** Where workers claim only some waiting rows, as those that are not blocked, their index serves by its own condition. */
    private static @Nullable ClaimIndex claimIndex(MappedTable all, Indexes indexes, boolean findsQueued) {
        MappedTable jobs = indexes.table();
        for (Field time : List.of(Field.ENQUEUED_AT, Field.READY_AT)) {
            Optional<Index> index = indexes.byPartition().values().stream()
                    .flatMap(List::stream)
                    .filter(each -> each.isUsableBtree()
                            && jobs.bareColumn(time)
                                    .filter(column -> each.plainColumns().contains(column.name()))
                                    .isPresent())
                    .filter(each -> jobs.columnsIn(jobs.sql(Field.STATE)).stream()
                            .anyMatch(column ->
                                    each.tests(column) || each.columns().contains(column)))
                    .min(Comparator.comparingInt(each -> each.condition().length()));
            if (index.isPresent() && findsQueued) {
                return new ClaimIndex(all.inStates(List.of(JobState.QUEUED)), time);
            }
            String condition = index.map(Index::condition).orElse("");
            // The driver would take a question mark for a parameter.
            if (!condition.isEmpty()
                    && !condition.contains("?")
                    && indexes.everyPartitionHas(each -> each.condition().equals(condition))) {
                return new ClaimIndex(condition + " AND " + all.isIn(jobs), time);
            }
        }
        // Tables that delete their finished jobs need no state in it.
        return indexes.leadWith(Field.READY_AT)
                ? new ClaimIndex(all.inStates(List.of(JobState.QUEUED)), Field.READY_AT)
                : null;
    }

    private static Field[] endingInEnqueueTime(List<Field> before) {
        Field[] fields = before.toArray(new Field[before.size() + 1]);
        fields[before.size()] = Field.ENQUEUED_AT;
        return fields;
    }
}
