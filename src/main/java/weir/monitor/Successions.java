package weir.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedTable;
import weir.mapping.resolve.SideTable;
import weir.monitor.rates.JobMoves;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.TrackedJob;
import weir.monitor.tracking.TrackedJobs;

/**
 * Pairs a new row with the one that it takes over from, where a retry or a failure gives a job a new key. The two are
 * then read as one job's move, and not as a success and an arrival. Counts are of rows, and are not affected.
 */
final class Successions {
    /** A worker may delete a job, run its failure handler, and only then write it to the table of failures. */
    private static final int POLLS_TO_WAIT = 2;

    private static final Comparator<JobVersion> LAST_FIRST = Comparator.comparingInt(JobVersion::attempt)
            .thenComparing(row -> row.state().isUnfinished())
            .reversed();

    private record Vanished(TrackedJob job, JobMoves moves, long poll) {}

    private final TrackedJobs jobs;
    private final boolean waits;

    /** By the key of the row that takes over. */
    private final Map<String, TrackedJob> predecessors = new HashMap<>();

    /** The keys of rows whose own end is no move, since another has taken over. */
    private final Set<String> replaced = new HashSet<>();

    /** By lineage. */
    private final Map<String, Vanished> vanished = new LinkedHashMap<>();

    private final List<JobMoves> settled = new ArrayList<>();
    private long poll;

    Successions(MappedTable table, TrackedJobs jobs) {
        this.jobs = jobs;
        this.waits = table.hasSide(SideTable.Link.RENUMBERS);
    }

    /** Looks over rows before they are entered. Returns the keys of the failed jobs that they revive, which are about to go. */
    List<String> pair(Collection<JobVersion> rows) {
        Map<String, List<JobVersion>> unknown = new HashMap<>();
        for (JobVersion row : rows) {
            if (row.lineage() != null && jobs.get(row.key()) == null && jobs.remembered(row.key()) == null) {
                unknown.computeIfAbsent(row.lineage(), _ -> new ArrayList<>()).add(row);
            }
        }
        List<String> revived = new ArrayList<>();
        unknown.forEach((lineage, its) -> {
            its.sort(LAST_FIRST);
            its.stream().skip(1).forEach(row -> replaced.add(row.key()));
            Vanished gone = vanished.remove(lineage);
            TrackedJob earlier = gone == null ? jobs.ofLineage(lineage) : gone.job();
            if (earlier != null) {
                predecessors.put(its.getFirst().key(), earlier);
                replaced.add(earlier.key());
                revived.addAll(earlier.isUnderWay() ? List.of() : List.of(earlier.key()));
            }
        });
        return revived;
    }

    @Nullable
    TrackedJob predecessorOf(JobVersion row) {
        return predecessors.remove(row.key());
    }

    boolean isReplaced(String key) {
        return replaced.contains(key);
    }

    /** Takes what the vanishing of a job means, unless it turns up under another key. */
    void vanish(TrackedJob job, JobMoves moves) {
        String lineage = job.row().lineage();
        if (!waits || lineage == null || vanished.putIfAbsent(lineage, new Vanished(job, moves, poll)) != null) {
            settled.add(moves);
        }
    }

    /** Ends a poll, and returns the moves of the vanished jobs that are no longer waited for. */
    List<JobMoves> settle() {
        List<JobMoves> moves = new ArrayList<>(settled);
        vanished.values().removeIf(gone -> gone.poll() + POLLS_TO_WAIT <= poll && moves.add(gone.moves()));
        replaced.removeIf(key -> {
            TrackedJob job = jobs.get(key);
            return job == null || !job.isUnderWay();
        });
        settled.clear();
        predecessors.clear();
        poll++;
        return moves;
    }
}
