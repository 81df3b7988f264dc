package weir.ui.capacity;

import java.util.List;
import javafx.scene.chart.LineChart;
import javafx.scene.chart.NumberAxis;
import javafx.scene.chart.XYChart;
import javafx.util.StringConverter;
import weir.report.ChartData;
import weir.scale.ChartUnit;
import weir.scale.ValueAxis;
import weir.ui.kit.Hint;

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
        figure.rows()
                .forEach(row -> dots.getData()
                        .add(new XYChart.Data<>(row.x(), row.values().getFirst())));
        chart.getData().add(dots);
        for (XYChart.Data<Number, Number> dot : dots.getData()) {
            Hint.set(
                    dot.getNode(),
                    figure.across() + ": "
                            + ChartUnit.COUNT.format(dot.getXValue().doubleValue()) + "\n"
                            + figure.lines().getFirst().name() + ": "
                            + figure.unit().format(dot.getYValue().doubleValue()));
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
        axis.setTickLabelFormatter(new StringConverter<>() {
            @Override
            public String toString(Number value) {
                return scale.unit().tick(value.doubleValue());
            }

            @Override
            public Number fromString(String text) {
                throw new UnsupportedOperationException("An axis never reads its labels");
            }
        });
        return axis;
    }
}
