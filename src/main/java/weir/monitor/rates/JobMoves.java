package weir.monitor.rates;

import org.jspecify.annotations.Nullable;
import weir.model.Moves;
import weir.monitor.tracking.JobVersion;

/**
 * What one job did between two polls.
 *
 * @param row the job's row after its moves, or its last one if that is gone
 * @param worker who made them, though the row may no longer say
 * @param waitedSince when it had become claimable, in epoch seconds
 * @param runSeconds how long its last attempt took; NaN if none ended or nothing tells
 * @param guessed its row leaves room for another reading
 * @param earlier its row before the moves, or the same row if only one was seen
 */
public record JobMoves(
        JobVersion row,
        @Nullable String worker,
        Moves moves,
        double waitedSince,
        double runSeconds,
        boolean guessed,
        JobVersion earlier) {
    public JobMoves(
            JobVersion row,
            @Nullable String worker,
            Moves moves,
            double waitedSince,
            double runSeconds,
            boolean guessed) {
        this(row, worker, moves, waitedSince, runSeconds, guessed, row);
    }

    public JobMoves from(JobVersion before) {
        return new JobMoves(row, worker, moves, waitedSince, runSeconds, guessed, before);
    }

    public JobMoves asGuess() {
        return new JobMoves(row, worker, moves, waitedSince, runSeconds, true, earlier);
    }
}
