package weir.ui.chart;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.css.PseudoClass;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import weir.scale.ChartUnit;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/** Names each series beside its latest value, or the one at the crosshair. A click switches a series off. */
final class Legend<T> extends FlowPane {
    private record Entry(ToggleButton button, Label value) {}

    private static final PseudoClass POINTED = PseudoClass.getPseudoClass("pointed");

    private final Map<Series<T>, Entry> entries = new LinkedHashMap<>();
    private final ChartUnit unit;

    Legend(List<Series<T>> all, ChartUnit unit, Runnable toggled) {
        this.unit = unit;
        getStyleClass().add("time-legend");
        for (Series<T> series : all) {
            Label value = Nodes.label(ChartUnit.UNKNOWN, "strong");
            ToggleButton button =
                    new ToggleButton("", new HBox(swatch(series), Nodes.label(series.name(), "muted"), value));
            button.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
            button.setSelected(true);
            Hint.set(button, series.definition() + "\nClick to hide or show it.");
            button.selectedProperty().subscribe((_, _) -> toggled.run());
            entries.put(series, new Entry(button, value));
            getChildren().add(button);
        }
    }

    static Region swatch(Series<?> series) {
        Region swatch = Nodes.styled(new Region(), "dot");
        swatch.setStyle("-color-state: " + series.colour());
        return swatch;
    }

    boolean isShown(Series<T> series) {
        return Objects.requireNonNull(entries.get(series)).button().isSelected();
    }

    void show(@Nullable T point, boolean pointedAt) {
        pseudoClassStateChanged(POINTED, pointedAt);
        entries.forEach((series, entry) -> {
            String value = unit.format(point == null ? Double.NaN : series.of(point));
            entry.value().setText(value);
            entry.button().setAccessibleText(series.name() + " " + value);
        });
    }
}
