package weir.monitor.line;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Moves;
import weir.monitor.rates.JobMoves;
import weir.monitor.tracking.JobVersion;

/** What the jobs of one named queue did between two polls. {@link LineLog} fills it in once, and then it is only read. */
final class QueueStep {
    /** A job that was scheduled for longer than this was in sight before it fell due, so it is no surprise arrival. */
    private static final double MAX_ARRIVAL_DELAY_SECONDS = 10;

    /** Jobs that take about as long as each other. */
    record Kind(@Nullable String queue, @Nullable String name) {
        static Kind of(JobVersion row) {
            return new Kind(row.counted().queue(), row.kind());
        }
    }

    record Group(Kind kind, double priority) {}

    static final class Tally {
        long started;
        long arrived;
        long ended;
        /** At the end of the step. */
        long running;
        /** The failed attempts that will be followed by another, and the sum of their back-offs. */
        long retries;

        double backOffSeconds;
        /** The attempts whose rows give a start and a finish, and the sum of their run times. */
        long timed;

        double timedSeconds;
    }

    final Map<Group, Tally> tallies = new HashMap<>(2);
    /** Some job waited throughout, so the workers took as many as they could. */
    boolean backlogged;
    /** One of the jobs that started, as it stood in line. */
    @Nullable
    JobVersion sample;

    Tally tallyOf(JobVersion row) {
        return tallies.computeIfAbsent(new Group(Kind.of(row), row.priority()), _ -> new Tally());
    }

    long started() {
        return tallies.values().stream().mapToLong(tally -> tally.started).sum();
    }

    void add(JobMoves job, double now) {
        JobVersion row = job.row();
        Moves moves = job.moves();
        Tally tally = tallyOf(row);
        tally.started += moves.started();
        tally.arrived += row.ready() - row.enqueued() > MAX_ARRIVAL_DELAY_SECONDS ? 0 : moves.arrived();
        tally.ended += moves.attemptsEnded();
        if (row.ready() != Double.POSITIVE_INFINITY) {
            tally.retries += moves.backedOff();
            tally.backOffSeconds += moves.backedOff() > 0 && row.ready() > now ? row.ready() - now : 0;
        }
        if (moves.attemptsEnded() > 0 && row.finished() > row.started()) {
            tally.timed++;
            tally.timedSeconds += row.finished() - row.started();
        }
        JobVersion earlier = job.earlier();
        // A job that was hurried and taken between two polls did not start from the place at which it was last seen.
        boolean moved = Double.compare(earlier.priority(), row.priority()) != 0 || earlier.ready() > now;
        if (moves.started() > 0 && !moved && !(row.ready() < earlier.ready())) {
            sample = earlier;
        }
    }
}
