package weir.monitor.findings;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Place;
import weir.model.Rates;

/**
 * A place as the rules see it: its numbers now, and what is remembered of it.
 *
 * @param id null for all the jobs that are watched
 * @param rates over ten seconds, or over the minute where few attempts end
 * @param trend over the last minute
 */
record Site(
        Survey survey,
        Dimension.@Nullable Value id,
        Place place,
        long waiting,
        double oldestWait,
        long atWork,
        @Nullable Rates rates,
        @Nullable Rates trend,
        Activity activity) {
    boolean isWhole() {
        return id == null;
    }

    boolean is(Dimension dimension) {
        return id != null && id.dimension() == dimension;
    }

    boolean contains(Cell cell) {
        return id == null || id.name().equals(cell.names().of(id.dimension()));
    }

    List<Cell> cells() {
        return survey.cellsOf(id);
    }

    double now() {
        return survey.now();
    }

    /** Up to the last count, since a later one may simply not have been counted yet. */
    double secondsSinceAttemptEnded() {
        return survey.countedAt() - activity.lastEnd();
    }

    /** Such as "40 waiting, the oldest for 13m". */
    String describeBacklog() {
        return isWhole()
                ? survey.backlog().describe()
                : Format.count(waiting) + " waiting, " + (waiting == 1 ? "" : "the oldest ") + "for "
                        + Format.duration(oldestWait);
    }
}
