package weir.monitor.tracking;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.catalog.Relation;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;

/**
 * The ways into a table that its indexes offer. Weir uses those that there are, and needs none.
 *
 * @param byKey an index finds a job by its key
 * @param byRisingKey the key is a number that an index has in order
 * @param byEnqueueTime what comes before the enqueue time in an index that has it in order; null if none has
 * @param states the stored unfinished states whose rows an index finds
 */
public record AccessPaths(
        boolean byKey, boolean byRisingKey, @Nullable List<Field> byEnqueueTime, Set<JobState> states) {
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
            return new AccessPaths(true, false, null, Set.of());
        }
        Indexes indexes = database.poll(transaction -> Indexes.of(transaction, jobs));
        Set<JobState> states = EnumSet.noneOf(JobState.class);
        for (JobState state : JobState.UNFINISHED) {
            if (jobs.valuesOf(List.of(state)).isEmpty()
                    || database.poll(transaction -> indexes.reach(transaction, jobs.inStates(List.of(state))))) {
                states.add(state);
            }
        }
        List<String> key =
                jobs.storedKeyParts().stream().map(Relation.Column::name).toList();
        return new AccessPaths(
                key.isEmpty()
                        || indexes.everyPartitionHas(index -> !index.isPartial()
                                && key.contains(index.columns().getFirst())),
                jobs.definition(Field.KEY).type().matches("integer|bigint") && indexes.leadWith(Field.KEY),
                BEFORE_ENQUEUE_TIME.stream()
                        .filter(before -> indexes.leadWith(endingInEnqueueTime(before)))
                        .findFirst()
                        .orElse(null),
                states);
    }

    private static Field[] endingInEnqueueTime(List<Field> before) {
        Field[] fields = before.toArray(new Field[before.size() + 1]);
        fields[before.size()] = Field.ENQUEUED_AT;
        return fields;
    }
}
