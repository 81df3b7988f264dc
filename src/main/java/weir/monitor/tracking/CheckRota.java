package weir.monitor.tracking;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.JobState;

/**
 * Spares a poll most of a long backlog. Where workers are seen to take the oldest jobs first, it checks the head of each
 * named queue, and the rest in turns. Where they take any other, it checks them all.
 */
public final class CheckRota {
    /** The polls in which a long backlog is checked once over, for what people changed. */
    private static final int TURNS = 3;

    private static final int MIN_HEAD_JOBS = 40;

    /** The head holds this many times the jobs that workers took in a poll lately, to leave room for a spurt. */
    private static final int HEAD_FACTOR = 3;

    private static final int POLLS_TO_EARN = 10;
    private static final int POLLS_TO_EARN_AGAIN = 120;

    private final int maxChecked;
    /** By named queue: the most jobs taken in a recent poll, and since when the newest job of its head has waited. */
    private final Map<@Nullable String, Double> taken = new HashMap<>();

    private final Map<@Nullable String, Double> headEnds = new HashMap<>();
    private int pollsToEarn = POLLS_TO_EARN;
    private int turn;

    /** No poll checks many more than {@code maxChecked} jobs. */
    public CheckRota(int maxChecked) {
        this.maxChecked = maxChecked;
    }

    /**
     * In how many polls that many jobs are checked.
     *
     * @param trusted something else would tell of a change to those that are left out
     */
    public int turns(int jobs, boolean trusted) {
        if (jobs > maxChecked) {
            return Math.ceilDiv(jobs, maxChecked / TURNS);
        }
        return trusted && pollsToEarn <= 0 && jobs > maxChecked / 30 ? TURNS : 1;
    }

    /** This poll's jobs, of all that are active. */
    public List<TrackedJob> choose(Collection<TrackedJob> active, int turns) {
        Map<@Nullable String, List<Double>> waits = new HashMap<>();
        for (TrackedJob job : active) {
            if (job.state() == JobState.QUEUED) {
                waits.computeIfAbsent(job.queue(), _ -> new ArrayList<>()).add(job.since());
            }
        }
        headEnds.clear();
        waits.forEach((queue, its) -> {
            int head = MIN_HEAD_JOBS + (int) (HEAD_FACTOR * taken.getOrDefault(queue, 0.0));
            its.sort(null);
            headEnds.put(queue, head < its.size() ? its.get(head) : Double.POSITIVE_INFINITY);
        });
        int now = ++turn;
        // By stretches of blocks, so that no block is read in two turns.
        List<TrackedJob> chosen = new ArrayList<>();
        for (TrackedJob job : active) {
            boolean atHead =
                    job.state() == JobState.QUEUED && chosen.size() < maxChecked && isAtHead(job.queue(), job.since());
            if (turns == 1
                    || atHead
                    || job.state() == JobState.RUNNING
                    || (job.row().block() / ChangeCheck.STRETCH_BLOCKS + now) % turns == 0) {
                chosen.add(job);
            }
        }
        return chosen;
    }

    private boolean isAtHead(@Nullable String queue, double since) {
        return since <= headEnds.getOrDefault(queue, Double.POSITIVE_INFINITY);
    }

    /**
     * Ends a poll, and tells whether workers kept to the heads. If not, they may have taken jobs that it left out.
     *
     * @param started the jobs that workers took, as they were at the poll before
     */
    public boolean sawStart(List<TrackedJob> started) {
        taken.replaceAll((_, jobs) -> jobs * 0.9);
        Map<@Nullable String, Double> now = new HashMap<>();
        started.forEach(job -> now.merge(job.queue(), 1.0, Double::sum));
        now.forEach((queue, jobs) -> taken.merge(queue, jobs, Math::max));
        taken.values().removeIf(jobs -> jobs < 0.1);
        boolean inOrder = started.stream().allMatch(job -> isAtHead(job.queue(), job.since()));
        // At first the heads are too short for any but the slowest workers.
        pollsToEarn = inOrder || turn <= 3 ? pollsToEarn - 1 : POLLS_TO_EARN_AGAIN;
        return inOrder;
    }
}
