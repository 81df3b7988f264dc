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
    static Axes fitting(double peak, ChartUnit unit, TimeRange range, ZoneId zone, double widthEms, double heightEms) {
        return new Axes(
                ValueAxis.reaching(peak, unit, Math.clamp((int) (heightEms / 2.2), 2, 6)),
                TimeTicks.of(range, zone, Math.min(12, (int) (widthEms / 5.8))));
    }

    void drawGrid(Plot plot) {
        for (Tick tick : times) {
            plot.rectangle(plot.x(tick.millis()), plot.top(), 1, plot.bottom() - plot.top(), Palette.GRID);
        }
        for (int level = 0; level <= values.steps(); level++) {
            plot.rectangle(
                    plot.left(),
                    plot.y(level * values.step()),
                    plot.right() - plot.left(),
                    1,
                    level == 0 ? Palette.AXIS : Palette.GRID);
        }
    }

    void drawLabels(Plot plot) {
        for (int level = 0; level <= values.steps(); level++) {
            plot.text(
                    values.unit().tick(level * values.step()),
                    plot.left() - plot.em() / 2,
                    plot.y(level * values.step()),
                    TextAlignment.RIGHT,
                    Palette.TEXT);
        }
        for (Tick tick : times) {
            double x = plot.x(tick.millis());
            if (plot.fits(tick.label(), 2 * (plot.right() + plot.em() - x))) {
                plot.text(tick.label(), x, plot.bottom() + 1.1 * plot.em(), TextAlignment.CENTER, Palette.TEXT);
            }
        }
    }
}
