package weir.ui.reading;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import weir.scan.FullScan;
import weir.ui.kit.Nodes;

/** Shows a long read with a way to stop it. What a scan costs, and the index that would spare it, stay in view after. */
public final class ProgressStrip extends VBox {
    private final Label doing = Nodes.label("");
    private final ProgressBar bar = new ProgressBar(0);
    private final HBox progress;
    private final Label reason = Nodes.paragraph("", "muted", "small");
    private final Label cure = Nodes.paragraph("", "mono", "small");
    private final HBox advice;
    private boolean advises = true;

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
        doing.setText(what);
        doing.setMinWidth(USE_PREF_SIZE);
        bar.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(bar, Priority.ALWAYS);
        progress = Nodes.row(10, doing, bar, stop);
        advice = Nodes.row(6, cure, Nodes.iconButton(Feather.COPY, "Copy the SQL", () -> Nodes.copy(cure.getText())));

        getChildren().addAll(progress, reason, advice);
        explain(null);
        task.status().subscribe(this::show);
    }

    /** For a strip beside another that already gives the same advice. */
    public ProgressStrip withoutAdvice() {
        advises = false;
        return this;
    }

    public void setDoing(String what) {
        doing.setText(what);
    }

    public void explain(@Nullable FullScan scan) {
        String sql = scan == null ? null : scan.cure();
        reason.setText(scan == null ? "" : scan.reason() + (sql == null ? "" : " This index would help:"));
        cure.setText(sql == null ? "" : sql);
        Nodes.show(reason, scan != null);
        Nodes.show(advice, sql != null);
        Nodes.show(this, progress.isVisible() || scan != null);
    }

    private void show(ReadTask.@Nullable Status status) {
        Nodes.show(progress, status != null);
        bar.setProgress(status == null ? 0 : status.fraction());
        if (advises && status != null && status.scan() != null) {
            explain(status.scan());
        }
        Nodes.show(this, status != null || reason.isVisible());
    }
}
