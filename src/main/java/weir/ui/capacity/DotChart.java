package weir.ui.capacity;

import java.util.List;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import weir.report.ChartData;
import weir.scale.ChartUnit;
import weir.scale.ValueAxis;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;

/** A scatter chart of a few hundred points, with a dashed line at its target or plateau. */
final class DotChart {
    private DotChart() {}

    static LineChart<Number, Number> of(ChartData figure) {
        NumberAxis along = axis(figure.along());
        ChartData.Level level = figure.level();
        along.setLabel(figure.across() + (level == null ? "" : "   (dashed: " + level.label() + ")"));
        LineChart<Number, Number> chart = new LineChart<>(along, axis(figure.up()));
        chart.getStyleClass()
                .addAll("dot-chart", "state-" + figure.lines().getFirst().colour());
        chart.setAnimated(false);
        chart.setLegendVisible(false);
        chart.setAccessibleText(figure.title());
        XYChart.Series<Number, Number> dots = new XYChart.Series<>();
        chart.getData().add(dots);
        for (ChartData.Row row : figure.rows()) {
            double value = row.values().getFirst();
            XYChart.Data<Number, Number> dot = new XYChart.Data<>(row.x(), value);
            dots.getData().add(dot);
            String across = figure.across() + ": " + ChartUnit.COUNT.format(row.x());
            Hint.set(
                    dot.getNode(),
                    across + "\n" + figure.lines().getFirst().name() + ": "
                            + figure.unit().format(value));
        }
        if (level != null) {
            XYChart.Series<Number, Number> line = new XYChart.Series<>();
            List.of(0.0, figure.along().end()).forEach(x -> line.getData().add(new XYChart.Data<>(x, level.value())));
            chart.getData().add(line);
        }
        return chart;
    }

    private static NumberAxis axis(ValueAxis scale) {
        NumberAxis axis = new NumberAxis(0, scale.end(), scale.step());
        axis.setMinorTickVisible(false);
        axis.setTickLabelFormatter(Nodes.wording(value -> scale.unit().tick(value.doubleValue())));
        return axis;
    }
}
