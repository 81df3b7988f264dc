package weir.action.preview;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.scan.PacedReader;

/** What a preview shows beside its totals: its first jobs by name, and where the revived ones stand in line. */
record PreviewSummary(List<Preview.Line> lines, @Nullable PlaceInLine place) {
    /** Reads the names and the place in line together. A preview can do without the place. */
    static PreviewSummary read(PacedReader reader, ActionPlan plan, JobDecider decider) {
        List<String> keys = plan.lines().stream().map(Preview.Line::job).toList();
        return reader.read(transaction -> {
            Batch batch = new Batch();
            Supplier<Map<String, String>> asked = JobNames.of(batch, plan.queue(), keys);
            Supplier<@Nullable PlaceInLine> place = decider.placeInLine(batch);
            Map<String, String> names = transaction.tryRun(batch)
                    ? asked.get()
                    : transaction.run(alone -> JobNames.of(alone, plan.queue(), keys));
            return new PreviewSummary(
                    plan.lines().stream()
                            .map(line -> new Preview.Line(
                                    line.job(),
                                    names.getOrDefault(line.job(), line.job()),
                                    line.change(),
                                    line.skipped()))
                            .toList(),
                    place.get());
        });
    }
}
