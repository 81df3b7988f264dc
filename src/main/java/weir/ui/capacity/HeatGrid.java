package weir.ui.capacity;

import java.time.DayOfWeek;
import javafx.scene.control.Label;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import weir.capacity.HeatMap;
import weir.report.ReviewWording;
import weir.ui.kit.Nodes;

/** The heat map, over a line that gives its scale or the hour under the pointer. */
final class HeatGrid extends GridPane {
    private static final int HOURS_A_LABEL = 3;

    HeatGrid(HeatMap map) {
        getStyleClass().add("heat-grid");
        Label key = Nodes.label(ReviewWording.heatKey(map), "muted", "small");
        getColumnConstraints().add(new ColumnConstraints());
        for (int hour = 0; hour < HeatMap.HOURS; hour++) {
            ColumnConstraints column = new ColumnConstraints(0, 0, Double.MAX_VALUE);
            column.setHgrow(Priority.ALWAYS);
            getColumnConstraints().add(column);
            if (hour % HOURS_A_LABEL == 0) {
                add(Nodes.label(hour + ":00", "muted", "small"), hour + 1, 0, HOURS_A_LABEL, 1);
            }
        }
        for (DayOfWeek day : DayOfWeek.values()) {
            Label name = Nodes.unshrinkable(ReviewWording.day(day), "muted", "small", "day");
            add(name, 0, day.getValue());
            for (int hour = 0; hour < HeatMap.HOURS; hour++) {
                double rate = map.rate(day, hour);
                String words = ReviewWording.hour(map, day, hour);
                Region cell = Nodes.styled(new Region(), Double.isNaN(rate) ? "unrecorded" : "heat");
                cell.setOpacity(Double.isNaN(rate) ? 1 : ReviewWording.heat(map, rate));
                cell.setAccessibleText(words);
                cell.setOnMouseEntered(_ -> key.setText(words));
                setVgrow(cell, Priority.ALWAYS);
                add(cell, hour + 1, day.getValue());
            }
        }
        setOnMouseExited(_ -> key.setText(ReviewWording.heatKey(map)));
        add(key, 1, DayOfWeek.values().length + 1, HeatMap.HOURS, 1);
    }
}
