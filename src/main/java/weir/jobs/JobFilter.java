package weir.jobs;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.scan.Condition;

/**
 * Chooses jobs for a list, an export or an action: those that meet every part that is set.
 *
 * @param states empty for any
 * @param backlog only what a worker could claim now: queued jobs and expired leases
 * @param names the tenant, kind and so on that jobs must have, each spelled as it is stored
 * @param byFinish {@code since} and {@code until} bound the finish time, and not the enqueue time
 * @param since at or after
 * @param until before
 * @param texts what each of the {@link #TEXT_FIELDS} must hold, in any letter case
 * @param failureGroups errors with # for their ids and numbers, as {@link ErrorGroups} names them; the empty name is that of
 *     jobs that recorded none
 * @param alternatives filters of which a job must meet at least one; empty for any
 * @param keys only those jobs; empty for any
 * @param searched only what that search matches, however few of its results were shown
 */
public record JobFilter(
        Set<JobState> states,
        boolean backlog,
        boolean expiredLease,
        Map<Dimension, String> names,
        @Nullable AttemptRange attempts,
        boolean byFinish,
        @Nullable Instant since,
        @Nullable Instant until,
        Map<Field, String> texts,
        Set<String> failureGroups,
        List<JobFilter> alternatives,
        Set<String> keys,
        @Nullable SearchFilter searched) {
    public static final JobFilter ALL = new JobFilter(
            Set.of(), false, false, Map.of(), null, false, null, null, Map.of(), Set.of(), List.of(), Set.of(), null);
    public static final List<Field> TEXT_FIELDS = List.of(Field.FILE_NAME, Field.PAYLOAD, Field.ERROR);

    public JobFilter {
        states = Set.copyOf(states);
        names = Map.copyOf(names);
        texts = Map.copyOf(texts);
        failureGroups = Set.copyOf(failureGroups);
        alternatives = List.copyOf(alternatives);
        keys = Set.copyOf(keys);
        if (since != null && until != null && !since.isBefore(until)) {
            throw new UsageException("\"Since\" must be earlier than \"until\". A day with no time means its start.");
        }
    }

    public JobFilter withStates(JobState... wanted) {
        return withStates(List.of(wanted));
    }

    public JobFilter withStates(Collection<JobState> wanted) {
        return edited(draft -> draft.states = Set.copyOf(wanted));
    }

    public JobFilter withBacklog(boolean only) {
        return edited(draft -> draft.backlog = only);
    }

    public JobFilter withExpiredLease(boolean only) {
        return edited(draft -> draft.expiredLease = only);
    }

    /** Only the jobs that have this name in the dimension; null for any. */
    public JobFilter with(Dimension dimension, @Nullable String name) {
        return edited(draft -> draft.names.compute(dimension, (_, _) -> name));
    }

    /** Only the jobs that have all of these names, such as those of a finding's place. */
    public JobFilter within(Map<Dimension, String> place) {
        return edited(draft -> draft.names.putAll(place));
    }

    public @Nullable String name(Dimension dimension) {
        return names.get(dimension);
    }

    public JobFilter withAttempts(@Nullable AttemptRange range) {
        return edited(draft -> draft.attempts = range);
    }

    public JobFilter withByFinish(boolean finish) {
        return edited(draft -> draft.byFinish = finish);
    }

    public JobFilter withSince(@Nullable Instant time) {
        return edited(draft -> draft.since = time);
    }

    public JobFilter withUntil(@Nullable Instant time) {
        return edited(draft -> draft.until = time);
    }

    public boolean isTimed() {
        return since != null || until != null;
    }

    /** Only the jobs that hold the text in one of the {@link #TEXT_FIELDS}; null for any. */
    public JobFilter withText(Field field, @Nullable String text) {
        return edited(draft -> draft.texts.compute(field, (_, _) -> text));
    }

    public JobFilter withErrorText(@Nullable String text) {
        return withText(Field.ERROR, text);
    }

    public JobFilter withFailureGroups(Collection<String> groups) {
        return edited(draft -> draft.failureGroups = Set.copyOf(groups));
    }

    public JobFilter withAlternatives(List<JobFilter> any) {
        return edited(draft -> draft.alternatives = any);
    }

    public JobFilter withKeys(Collection<String> wanted) {
        return edited(draft -> draft.keys = Set.copyOf(wanted));
    }

    public JobFilter withSearched(@Nullable SearchFilter search) {
        return edited(draft -> draft.searched = search);
    }

    /** Whether a job in that state could meet it. */
    public boolean admits(JobState state) {
        return (states.isEmpty() || states.contains(state))
                && (!backlog || state == JobState.QUEUED || state == JobState.RUNNING)
                && (!expiredLease || state == JobState.RUNNING);
    }

    /** Whether no part leaves a job out. */
    public boolean takesAll() {
        return withByFinish(false).equals(ALL);
    }

    /**
     * The filter as SQL, for a statement that reads {@code FROM jobs document_join}.
     *
     * @throws UsageException if the queue lacks a column that the filter needs
     */
    public Condition on(MappedQueue queue) {
        return FilterSql.of(this, queue);
    }

    /** Every part, unrounded, such as "failed jobs of acme, enqueued since 2027-01-05 00:00:00 UTC". */
    public String describe(ZoneId zone) {
        return FilterWording.of(this, zone);
    }

    private JobFilter edited(Consumer<Draft> edit) {
        Draft draft = new Draft(this);
        edit.accept(draft);
        return new JobFilter(
                draft.states,
                draft.backlog,
                draft.expiredLease,
                draft.names,
                draft.attempts,
                draft.byFinish,
                draft.since,
                draft.until,
                draft.texts,
                draft.failureGroups,
                draft.alternatives,
                draft.keys,
                draft.searched);
    }

    private static final class Draft {
        Set<JobState> states;
        boolean backlog;
        boolean expiredLease;
        final Map<Dimension, String> names;

        @Nullable
        AttemptRange attempts;

        boolean byFinish;

        @Nullable
        Instant since;

        @Nullable
        Instant until;

        final Map<Field, String> texts;
        Set<String> failureGroups;
        List<JobFilter> alternatives;
        Set<String> keys;

        @Nullable
        SearchFilter searched;

        Draft(JobFilter filter) {
            states = filter.states;
            backlog = filter.backlog;
            expiredLease = filter.expiredLease;
            names = new HashMap<>(filter.names);
            attempts = filter.attempts;
            byFinish = filter.byFinish;
            since = filter.since;
            until = filter.until;
            texts = new HashMap<>(filter.texts);
            failureGroups = filter.failureGroups;
            alternatives = filter.alternatives;
            keys = filter.keys;
            searched = filter.searched;
        }
    }
}
