package weir.mapping.detect;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.db.catalog.Index;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.sample.RowSample;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.model.Doubt;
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
        return partialClaimIndexes()
                .flatMap(index -> index.valuesOf(states.column().name()).stream())
                .filter(states::exists)
                .distinct()
                .toList();
    }

    /**
     * A doubt if the workers' index tests a column that a retry does not reset, so that they might never claim the job.
     *
     * @param reset the columns that a retry writes
     * @param raisesLimit a retry raises the job's own attempt limit
     */
    List<Doubt> unmetByRetry(Set<String> reset, boolean raisesLimit) {
        List<ColumnRole> marks = new ArrayList<>(List.of(
                ColumnRole.LOCKED,
                ColumnRole.CLAIM,
                ColumnRole.LEASE_EXPIRES,
                ColumnRole.WORKER,
                ColumnRole.STARTED_AT,
                ColumnRole.FINISHED_AT,
                ColumnRole.FAILED,
                ColumnRole.CANCELLED,
                ColumnRole.ERROR));
        if (!raisesLimit) {
            marks.add(ColumnRole.ATTEMPT);
        }
        List<Index> ofWaiting =
                jobs.definition().indexes().stream().filter(this::holdsWaiting).toList();
        String tested = marks.stream()
                .flatMap(role -> Stream.concat(roles.get(role).stream(), roles.named(role)))
                .map(Column::name)
                .filter(name -> !reset.contains(name) && ofWaiting.stream().anyMatch(index -> index.tests(name)))
                .distinct()
                .collect(Collectors.joining(" and "));
        return tested.isEmpty()
                ? List.of()
                : List.of(Doubt.ofWriting(
                        "The workers' index tests " + tested
                                + ", which a retry leaves as it is, so they might never take"
                                + " the job. A developer can reset it in a mapping file's actions.",
                        ""));
    }

    private boolean holdsWaiting(Index index) {
        return index.valuesOf(states.column().name()).stream().anyMatch(states.seen(JobState.QUEUED)::contains);
    }

    private Stream<Index> claimIndexes() {
        // Dashboards and reapers also index the waiting and running jobs together, but not by urgency.
        Stream<Index> partial = partialClaimIndexes()
                .filter(this::holdsWaiting)
                .filter(index -> hasUrgency(index)
                        || index.valuesOf(states.column().name()).stream()
                                .noneMatch(states.seen(JobState.RUNNING)::contains));
        return Stream.concat(partial, jobs.definition().indexes().stream().filter(this::ordersByUrgency));
    }

    /** Partial indexes that pick out unfinished jobs by their state, in an order in which workers could take them. */
    private Stream<Index> partialClaimIndexes() {
        return jobs.definition().indexes().stream()
                .filter(this::isClaimOrder)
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
        return !index.isPartial()
                && index.columns().contains(states.column().name())
                && states.seen(JobState.SCHEDULED).isEmpty()
                && isClaimOrder(index)
                && hasUrgency(index);
    }

    private boolean hasUrgency(Index index) {
        List<Map<String, String>> rows = jobs.sample().rows();
        return roles.all(ColumnRole.PRIORITY, ColumnRole.READY_AT).stream()
                .filter(column -> index.columns().contains(column.name()))
                .anyMatch(column -> column.required()
                        || (!rows.isEmpty() && rows.stream().allMatch(row -> row.containsKey(column.name()))));
    }

    private boolean isClaimOrder(Index index) {
        List<Column> order = roles.all(
                ColumnRole.KEY,
                ColumnRole.STATE,
                ColumnRole.QUEUE,
                ColumnRole.KIND,
                ColumnRole.PRIORITY,
                ColumnRole.READY_AT,
                ColumnRole.ENQUEUED_AT,
                ColumnRole.ATTEMPT);
        return !index.unique() && order.stream().map(Column::name).toList().containsAll(index.columns());
    }
}
