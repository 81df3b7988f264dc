package weir.browse;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.mapping.MappedQueue;
import weir.queue.Format;
import weir.queue.JobState;
import weir.queue.UsageException;

/**
 * Which jobs are meant: those that meet every part that is set.
 *
 * @param states empty for any
 * @param backlog only what a worker could claim now: queued jobs and expired leases
 * @param tenant spelled as it is stored
 * @param since enqueued at or after
 * @param until enqueued before
 * @param errorText found in the error, in any letter case
 * @param failureGroup an error with its ids and numbers folded; empty for jobs that recorded none
 * @param keys only those jobs, such as the ones that a search found; empty for any
 */
public record JobFilter(
        Set<JobState> states,
        boolean backlog,
        boolean expiredLease,
        @Nullable String tenant,
        @Nullable Attempts attempts,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String errorText,
        @Nullable String failureGroup,
        Set<String> keys) {

    public static final JobFilter ALL =
            new JobFilter(Set.of(), false, false, null, null, null, null, null, null, Set.of());

    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm");

    public JobFilter {
        states = Set.copyOf(states);
        keys = Set.copyOf(keys);
        if (since != null && until != null && !since.isBefore(until)) {
            throw new UsageException("\"Since\" must be earlier than \"until\". A day with no time means its start.");
        }
    }

    public JobFilter withStates(JobState... wanted) {
        return withStates(List.of(wanted));
    }

    public JobFilter withStates(Collection<JobState> wanted) {
        return new JobFilter(
                Set.copyOf(wanted),
                backlog,
                expiredLease,
                tenant,
                attempts,
                since,
                until,
                errorText,
                failureGroup,
                keys);
    }

    public JobFilter withBacklog(boolean only) {
        return new JobFilter(states, only, expiredLease, tenant, attempts, since, until, errorText, failureGroup, keys);
    }

    public JobFilter withExpiredLease(boolean only) {
        return new JobFilter(states, backlog, only, tenant, attempts, since, until, errorText, failureGroup, keys);
    }

    public JobFilter withTenant(@Nullable String name) {
        return new JobFilter(
                states, backlog, expiredLease, name, attempts, since, until, errorText, failureGroup, keys);
    }

    public JobFilter withAttempts(@Nullable Attempts range) {
        return new JobFilter(states, backlog, expiredLease, tenant, range, since, until, errorText, failureGroup, keys);
    }

    public JobFilter withSince(@Nullable Instant time) {
        return new JobFilter(
                states, backlog, expiredLease, tenant, attempts, time, until, errorText, failureGroup, keys);
    }

    public JobFilter withUntil(@Nullable Instant time) {
        return new JobFilter(
                states, backlog, expiredLease, tenant, attempts, since, time, errorText, failureGroup, keys);
    }

    public JobFilter withErrorText(@Nullable String text) {
        String wanted = text == null || text.isBlank() ? null : text.strip();
        return new JobFilter(states, backlog, expiredLease, tenant, attempts, since, until, wanted, failureGroup, keys);
    }

    public JobFilter withFailureGroup(@Nullable String pattern) {
        return new JobFilter(states, backlog, expiredLease, tenant, attempts, since, until, errorText, pattern, keys);
    }

    public JobFilter withKeys(Collection<String> only) {
        return new JobFilter(
                states,
                backlog,
                expiredLease,
                tenant,
                attempts,
                since,
                until,
                errorText,
                failureGroup,
                Set.copyOf(only));
    }

    /**
     * The filter as SQL, for a statement that reads {@code FROM jobs document_join}.
     *
     * @throws UsageException if the queue lacks a column that the filter needs
     */
    public Condition on(MappedQueue queue) {
        return FilterSql.of(this, queue);
    }

    /** Such as "failed jobs of acme, enqueued since 2027-01-05 00:00". */
    public String describe(ZoneId zone) {
        String named = states.stream().sorted().map(JobState::word).collect(Collectors.joining(" or "));
        String subject = (named.isEmpty() ? "jobs" : named + " jobs")
                + (tenant == null ? "" : " of " + tenant)
                + (backlog ? " in the backlog" : "")
                + (expiredLease ? " with an expired lease" : "");
        List<String> parts = new ArrayList<>(List.of(Objects.equals(this, ALL) ? "all jobs" : subject));
        if (attempts != null) {
            parts.add("on attempt " + attempts.text());
        }
        if (since != null) {
            parts.add("enqueued since " + MINUTE.format(since.atZone(zone)));
        }
        if (until != null) {
            parts.add("enqueued before " + MINUTE.format(until.atZone(zone)));
        }
        if (errorText != null) {
            parts.add("with \"" + errorText + "\" in the error");
        }
        if (failureGroup != null) {
            parts.add(
                    failureGroup.isEmpty() ? "with no error recorded" : "with an error like \"" + failureGroup + "\"");
        }
        if (!keys.isEmpty()) {
            parts.add("among the " + Format.count(keys.size()) + " found");
        }
        return String.join(", ", parts);
    }
}
