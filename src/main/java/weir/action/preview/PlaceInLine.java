package weir.action.preview;

import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * Where revived jobs come to stand in line. Each named queue is a line of its own.
 *
 * @param revived the jobs that join the backlog
 * @param waiting the other jobs that workers would take after the first of those; null if that is not known
 * @param behind those that they would take before it
 * @param lines the named queues that they join; the two counts are sums over these
 * @param oneLine Weir watches only this line, so the queue's rate is the line's rate
 */
public record PlaceInLine(int revived, @Nullable Long waiting, long behind, int lines, boolean oneLine) {

    /** Whether {@link #describe} has use for a rate. */
    public boolean delaysOthers() {
        return oneLine && waiting != null && waiting > 0;
    }

    /** As a sentence, given the rate at which the queue finishes jobs, where that is known. */
    public String describe(@Nullable Double completionsPerSecond) {
        if (waiting == null) {
            return "Weir cannot tell " + (revived == 1 ? "its place" : "their places") + " among the waiting jobs.";
        }
        String overtaken = waiting == 0 ? "no waiting job" : Format.counted(waiting, "waiting job");
        if (lines > 1) {
            return "They join " + Format.counted(lines, "named queue")
                    + ", each at a place of its own. In all, they go ahead of " + overtaken + ".";
        }
        String place = (revived == 1 ? "It goes " : "The first of them goes ")
                + (behind == 0 ? "" : "behind " + Format.count(behind) + " and ") + "ahead of "
                + overtaken + ".";
        if (!delaysOthers() || completionsPerSecond == null || completionsPerSecond <= 0) {
            return place;
        }
        double seconds = revived / completionsPerSecond;
        String delay = seconds < 1
                ? " will hardly be delayed."
                : " will wait up to about " + Format.duration(seconds) + " longer.";
        return place + " " + (waiting == 1 ? "That job" : "Those") + delay;
    }
}
