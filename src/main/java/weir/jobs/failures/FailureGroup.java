package weir.jobs.failures;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.model.Dimension;
import weir.model.JobState;

/**
 * Jobs that went wrong in the same way.
 *
 * @param title their error with an ellipsis for each id, count and file name, or what else they share
 * @param filter selects exactly this group, for a list or an action
 * @param killsWorkers its jobs record no failure: they keep losing their lease, as when they crash the worker
 * @param partial how many of them are partial and not failed
 * @param shares for each dimension but the worker, how many of them have each name, most first
 * @param first when the first of them ended or, where the queue does not record that, was enqueued
 * @param latest the few most recent, newest first
 */
public record FailureGroup(
        String title,
        JobFilter filter,
        boolean killsWorkers,
        long count,
        long partial,
        Map<Dimension, List<Map.Entry<String, Long>>> shares,
        @Nullable Instant first,
        @Nullable Instant last,
        Trend trend,
        List<JobRow> latest) {
    private static final Pattern DEAD_WORKER = Pattern.compile(
            "(?i)\\b(worker|process) ?(\\w+ )?(die[ds]|killed|crashed|lost)|out ?of ?memory|\\bOOM|SIG(KILL|SEGV)|segmentation fault|exit code 137");

    /** Jobs that keep killing workers, then jobs that failed because a worker died, then the largest groups. */
    public static final Comparator<FailureGroup> WORST_FIRST = Comparator.comparing(
                    (FailureGroup group) -> !group.killsWorkers())
            .thenComparing(group -> !group.killedWorkers())
            .thenComparing(FailureGroup::count, Comparator.reverseOrder())
            .thenComparing(FailureGroup::title);

    /** Who is hit: how many of its jobs each tenant, for example, has, most first. */
    public List<Map.Entry<String, Long>> countsBy(Dimension dimension) {
        return shares.getOrDefault(dimension, List.of());
    }

    /** Its error says that the worker died, as does that of a job which was given up for killing them. */
    public boolean killedWorkers() {
        return !killsWorkers
                && DEAD_WORKER
                        .matcher(latest.isEmpty() ? title : latest.getFirst().errorLine())
                        .find();
    }

    /** Its jobs have not stopped: the queue will try them again. */
    public boolean isWaiting() {
        return filter.states().contains(JobState.QUEUED);
    }

    /** Selects exactly the jobs of those groups, which are of one report. */
    public static JobFilter filterOf(List<FailureGroup> groups) {
        // Folding an error is costly, so groups that differ in nothing else share one test.
        Map<JobFilter, Set<String>> errors = new LinkedHashMap<>();
        groups.forEach(
                group -> errors.computeIfAbsent(group.filter().withFailureGroups(List.of()), _ -> new HashSet<>())
                        .addAll(group.filter().failureGroups()));
        List<JobFilter> kinds = errors.entrySet().stream()
                .map(kind -> kind.getKey().withFailureGroups(kind.getValue()))
                .toList();
        if (kinds.size() == 1) {
            return kinds.getFirst();
        }
        return JobFilter.ALL
                .within(kinds.getFirst().names())
                .withStates(Arrays.stream(JobState.values())
                        .filter(state -> kinds.stream().anyMatch(kind -> kind.admits(state)))
                        .toList())
                .withAlternatives(kinds);
    }

    /** The group once its last job has left it. */
    public FailureGroup emptied() {
        return new FailureGroup(
                title,
                filter,
                killsWorkers,
                0,
                0,
                Map.of(),
                first,
                last,
                new Trend(trend.periodSeconds(), Collections.nCopies(Trend.STEPS, 0L), 0, false),
                List.of());
    }
}
