package weir.capacity;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.history.HistoryOrigin;

/**
 * A period in which a backlog built up, or jobs arrived far faster than usual. A figure that is NaN is unknown.
 *
 * @param steps oldest first; a short gap may lie between two
 * @param tenants largest first; empty if they are not on record
 * @param startUnseen it was under way when the record begins or resumes, so its figures are lower bounds
 * @param endUnseen it was still under way when the record ends or breaks off
 */
public record Burst(List<TraceStep> steps, List<Share> tenants, boolean startUnseen, boolean endUnseen) {
    /**
     * A tenant's share of a burst's waiting time, or of its arrivals if no waiting is on record.
     *
     * @param tenant null for jobs that name none
     */
    public record Share(@Nullable String tenant, double part) {}

    /** The largest of the bursts, newest first. */
    public static List<Burst> largest(List<Burst> bursts, int count) {
        return bursts.stream()
                .sorted(Comparator.comparingDouble(Burst::size).reversed())
                .limit(count)
                .sorted(Comparator.comparingLong(Burst::from).reversed())
                .toList();
    }

    public long from() {
        return steps.getFirst().from();
    }

    public long to() {
        return steps.getLast().to();
    }

    public boolean isCutOff() {
        return startUnseen || endUnseen || gapSeconds() > 0;
    }

    /** How many of its seconds have no backlog on record. */
    public double gapSeconds() {
        List<TraceStep> seen = steps.stream().filter(TraceStep::knowsBacklog).toList();
        return IntStream.range(1, seen.size())
                .filter(index -> !seen.get(index).follows(seen.get(index - 1)))
                .mapToDouble(
                        index -> (seen.get(index).from() - seen.get(index - 1).to()) / 1000.0)
                .sum();
    }

    /** Whether most of its backlog was of jobs that came earlier, and were requeued or fell due. */
    public boolean isOfOldJobs() {
        return !startUnseen && peakBacklog() > 2 * arrived() && gapSeconds() == 0;
    }

    /** The jobs that arrived, or the peak backlog if that is larger, as when jobs were requeued or arrived in a gap. */
    public double size() {
        return peakBacklog() > arrived() ? peakBacklog() : arrived();
    }

    double arrived() {
        return trace().total(TraceStep::arrived);
    }

    public double peakRate() {
        return trace().peak(TraceStep::peakRate);
    }

    public double peakBacklog() {
        return trace().peak(TraceStep::peakBacklog);
    }

    public double worstWait() {
        return trace().peak(TraceStep::oldestWait);
    }

    /** From its start until the backlog was nearly gone, which can be before the arrivals slow down. */
    public double secondsToClear() {
        double nearlyGone = Math.max(BurstFinder.NEGLIGIBLE_JOBS, peakBacklog() / 200);
        return steps.reversed().stream()
                .filter(step -> step.peakBacklog() > nearlyGone)
                .mapToDouble(step -> (step.to() - from()) / 1000.0)
                .findFirst()
                .orElse(Double.isNaN(nearlyGone) ? Double.NaN : 0);
    }

    /** The least reliable origin among its steps. */
    public HistoryOrigin origin() {
        return Collections.max(steps.stream().map(TraceStep::origin).toList());
    }

    Trace trace() {
        return new Trace(steps);
    }
}
