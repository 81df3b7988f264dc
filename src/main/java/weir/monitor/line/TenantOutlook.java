package weir.monitor.line;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.Format;

/**
 * A tenant's unfinished and failed jobs. A count is null until all such jobs are known.
 *
 * @param running without those that are stuck
 * @param failed with the partial jobs
 * @param active of the jobs that wait or run; null if there are none
 */
public record TenantOutlook(
        long waiting,
        long running,
        long stuck,
        @Nullable Long scheduled,
        @Nullable Long failed,
        @Nullable Outlook active) {
    /** Such as "212 waiting, 3 failed, all done by about 09:40." */
    public String sentence(ZoneId zone) {
        List<String> parts = new ArrayList<>(List.of((waiting == 0 ? "None" : Format.count(waiting)) + " waiting"));
        addCount(parts, running, "running");
        addCount(parts, stuck, "stuck");
        addCount(parts, failed, "failed");
        if (active != null && active.finishesIn() != null) {
            parts.add("all done by about " + active.finishTime(active.finishesIn(), zone));
        }
        return String.join(", ", parts) + "."
                + (active == null || active.whyNoTime() == null ? "" : " " + active.noTime(false))
                + (scheduled == null || scheduled == 0 ? "" : " " + Format.count(scheduled) + " scheduled for later.")
                + (failed == null ? " Failed jobs are not counted yet." : "");
    }

    private static void addCount(List<String> parts, @Nullable Long count, String word) {
        if (count != null && count > 0) {
            parts.add(Format.count(count) + " " + word);
        }
    }
}
