package weir.jobs.failures;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.jobs.AttemptRange;
import weir.jobs.ErrorGroups;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.JobState;
import weir.scan.PacedReader;
import weir.scan.Progress;

/** Groups failed and partial jobs by their error. */
public final class FailureGroups {
    /** One lost lease is a deploy or a reboot. By this attempt, the job is the likelier cause. */
    private static final int SUSPECT_ATTEMPT = 3;

    private static final Duration USUAL_TREND = Duration.ofDays(1);
    private static final int LATEST_KEPT = 50;
    private static final int JOBS_IN_FOLD = 2000;
    public static final Comparator<JobRow> NEWEST_FIRST =
            Comparator.comparing(FailureGroups::seenAt, Comparator.nullsLast(Comparator.reverseOrder()));

    /**
     * The groups found so far.
     *
     * @param groups those that kill workers first, then the largest
     * @param ungrouped jobs whose error came after the limit on groups was reached
     */
    public record Report(List<FailureGroup> groups, long ungrouped) {
        /** The jobs that wait for another attempt. */
        public long waiting() {
            return groups.stream()
                    .filter(FailureGroup::isWaiting)
                    .mapToLong(FailureGroup::count)
                    .sum();
        }

        /** Failed and partial jobs in all. */
        public long stopped() {
            return ungrouped
                    + groups.stream()
                            .filter(group -> !group.killsWorkers() && !group.isWaiting())
                            .mapToLong(FailureGroup::count)
                            .sum();
        }
    }

    private final MappedQueue queue;
    private final JobReader jobs;
    private final JobFilter scope;
    private final PacedReader reader;
    private final Map<JobFilter, Tally> tallies = new HashMap<>();
    private long ungrouped;

    private FailureGroups(QueueConnection connection, JobFilter scope, Progress progress) {
        this.queue = connection.queue();
        this.jobs = new JobReader(connection);
        this.scope = scope;
        this.reader = new PacedReader(connection.database(), progress);
    }

    /**
     * Reads every failed and partial job within the scope.
     *
     * @param soFar is given the report after each batch
     */
    public static Report read(QueueConnection connection, JobFilter scope, Progress progress, Consumer<Report> soFar) {
        return new FailureGroups(connection, scope, progress).read(soFar);
    }

    private Report read(Consumer<Report> soFar) {
        if (queue.capabilities().findsStuckJobs() && queue.capabilities().countsAttempts()) {
            JobFilter killers = scope.withExpiredLease(true).withAttempts(AttemptRange.atLeast(SUSPECT_ATTEMPT));
            jobs.walk(killers, reader, batch -> batch.forEach(job -> count(killers, job)));
        }

        ErrorGroups errors = new ErrorGroups(queue);
        boolean recorded = queue.capabilities().keepsErrors();
        if (queue.capabilities().schedulesJobs() && queue.capabilities().countsAttempts()) {
            // Such a queue retries by itself, for days or for ever, before any job is called failed.
            JobFilter retrying =
                    scope.withStates(JobState.SCHEDULED, JobState.QUEUED).withAttempts(AttemptRange.atLeast(1));
            jobs.walk(retrying, reader, batch -> {
                if (recorded) {
                    countByError(retrying, batch, errors);
                } else {
                    batch.forEach(job -> count(retrying, job));
                }
            });
        }
        JobFilter stopped = scope.withStates(
                queue.capabilities().states().contains(JobState.PARTIAL) ? JobRow.STOPPED : List.of(JobState.FAILED));
        jobs.walk(stopped, reader, batch -> {
            if (recorded) {
                countByError(stopped, batch, errors);
            } else {
                // With no error to go by, the state and the attempt are what sets failures apart.
                batch.forEach(job -> count(
                        scope.withStates(job.state())
                                .withAttempts(
                                        queue.capabilities().countsAttempts()
                                                ? AttemptRange.exactly(Objects.requireNonNullElse(job.attempt(), 0))
                                                : null),
                        job));
            }
            soFar.accept(report());
        });
        return report();
    }

    private void countByError(JobFilter among, List<JobRow> batch, ErrorGroups errors) {
        reader.readInParts(batch, JOBS_IN_FOLD, errors::of, (part, names) -> {
            for (JobRow job : part) {
                String name = names.get(job.key());
                if (name != null) {
                    count(among.withFailureGroups(List.of(name)), job);
                }
            }
        });
    }

    private void count(JobFilter group, JobRow job) {
        if (tallies.size() < ErrorGroups.MAX_GROUPS || tallies.containsKey(group)) {
            tallies.computeIfAbsent(group, _ -> new Tally(trendSeconds(job))).add(job);
        } else if (job.stopped()) {
            ungrouped++;
        }
    }

    private double trendSeconds(JobRow job) {
        return scope.since() == null ? USUAL_TREND.toSeconds() : Math.max(1, job.secondsSince(scope.since()));
    }

    private Report report() {
        return new Report(
                tallies.entrySet().stream()
                        .map(entry -> entry.getValue().group(entry.getKey()))
                        .sorted(FailureGroup.WORST_FIRST)
                        .toList(),
                ungrouped);
    }

    /** The latest of the job's times. */
    public static @Nullable Instant seenAt(JobRow job) {
        return Stream.of(
                        job.enqueuedAt(),
                        job.startedAt(),
                        job.finishedAt(),
                        job.leaseExpired() ? job.leaseExpires() : null)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    private static final class Tally {
        private final Map<Dimension.Value, Long> counts = new HashMap<>();
        private final List<JobRow> latest = new ArrayList<>();
        private long count;
        private long partial;
        private @Nullable Instant first;
        private final double trendSeconds;
        private final long[] steps = new long[Trend.STEPS];
        private long earlier;
        private boolean byEnqueue;

        Tally(double trendSeconds) {
            this.trendSeconds = trendSeconds;
        }

        void add(JobRow job) {
            count++;
            partial += job.state() == JobState.PARTIAL ? 1 : 0;
            job.names().forEach((dimension, name) -> {
                if (dimension != Dimension.WORKER) {
                    counts.merge(new Dimension.Value(dimension, name), 1L, Long::sum);
                }
            });
            Instant seen = seenAt(job);
            byEnqueue |= job.startedAt() == null && job.finishedAt() == null && !job.leaseExpired();
            if (seen != null) {
                double back = Math.max(0, job.secondsSince(seen)) / trendSeconds;
                if (back < 1) {
                    steps[Trend.STEPS - 1 - (int) (back * Trend.STEPS)]++;
                } else {
                    earlier++;
                }
            }
            if (seen != null && (first == null || seen.isBefore(first))) {
                first = seen;
            }
            latest.add(job);
            if (latest.size() == 2 * LATEST_KEPT) {
                keepLatest();
            }
        }

        private void keepLatest() {
            latest.sort(NEWEST_FIRST);
            latest.subList(Math.min(LATEST_KEPT, latest.size()), latest.size()).clear();
        }

        FailureGroup group(JobFilter filter) {
            keepLatest();
            return new FailureGroup(
                    title(filter),
                    filter,
                    filter.expiredLease(),
                    count,
                    partial,
                    shares(),
                    first,
                    seenAt(latest.getFirst()),
                    new Trend(trendSeconds, Arrays.stream(steps).boxed().toList(), earlier, byEnqueue),
                    List.copyOf(latest));
        }

        private Map<Dimension, List<Map.Entry<String, Long>>> shares() {
            return counts.entrySet().stream()
                    .sorted(Map.Entry.<Dimension.Value, Long>comparingByValue()
                            .reversed()
                            .thenComparing(entry -> entry.getKey().name()))
                    .collect(Collectors.groupingBy(
                            entry -> entry.getKey().dimension(),
                            Collectors.mapping(
                                    entry -> Map.entry(entry.getKey().name(), entry.getValue()), Collectors.toList())));
        }

        private String title(JobFilter filter) {
            if (filter.expiredLease()) {
                return "Keep killing their workers: stuck on attempt " + SUSPECT_ATTEMPT + " or later";
            }
            String error = filter.failureGroups().stream()
                    .findFirst()
                    .map(ErrorGroups::title)
                    .orElse("");
            if (filter.states().contains(JobState.QUEUED)) {
                return error.isEmpty() ? "Waiting to be tried again" : "To be tried again: " + error;
            }
            if (!filter.failureGroups().isEmpty()) {
                return error.isEmpty() ? "No error recorded" : error;
            }
            return latest.getFirst().state().title()
                    + (filter.attempts() == null
                            ? ""
                            : " on attempt " + filter.attempts().text());
        }
    }
}
