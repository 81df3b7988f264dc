package weir.ui.chart;

import java.time.ZoneId;
import java.util.List;
import javafx.scene.text.TextAlignment;
import weir.scale.ChartUnit;
import weir.scale.TimeRange;
import weir.scale.TimeTicks;
import weir.scale.TimeTicks.Tick;
import weir.scale.ValueAxis;

/** A chart's grid and the labels on its two axes. */
record Axes(ValueAxis values, List<Tick> times) {
    Axes(double peak, ChartUnit unit, TimeRange range, ZoneId zone, double widthEms, double heightEms) {
        this(
                ValueAxis.reaching(peak, unit, Math.clamp((int) (heightEms / 2.2), 2, 6)),
                TimeTicks.of(range, zone, Math.min(12, (int) (widthEms / 5.8))));
    }

    void drawGrid(Plot plot) {
        for (Tick tick : times) {
            plot.band(plot.x(tick.millis()), 1, Palette.GRID);
        }
        for (int level = 0; level <= values.steps(); level++) {
            String colour = level == 0 ? Palette.AXIS : Palette.GRID;
            plot.rectangle(
                    plot.left(), plot.y(level * values.step()), plot.area().getWidth(), 1, colour);
        }
    }

    void drawLabels(Plot plot) {
        for (int level = 0; level <= values.steps(); level++) {
            double value = level * values.step();
            plot.text(values.unit().tick(value), plot.left() - plot.em() / 2, plot.y(value), TextAlignment.RIGHT);
        }
        for (Tick tick : times) {
            double x = plot.x(tick.millis());
            if (plot.fits(tick.label(), 2 * (plot.right() + plot.em() - x))) {
                plot.text(tick.label(), x, plot.bottom() + 1.1 * plot.em(), TextAlignment.CENTER);
            }
        }
    }
}
