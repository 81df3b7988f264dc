package weir.ui.reading;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.scan.FullScan;
import weir.ui.kit.Nodes;

/**
 * The progress of a long read, with a Stop button. Afterwards it keeps showing why a table scan was needed, and the
 * index that would avoid it.
 */
public final class ProgressStrip extends VBox {
    private final Label activity = Nodes.unshrinkable("");
    private final ProgressBar bar = new ProgressBar(0);
    private final HBox progress;
    private final Label reason = Nodes.message("muted", "small");
    private final Label indexSql = Nodes.paragraph("", "mono", "small");
    private final HBox advice;
    private boolean showsAdvice = true;

    /** @param stopped runs after the user has stopped the task */
    public ProgressStrip(ReadTask task, String what, Runnable stopped) {
        super(3);
        getStyleClass().add("progress-strip");
        Button stop = Nodes.button(
                "Stop",
                () -> {
                    task.cancel();
                    stopped.run();
                },
                Styles.SMALL);
        activity.setText(what);
        bar.setMaxWidth(Double.MAX_VALUE);
        progress = Nodes.row(10, activity, Nodes.growing(bar), stop);
        advice = Nodes.row(
                6, indexSql, Nodes.iconButton(Feather.COPY, "Copy the SQL", () -> Nodes.copy(indexSql.getText())));

        getChildren().addAll(progress, reason, advice);
        explain(null);
        task.status().subscribe(this::show);
    }

    /** For a strip beside another that already gives the same advice. */
    public ProgressStrip withoutAdvice() {
        showsAdvice = false;
        return this;
    }

    public void setActivity(String what) {
        activity.setText(what);
    }

    public void explain(@Nullable FullScan scan) {
        String sql = scan == null ? null : scan.cure();
        reason.setText(scan == null ? "" : scan.reason() + (sql == null ? "" : " This index would help:"));
        indexSql.setText(sql == null ? "" : sql);
        Nodes.setShown(advice, sql != null);
        Nodes.setShown(this, progress.isVisible() || scan != null);
    }

    private void show(ReadTask.@Nullable Status status) {
        Nodes.setShown(progress, status != null);
        bar.setProgress(status == null ? 0 : status.fraction());
        if (showsAdvice && status != null && status.scan() != null) {
            explain(status.scan());
        }
        Nodes.setShown(this, status != null || reason.isVisible());
    }
}
