package weir.ui.failures;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javafx.css.PseudoClass;
import org.kordamp.ikonli.feather.Feather;
import weir.jobs.failures.FailureGroup;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Format;
import weir.ui.kit.Nodes;
import weir.ui.reading.JobTexts;
import weir.ui.reading.LiveColumn;

/** The columns of the failure groups: those that the queue has. */
final class GroupColumns {
    private static final PseudoClass KILLERS = PseudoClass.getPseudoClass("killers");

    private GroupColumns() {}

    static List<LiveColumn<FailureGroup>> of(Capabilities queue, Supplier<Instant> readAt) {
        List<LiveColumn<FailureGroup>> columns = new ArrayList<>();
        columns.add(new LiveColumn<>("Error", 480, (cell, group) -> {
            cell.setText(group.title());
            boolean killsWorkers = group.killsWorkers() || group.killedWorkers();
            cell.setGraphic(killsWorkers ? Nodes.icon(Feather.ALERT_OCTAGON, "bad") : null);
            cell.pseudoClassStateChanged(KILLERS, killsWorkers);
        }));
        columns.add(LiveColumn.number("Jobs", 80, group -> Format.count(group.count())));
        if (queue.knowsEnqueueTimes() || queue.knowsFinishTimes()) {
            columns.add(trend());
        }
        for (Dimension dimension : GroupPane.dimensions(queue)) {
            columns.add(LiveColumn.text(dimension.title() + "s", 170, group -> largest(group.countsBy(dimension))));
        }
        if (queue.knowsEnqueueTimes() || queue.knowsFinishTimes()) {
            // Without a finish time, the row tells only when the job came.
            int width = queue.knowsFinishTimes() ? 105 : 125;
            String seen = queue.knowsFinishTimes() ? " seen" : " enqueued";
            columns.add(LiveColumn.number(
                            "First" + seen, width, (FailureGroup group) -> JobTexts.ago(group.first(), readAt.get()))
                    .explained("The oldest job of the group, by the latest time that its row records."));
            columns.add(LiveColumn.number(
                            "Last" + seen, width, (FailureGroup group) -> JobTexts.ago(group.last(), readAt.get()))
                    .explained("The newest job of the group. If that is recent, the failure is still happening."));
        }
        return columns;
    }

    private static LiveColumn<FailureGroup> trend() {
        LiveColumn<FailureGroup> column = new LiveColumn<>("Trend", 200, (cell, group) -> {
            TrendBars bars = cell.getGraphic() instanceof TrendBars kept ? kept : new TrendBars();
            bars.show(group.trend());
            cell.setGraphic(bars);
            cell.setText(group.trend().words());
        });
        return column.keepingWidth()
                .explained(
                        "The group's jobs by the latest time that their rows record, over the chosen time or else the last 24"
                                + " hours. The word compares the last sixth with the rest. Jobs that were retried since are not in it.");
    }

    /** Such as "acme +3". */
    private static String largest(List<Map.Entry<String, Long>> counts) {
        if (counts.isEmpty()) {
            return "";
        }
        return counts.getFirst().getKey() + (counts.size() == 1 ? "" : " +" + Format.count(counts.size() - 1L));
    }
}
