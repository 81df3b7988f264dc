package weir.ui.action;

import java.util.List;
import java.util.Map;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.action.preview.PlaceInLine;
import weir.action.preview.Preview;
import weir.action.write.ActionResult;
import weir.model.Format;
import weir.ui.kit.Nodes;
import weir.ui.reading.LiveColumn;
import weir.ui.reading.LiveTable;

/** Which rows change and how, which are skipped and why: as a preview promises it, or as it turned out. */
final class PreviewPane extends VBox {
    private static final int ROWS_IN_VIEW = 5;

    private PreviewPane(String summary) {
        getStyleClass().add("action-preview");
        getChildren().add(Nodes.paragraph(summary, "strong"));
    }

    static PreviewPane of(Preview preview, @Nullable Double completionsPerSecond) {
        PreviewPane pane = new PreviewPane(preview.summary());
        pane.addCounts(preview.transitions(), preview.skips(), preview);
        int otherLines = preview.transitions().size()
                + preview.skips().size()
                + preview.notes().size();
        // The table shrinks as the text grows, so that the dialog fits a small screen.
        pane.addJobs(
                preview.plan().switchChange() == null ? preview.lines() : List.of(),
                preview.changing() + preview.skipped(),
                Math.clamp(ROWS_IN_VIEW + 4L - otherLines, 2, ROWS_IN_VIEW));
        preview.notes().forEach(note -> pane.addNote(Feather.INFO, note));
        PlaceInLine overtaking = preview.placeInLine();
        if (overtaking != null) {
            pane.addNote(Feather.CLOCK, overtaking.describe(completionsPerSecond));
        }
        return pane;
    }

    static PreviewPane of(Preview preview, ActionResult result) {
        PreviewPane pane = new PreviewPane(result.outcome().describeWithStatus());
        pane.addCounts(Map.of(), result.outcome().skips(), preview);
        List<Preview.Line> late = result.skippedLate().entrySet().stream()
                .map(skip -> new Preview.Line(
                        skip.getKey(), skip.getKey(), skip.getValue().word(), true))
                .toList();
        pane.addJobs(late, late.size(), ROWS_IN_VIEW);
        String problem = result.outcome().problem();
        if (problem != null) {
            pane.addNote(Feather.ALERT_TRIANGLE, problem);
        }
        if (result.outcome().inDoubt() > 0) {
            pane.addNote(
                    Feather.HELP_CIRCLE, "Weir finds out what became of the jobs in doubt once the database answers.");
        }
        return pane;
    }

    private void addCounts(Map<String, Integer> transitions, Map<String, Integer> skips, Preview preview) {
        GridPane grid = Nodes.styled(new GridPane(), "action-counts");
        transitions.forEach((words, jobs) -> grid.addRow(grid.getRowCount(), count(jobs), Nodes.label(words)));
        skips.forEach((word, jobs) -> grid.addRow(
                grid.getRowCount(),
                count(jobs),
                Nodes.paragraph("skipped, " + word + ". " + preview.explain(word), "warn")));
        getChildren().add(grid);
    }

    private static Label count(int jobs) {
        Label count = Nodes.unshrinkable(Format.count(jobs), "strong");
        GridPane.setHalignment(count, HPos.RIGHT);
        GridPane.setValignment(count, VPos.TOP);
        return count;
    }

    private void addJobs(List<Preview.Line> lines, int all, int inView) {
        if (lines.isEmpty()) {
            return;
        }
        LiveTable<Preview.Line> table = new LiveTable<>("action-jobs", "The jobs and their changes", _ -> {});
        String which =
                lines.size() < all ? Format.count(lines.size()) + " of the " + Format.counted(all, "job") : "Job";
        table.addColumn(LiveColumn.text(which, 350, Preview.Line::name));
        table.addColumn(LiveColumn.text("Change", 230, line -> (line.skipped() ? "skipped, " : "") + line.change()));
        table.fill(lines);
        table.showRows(Math.min(lines.size(), inView));
        getChildren().add(table);
    }

    private void addNote(Feather icon, String sentence) {
        Label note = Nodes.paragraph(sentence, "action-note");
        note.setGraphic(Nodes.icon(icon));
        getChildren().add(note);
    }
}
