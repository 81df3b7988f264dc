package weir.jobs.list;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.jobs.JobFilter;
import weir.jobs.list.JobOrder.Place;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Condition;
import weir.scan.DistinctValues;
import weir.scan.IndexWalker;
import weir.scan.IndexWalker.Stretch;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.scan.Stride;

/**
 * Reads a page of a job list in the order of an index. The {@link IndexWalker} bounds each step, and this applies the
 * filter to that stretch alone, so a filter that few jobs meet makes more steps and never a longer one.
 *
 * @param byState the index starts with the state, so each state value is a lane of its own
 */
record IndexedPageReader(JobOrder order, JobFilter filter, boolean byState, StepSize limits) {
    /** With more state values than this, merging a lane for each is no longer cheap. */
    static final int MAX_LANES = 100;

    private static final int MIN_ENTRIES = 500;

    /** @param reached null at the end of the list */
    private record Step(List<ListedJob> jobs, @Nullable Place reached) {}

    List<ListedJob> read(PacedReader reader, @Nullable Place after, int limit, Consumer<List<ListedJob>> soFar) {
        Stride stride = new Stride(Math.max(limit, MIN_ENTRIES), limits.stepEntries());
        List<ListedJob> found = new ArrayList<>();
        Place place = after;
        while (true) {
            Place from = place;
            Step step = reader.read(
                    stride, (transaction, entries) -> step(transaction, from, entries, limit - found.size()));
            found.addAll(step.jobs());
            place = step.reached();
            if (place == null || found.size() == limit) {
                return found;
            }
            reader.progress().at(Progress.UNKNOWN);
            if (!step.jobs().isEmpty()) {
                soFar.accept(List.copyOf(found));
            }
        }
    }

    private Step step(Transaction transaction, @Nullable Place from, int entries, int limit) {
        List<String> lanes = byState ? lanes(transaction) : null;
        String start = from == null ? null : from.value();
        boolean amongTrailingNulls = from != null && start == null && !order.nullsFirst();
        Stretch stretch = amongTrailingNulls
                ? Stretch.EMPTY
                : new IndexWalker(order.queue().jobs(), order.value(), order.descending(), lanes)
                        .next(transaction, onward(from), entries);
        boolean last = stretch.entries() < entries;
        String firstValue = order.descending() ? stretch.greatest() : stretch.least();
        String lastValue = order.descending() ? stretch.least() : stretch.greatest();
        String near = start == null ? firstValue : start;
        String far = stretch.entries() == 0 ? near : lastValue;
        Condition range = Condition.FALSE;
        if (lastValue != null && lastValue.equals(firstValue)) {
            range = tiedAt(lastValue, from);
        } else if (near != null && far != null) {
            range = order.compared(" >= ", "low", order.descending() ? far : near)
                    .and(order.compared(" <= ", "high", order.descending() ? near : far));
        }
        Condition inLanes = lanes == null
                ? Condition.TRUE
                : Condition.anyOf(lanes.stream().map(Condition::of).toList());
        Condition wanted = inLanes.and(filter.on(order.queue())).and(order.after(from));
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

    /**
     * A stretch that holds one value may hold any number of jobs, as when one statement inserted them. Given a range, the
     * planner would read and sort them all for each page. Given an equality and a bound on the key, it can walk the key.
     */
    private Condition tiedAt(String value, @Nullable Place from) {
        Condition tied = order.compared(" = ", "tie", value);
        if (from == null || from.key() == null || !value.equals(from.value())) {
            return tied;
        }
        JobOrder byKey = new JobOrder(order.queue(), JobSort.KEY, order.descending(), false);
        return tied.and(byKey.compared(order.onward(), "tie_key", from.key()));
    }

    /** The index entries that are left to walk. Those of the place's own value count, unless all its jobs are read. */
    private Condition onward(@Nullable Place from) {
        Condition onward = Condition.of(order.value() + " IS NOT NULL");
        if (from != null && from.value() != null) {
            String inclusive = order.descending() ? " <= " : " >= ";
            onward = order.compared(from.key() == null ? order.onward() : inclusive, "start", from.value());
        }
        if (order.sort().equals(JobSort.ENQUEUED) && !filter.byFinish()) {
            onward = onward.and(JobFilter.ALL
                    .withSince(filter.since())
                    .withUntil(filter.until())
                    .on(order.queue()));
        }
        return onward;
    }

    /** A lane for each value of the state column that the filter could let through. */
    private List<String> lanes(Transaction transaction) {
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
        MappedTable jobs = order.queue().jobs();
        boolean unmapped = states.contains(JobState.OTHER);
        List<String> values =
                unmapped ? DistinctValues.of(transaction, jobs, Field.STATE, 10 * MAX_LANES) : jobs.valuesOf(states);
        List<String> lanes = new ArrayList<>(IndexWalker.lanes(
                jobs,
                values.stream()
                        .filter(value -> states.contains(jobs.stateOf(value)))
                        .toList()));
        if (unmapped) {
            lanes.add(jobs.sql(Field.STATE) + " IS NULL");
        }
        return lanes;
    }
}
