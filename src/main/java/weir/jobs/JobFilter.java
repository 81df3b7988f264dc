package weir.jobs;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.secrets.Secrets;

/**
 * Chooses jobs for a list, an export or an action: those that meet every part that is set.
 *
 * @param states empty for any
 * @param backlog only what a worker could claim now: queued jobs and expired leases
 * @param names the tenant, kind and so on that jobs must have, each spelled as it is stored
 * @param since enqueued at or after
 * @param until enqueued before
 * @param errorText found in the error, in any letter case
 * @param failureGroup an error with # for its ids and numbers, as {@link ErrorGroups} names it; empty for jobs that recorded none
 * @param keys only those jobs; empty for any
 * @param searched only what that search matches, however few of its results were shown
 */
public record JobFilter(
        Set<JobState> states,
        boolean backlog,
        boolean expiredLease,
        Map<Dimension, String> names,
        @Nullable AttemptRange attempts,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String errorText,
        @Nullable String failureGroup,
        Set<String> keys,
        @Nullable SearchFilter searched) {

    public static final JobFilter ALL =
            new JobFilter(Set.of(), false, false, Map.of(), null, null, null, null, null, Set.of(), null);

    private static final DateTimeFormatter MOMENT = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendLiteral(' ')
            .appendOffset("+HH:MM:ss", "UTC")
            .toFormatter(Locale.ROOT);

    public JobFilter {
        states = Set.copyOf(states);
        keys = Set.copyOf(keys);
        names = Map.copyOf(names);
        if (since != null && until != null && !since.isBefore(until)) {
            throw new UsageException("\"Since\" must be earlier than \"until\". A day with no time means its start.");
        }
    }

    public JobFilter withStates(JobState... wanted) {
        return withStates(List.of(wanted));
    }

    public JobFilter withStates(Collection<JobState> wanted) {
        Set<JobState> only = Set.copyOf(wanted);
        return new JobFilter(
                only, backlog, expiredLease, names, attempts, since, until, errorText, failureGroup, keys, searched);
    }

    public JobFilter withBacklog(boolean only) {
        return new JobFilter(
                states, only, expiredLease, names, attempts, since, until, errorText, failureGroup, keys, searched);
    }

    public JobFilter withExpiredLease(boolean only) {
        return new JobFilter(
                states, backlog, only, names, attempts, since, until, errorText, failureGroup, keys, searched);
    }

    /** Only the jobs that have this name in the dimension; null for any. */
    public JobFilter with(Dimension dimension, @Nullable String name) {
        Map<Dimension, String> next = new EnumMap<>(Dimension.class);
        next.putAll(names);
        next.compute(dimension, (_, _) -> name);
        return new JobFilter(
                states, backlog, expiredLease, next, attempts, since, until, errorText, failureGroup, keys, searched);
    }

    public @Nullable String name(Dimension dimension) {
        return names.get(dimension);
    }

    public JobFilter withAttempts(@Nullable AttemptRange range) {
        return new JobFilter(
                states, backlog, expiredLease, names, range, since, until, errorText, failureGroup, keys, searched);
    }

    public JobFilter withSince(@Nullable Instant time) {
        return new JobFilter(
                states, backlog, expiredLease, names, attempts, time, until, errorText, failureGroup, keys, searched);
    }

    public JobFilter withUntil(@Nullable Instant time) {
        return new JobFilter(
                states, backlog, expiredLease, names, attempts, since, time, errorText, failureGroup, keys, searched);
    }

    public JobFilter withErrorText(@Nullable String text) {
        return new JobFilter(
                states, backlog, expiredLease, names, attempts, since, until, text, failureGroup, keys, searched);
    }

    public JobFilter withFailureGroup(@Nullable String pattern) {
        return new JobFilter(
                states, backlog, expiredLease, names, attempts, since, until, errorText, pattern, keys, searched);
    }

    public JobFilter withKeys(Collection<String> wanted) {
        Set<String> only = Set.copyOf(wanted);
        return new JobFilter(
                states, backlog, expiredLease, names, attempts, since, until, errorText, failureGroup, only, searched);
    }

    public JobFilter withSearched(@Nullable SearchFilter search) {
        return new JobFilter(
                states, backlog, expiredLease, names, attempts, since, until, errorText, failureGroup, keys, search);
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
        String named = states.stream().sorted().map(JobState::word).collect(Collectors.joining(" or "));
        String subject = (named.isEmpty() ? "jobs" : named + " jobs")
                + names.entrySet().stream()
                        .sorted(Map.Entry.comparingByKey())
                        .map(name -> " " + name.getKey().phrase(Spelling.quotedIfOdd(name.getValue())))
                        .collect(Collectors.joining(" and"))
                + (backlog ? " in the backlog" : "")
                + (expiredLease ? " with an expired lease" : "");
        List<String> parts = new ArrayList<>(List.of(Objects.equals(this, ALL) ? "all jobs" : subject));
        if (attempts != null) {
            parts.add("on attempt " + attempts.text());
        }
        if (since != null) {
            parts.add("enqueued since " + MOMENT.format(since.atZone(zone)));
        }
        if (until != null) {
            parts.add("enqueued before " + MOMENT.format(until.atZone(zone)));
        }
        if (errorText != null) {
            parts.add("with " + Spelling.quoted(Secrets.known().mask(errorText)) + " in the error");
        }
        if (failureGroup != null) {
            parts.add(
                    failureGroup.isEmpty()
                            ? "with no error recorded"
                            : "with an error like " + Spelling.quoted(failureGroup));
        }
        if (!keys.isEmpty()) {
            parts.add("among the " + Format.count(keys.size()) + " listed");
        }
        if (searched != null) {
            parts.add(searched.describe());
        }
        return String.join(", ", parts);
    }
}
