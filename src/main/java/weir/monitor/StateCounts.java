package weir.monitor;

import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import weir.mapping.resolve.MappedQueue;
import weir.model.Count;
import weir.model.EpochSeconds;
import weir.model.JobState;
import weir.monitor.tracking.CountedJobs;

/** Sums the counted jobs up by state, by unmapped state value and by attempt, as a reading shows them. */
record StateCounts(MappedQueue queue, CountedJobs countedJobs) {
    List<JobState> shown() {
        return Arrays.stream(JobState.values())
                .filter(state -> queue.capabilities().states().contains(state) || jobsIn(state) > 0)
                .toList();
    }

    Map<JobState, Count> byState() {
        Map<JobState, Count> counts = new EnumMap<>(JobState.class);
        for (JobState state : shown()) {
            CountedJobs.Basis basis = countedJobs.bases().get(state);
            if (basis != null) {
                counts.put(state, new Count(jobsIn(state), basis.exact(), EpochSeconds.instant(basis.asOf())));
            }
        }
        return Collections.unmodifiableMap(counts);
    }

    Map<String, Long> otherValues() {
        Map<String, Long> values = new TreeMap<>();
        countedJobs.all().counts().forEach((key, count) -> {
            if (key.state() == JobState.OTHER) {
                values.merge(Objects.requireNonNullElse(key.value(), "NULL"), count, Long::sum);
            }
        });
        return Collections.unmodifiableMap(values);
    }

    Map<Integer, Map<JobState, Long>> byAttempt() {
        Map<Integer, Map<JobState, Long>> attempts = new TreeMap<>();
        if (queue.capabilities().countsAttempts()) {
            countedJobs
                    .all()
                    .counts()
                    .forEach((key, count) -> attempts.computeIfAbsent(key.attempt(), _ -> new EnumMap<>(JobState.class))
                            .merge(key.state(), count, Long::sum));
        }
        return Collections.unmodifiableMap(attempts);
    }

    private long jobsIn(JobState state) {
        return countedJobs.all().sum(key -> key.state() == state);
    }
}
