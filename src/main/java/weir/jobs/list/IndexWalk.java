package weir.jobs.list;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.jobs.JobFilter;
import weir.jobs.list.JobOrder.Place;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Condition;
import weir.scan.DistinctValues;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.sql.Sql;

/**
 * Reads jobs in the order of an index. A step first finds how far a bounded number of entries reach, and then applies
 * the filter to that stretch alone, so a filter that few jobs meet makes more steps and never a longer one.
 */
final class IndexWalk {
    /** With more state values than this, merging a lane for each is no longer cheap. */
    static final int MAX_LANES = 100;

    private static final int MIN_ENTRIES = 500;

    private record Stretch(
            int entries, @Nullable String least, @Nullable String greatest) {}

    /** @param reached null at the end of the list */
    private record Step(List<ListedJob> jobs, @Nullable Place reached) {}

    private final JobOrder order;
    private final JobFilter filter;
    private final Condition matches;
    private final MappedTable jobs;
    private final boolean byState;
    private final StepSize effort;

    /** @param byState the index starts with the state, so each state value is a lane of its own */
    IndexWalk(JobOrder order, JobFilter filter, boolean byState, StepSize effort) {
        this.order = order;
        this.filter = filter;
        this.matches = filter.on(order.queue());
        this.jobs = order.queue().jobs();
        this.byState = byState;
        this.effort = effort;
    }

    List<ListedJob> read(PacedReader steps, @Nullable Place after, int limit, Consumer<List<ListedJob>> soFar) {
        PacedReader.Stride stride = new PacedReader.Stride(Math.max(limit, MIN_ENTRIES), effort.stepEntries());
        List<ListedJob> found = new ArrayList<>();
        Place place = after;
        while (true) {
            Place from = place;
            Step step = steps.read(
                    stride, (transaction, entries) -> step(transaction, from, entries, limit - found.size()));
            found.addAll(step.jobs());
            place = step.reached();
            if (place == null || found.size() == limit) {
                return found;
            }
            steps.progress().at(Progress.UNKNOWN);
            if (!step.jobs().isEmpty()) {
                soFar.accept(List.copyOf(found));
            }
        }
    }

    private Step step(Transaction transaction, @Nullable Place from, int entries, int limit) {
        List<Condition> lanes = lanes(transaction);
        String start = from == null ? null : from.value();
        boolean amongTrailingNulls = from != null && start == null && !order.nullsFirst();
        Stretch stretch = amongTrailingNulls || lanes.isEmpty()
                ? new Stretch(0, null, null)
                : stretch(transaction, lanes, start, entries);
        boolean last = stretch.entries() < entries;
        String near = start != null ? start : order.descending() ? stretch.greatest() : stretch.least();
        String far = stretch.entries() == 0 ? near : order.descending() ? stretch.least() : stretch.greatest();

        Condition range = near == null || far == null
                ? Condition.FALSE
                : order.compared(" >= ", "low", order.descending() ? far : near)
                        .and(order.compared(" <= ", "high", order.descending() ? near : far));
        Condition inLanes = byState ? Condition.anyOf(lanes) : Condition.TRUE;
        Condition wanted = inLanes.and(matches).and(order.after(from));
        // Jobs with no value are read apart, since an OR would keep the planner from bounding the range.
        Condition unvalued = Condition.of(order.value() + " IS NULL");
        List<ListedJob> found = new ArrayList<>();
        for (Condition part : order.nullsFirst()
                ? List.of(start == null ? unvalued : Condition.FALSE, range)
                : List.of(range, last ? unvalued : Condition.FALSE)) {
            if (!part.equals(Condition.FALSE) && found.size() < limit) {
                found.addAll(JobQuery.read(transaction, order, part.and(wanted), limit - found.size()));
            }
        }
        return new Step(found, last ? null : new Place(far, null));
    }

    private Stretch stretch(Transaction transaction, List<Condition> lanes, @Nullable String start, int entries) {
        Condition onward = start == null
                ? Condition.of(order.value() + " IS NOT NULL")
                : order.compared(order.onward(), "start", start);
        if (order.sort() == JobSort.ENQUEUED) {
            onward = onward.and(JobFilter.ALL
                    .withSince(filter.since())
                    .withUntil(filter.until())
                    .on(order.queue()));
        }
        String direction = " " + order.direction();
        Sql lane = Sql.load(IndexWalk.class, "lane")
                .with(Map.of("jobs", jobs.from(), "value", order.value(), "onward", onward.sql()))
                .with(
                        "index_order",
                        (byState ? jobs.sql(Field.STATE) + direction + ", " : "") + order.value() + direction);
        return transaction
                .query(Sql.load(IndexWalk.class, "stretch")
                        .with(
                                "lanes",
                                lanes.stream()
                                        .map(one -> lane.with("lane", one.sql()).text())
                                        .collect(Collectors.joining(" UNION ALL ")))
                        .with("direction", direction)
                        .text())
                .bindMap(onward.values())
                .bind("entries", entries)
                .map((row, _) -> new Stretch(row.getInt("entries"), row.getString("least"), row.getString("greatest")))
                .one();
    }

    /** A lane for each value of the state column that the filter could let through. */
    private List<Condition> lanes(Transaction transaction) {
        if (!byState) {
            return List.of(Condition.TRUE);
        }
        Set<JobState> states =
                filter.states().isEmpty() ? EnumSet.allOf(JobState.class) : EnumSet.copyOf(filter.states());
        if (states.contains(JobState.SCHEDULED)) {
            states.add(JobState.QUEUED);
        }
        if (filter.backlog()) {
            states.retainAll(Set.of(JobState.QUEUED, JobState.RUNNING));
        }
        if (filter.expiredLease()) {
            states.retainAll(Set.of(JobState.RUNNING));
        }
        boolean unmapped = states.contains(JobState.OTHER);
        List<String> values =
                unmapped ? DistinctValues.of(transaction, jobs, Field.STATE, 10 * MAX_LANES) : jobs.valuesOf(states);
        List<Condition> lanes = values.stream()
                .filter(value -> states.contains(jobs.stateOf(value)))
                .map(value -> Condition.of(jobs.holds(List.of(value))))
                .collect(Collectors.toCollection(ArrayList::new));
        if (unmapped) {
            lanes.add(Condition.of(jobs.sql(Field.STATE) + " IS NULL"));
        }
        return lanes;
    }
}
