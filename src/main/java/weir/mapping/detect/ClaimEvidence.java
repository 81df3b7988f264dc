package weir.mapping.detect;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.sample.TableDefinition.Index;
import weir.mapping.detect.sample.TableOutline.Column;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.model.JobState;

/** What shows that workers take jobs from the table itself: a lease, a lock, or an index built for their claim. */
record ClaimEvidence(TableEvidence jobs, ColumnRoles roles, StateGroups states) {
    /** The first piece of evidence, as a sentence. */
    Optional<String> find() {
        return lock().map(column -> "Workers mark the job that they take in " + column.name() + ".")
                .or(() -> claimIndexes()
                        .findFirst()
                        .map(index -> "The index on (" + String.join(", ", index.columns())
                                + ") keeps the waiting jobs in line for workers."));
    }

    /** A lease or lock that running jobs really have. A mere start time or worker's name is found in any log. */
    Optional<Column> lock() {
        List<Map<String, String>> running = states.rows(states.seen(JobState.RUNNING));
        return Stream.concat(roles.get(ColumnRole.LEASE_EXPIRES).stream(), roles.named(ColumnRole.CLAIM))
                .filter(column -> running.isEmpty() || running.stream().anyMatch(row -> RowSample.isSet(row, column)))
                .findFirst();
    }

    /** The state values that the partial claim indexes hold; none if there is no such index. */
    List<String> indexedValues() {
        return lineIndexes()
                .flatMap(index -> index.valuesOf(states.column().name()).stream())
                .filter(states::exists)
                .distinct()
                .toList();
    }

    private Stream<Index> claimIndexes() {
        Stream<Index> partial = lineIndexes()
                .filter(index -> index.valuesOf(states.column().name()).stream()
                        .anyMatch(states.seen(JobState.QUEUED)::contains));
        return Stream.concat(partial, jobs.definition().indexes().stream().filter(this::ordersByUrgency));
    }

    /** Partial indexes that pick out unfinished jobs by their state, in an order in which workers could take them. */
    private Stream<Index> lineIndexes() {
        List<String> order = names(
                ColumnRole.KEY,
                ColumnRole.STATE,
                ColumnRole.QUEUE,
                ColumnRole.KIND,
                ColumnRole.PRIORITY,
                ColumnRole.READY_AT,
                ColumnRole.ENQUEUED_AT,
                ColumnRole.ATTEMPT);
        return jobs.definition().indexes().stream()
                .filter(index -> !index.unique() && order.containsAll(index.columns()))
                .filter(index -> !index.condition().matches("(?s).*(<>|\\bNOT \\().*"))
                .filter(index -> {
                    List<String> values = index.valuesOf(states.column().name());
                    // An index of failures alone is for whoever looks into them.
                    return !states.seen(JobState.FAILED).containsAll(values)
                            && values.stream().noneMatch(states.seen(JobState.DONE)::contains);
                });
    }

    /**
     * An index on the state and the enqueue time is no evidence, since any list of jobs wants one. Nor is one on a
     * ready time that only some jobs have, which a scheduler reads to feed a broker.
     */
    private boolean ordersByUrgency(Index index) {
        int state = index.columns().indexOf(states.column().name());
        if (index.unique() || !index.condition().isEmpty() || state < 0) {
            return false;
        }
        List<String> after = index.columns().subList(state + 1, index.columns().size());
        List<Map<String, String>> rows = jobs.sample().rows();
        return states.seen(JobState.SCHEDULED).isEmpty()
                && names(ColumnRole.QUEUE, ColumnRole.KIND)
                        .containsAll(index.columns().subList(0, state))
                && roles.all(ColumnRole.PRIORITY, ColumnRole.READY_AT).stream()
                        .filter(column -> after.contains(column.name()))
                        .anyMatch(column -> column.required()
                                || (!rows.isEmpty() && rows.stream().allMatch(row -> row.containsKey(column.name()))));
    }

    private List<String> names(ColumnRole... wanted) {
        return roles.all(wanted).stream().map(Column::name).toList();
    }
}
