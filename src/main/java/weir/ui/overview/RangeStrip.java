package weir.ui.overview;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import weir.scale.TimeRange;
import weir.ui.chart.TimeView;
import weir.ui.export.IncidentButton;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** Shows while the charts are held on a range, as after a drag, and leads to its Breakdown and its incident report. */
final class RangeStrip extends HBox {
    private final TimeView view;

    RangeStrip(QueueContext context, TimeView view) {
        super(8);
        this.view = view;
        setAlignment(Pos.CENTER_LEFT);
        setMinHeight(USE_PREF_SIZE);
        Label period = Nodes.label("", "strong");
        view.subscribe(_ -> {
            boolean held = !view.isLive() && past().length() > 0;
            Nodes.setShown(this, held);
            if (held && getChildren().isEmpty()) {
                getChildren()
                        .addAll(
                                period,
                                Nodes.control(
                                        Nodes.button(
                                                "Break it down",
                                                () -> context.navigation().showBreakdown(past()),
                                                Styles.SMALL),
                                        "range-breakdown",
                                        "Shows this range by queue, kind, tenant and worker."),
                                Nodes.styled(IncidentButton.of(context, this::past), Styles.SMALL),
                                new Spacer());
            }
            period.setText(held ? past().describe(context.zone().getValue()) : "");
        });
    }

    /** The view can reach into the future, for a projection. */
    private TimeRange past() {
        return new TimeRange(view.getValue().from(), Math.min(view.getValue().to(), view.now()));
    }
}
