package weir.capacity;

import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.history.HistoryOrigin;

/**
 * A stretch in which a backlog stood, or jobs came far faster than usual. NaN is unknown.
 *
 * @param intervals oldest first; a short gap may lie between two
 * @param tenants largest first; empty if they are not on record
 * @param startUnseen it was under way when the record begins or resumes, so its figures are lower bounds
 * @param endUnseen it was still under way when the record ends or breaks off
 */
public record Burst(List<TraceStep> intervals, List<Share> tenants, boolean startUnseen, boolean endUnseen) {
    /** A tenant's part in a burst's waiting or, where none is on record, in its arrivals. Jobs that name no tenant have a null one. */
    public record Share(@Nullable String tenant, double part) {}

    Burst withTenants(List<Share> shares) {
        return new Burst(intervals, shares, startUnseen, endUnseen);
    }

    public long from() {
        return intervals.getFirst().from();
    }

    public long to() {
        return intervals.getLast().to();
    }

    public boolean isCutOff() {
        return startUnseen || endUnseen || gapSeconds() > 0;
    }

    /** The time within it for which its backlog is not on record. */
    public double gapSeconds() {
        List<TraceStep> seen =
                intervals.stream().filter(TraceStep::knowsBacklog).toList();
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

    /** The jobs that arrived. Where they came unseen or were requeued, the backlog shows more of them. */
    public double size() {
        return peakBacklog() > arrived() ? peakBacklog() : arrived();
    }

    double arrived() {
        return new Trace(intervals).total(TraceStep::arrived);
    }

    public double peakRate() {
        return peak(TraceStep::peakRate);
    }

    public double peakBacklog() {
        return peak(TraceStep::peakBacklog);
    }

    public double worstWait() {
        return peak(TraceStep::oldestWait);
    }

    /** From its start until the backlog had all but gone, which can be before the arrivals ease. */
    public double secondsToClear() {
        double gone = Math.max(BurstFinder.TRIFLE_JOBS, peakBacklog() / 200);
        return intervals.reversed().stream()
                .filter(interval -> interval.peakBacklog() > gone)
                .mapToDouble(interval -> (interval.to() - from()) / 1000.0)
                .findFirst()
                .orElse(Double.isNaN(gone) ? Double.NaN : 0);
    }

    /** The least certain of its parts. */
    public HistoryOrigin origin() {
        return intervals.stream()
                .map(TraceStep::origin)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private double peak(ToDoubleFunction<TraceStep> measure) {
        return new Trace(intervals).peak(measure);
    }
}
