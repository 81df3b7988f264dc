package weir.ui.chart;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.geometry.HPos;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.shape.Rectangle;
import weir.scale.ChartUnit;
import weir.scale.TimeTicks;
import weir.ui.kit.Nodes;

/** A line at one time, with the values there. It lies over the canvas, so that moving it redraws nothing. */
final class Crosshair<T> extends Group {
    private static final int MAX_EVENTS = 3;
    private static final int EVENTS_WIDTH = 280;

    private final Rectangle line = Nodes.styled(new Rectangle(), "crosshair-line");
    private final GridPane readout = Nodes.styled(new GridPane(), "readout");
    private final Label time = Nodes.label("", "strong");
    private final Label remark = Nodes.label("", "muted");
    private final Label events = Nodes.message("strong");
    private final Map<Series<T>, Label> values = new LinkedHashMap<>();
    private final ChartUnit unit;

    Crosshair(List<Series<T>> all, ChartUnit unit) {
        this.unit = unit;
        readout.add(time, 0, 0, 3, 1);
        for (Series<T> series : all) {
            Label value = Nodes.label("", "strong");
            GridPane.setHalignment(value, HPos.RIGHT);
            GridPane.setHgrow(value, Priority.ALWAYS);
            values.put(series, value);
            readout.addRow(values.size(), Legend.swatch(series), Nodes.label(series.name(), "muted"), value);
        }
        readout.add(remark, 0, values.size() + 1, 3, 1);
        readout.add(events, 0, values.size() + 2, 3, 1);
        events.setMaxWidth(EVENTS_WIDTH);
        events.setWrapText(false);
        getChildren().addAll(line, readout);
        setManaged(false);
        setMouseTransparent(true);
    }

    /** Only the chart being pointed at is covered by a readout; the others answer in their legends. */
    void setReadoutVisible(boolean visible) {
        readout.setVisible(visible);
    }

    void show(Plot plot, ChartPoints<T> points, long millis, Optional<T> point, ZoneId zone, List<Marker> markers) {
        long at = point.map(points::millis).orElse(millis);
        time.setText(TimeTicks.moment(at, zone));
        values.forEach((series, value) ->
                value.setText(unit.format(point.map(series::of).orElse(Double.NaN))));
        remark.setText(point.map(points::origin).orElse("no data"));
        Nodes.setShown(remark, point.map(points.reconstructed()::test).orElse(true));
        double x = Math.floor(plot.x(millis));
        events.setText(markers.stream()
                .filter(marker -> Math.abs(plot.x(marker.millis()) - x) <= plot.em() / 2)
                .limit(MAX_EVENTS)
                .map(Marker::text)
                .collect(Collectors.joining("\n")));
        line.setX(x);
        line.setY(plot.top());
        line.setWidth(1);
        line.setHeight(plot.bottom() - plot.top());
        readout.autosize();
        boolean roomAtRight = x + plot.em() + readout.getWidth() <= plot.right();
        readout.relocate(
                Math.rint(roomAtRight ? x + plot.em() : x - plot.em() - readout.getWidth()),
                Math.rint(Math.min(plot.top(), plot.bottom() - readout.getHeight())));
    }
}
