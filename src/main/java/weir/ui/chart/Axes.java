package weir.ui.chart;

import java.time.ZoneId;
import java.util.List;
import javafx.scene.text.TextAlignment;
import weir.scale.Range;
import weir.scale.TimeTicks;
import weir.scale.TimeTicks.Tick;
import weir.scale.Unit;

/**
 * A chart's grid and the labels on its two axes.
 *
 * @param step the distance between value ticks, of which there are {@code steps} above zero
 */
record Axes(Unit unit, double step, int steps, List<Tick> times) {
    static Axes fitting(double peak, Unit unit, Range range, ZoneId zone, double widthEms, double heightEms) {
        double step = unit.step(peak, Math.clamp((int) (heightEms / 2.2), 2, 6));
        int steps = Math.max(2, (int) Math.ceil(peak / step));
        return new Axes(unit, step, steps, TimeTicks.of(range, zone, Math.min(12, (int) (widthEms / 5.8))));
    }

    double ceiling() {
        return step * steps;
    }

    void drawGrid(Plot plot) {
        for (Tick tick : times) {
            plot.rectangle(plot.x(tick.millis()), plot.top(), 1, plot.bottom() - plot.top(), Palette.GRID);
        }
        for (int level = 0; level <= steps; level++) {
            plot.rectangle(
                    plot.left(),
                    plot.y(level * step),
                    plot.right() - plot.left(),
                    1,
                    level == 0 ? Palette.AXIS : Palette.GRID);
        }
    }

    void drawLabels(Plot plot) {
        for (int level = 0; level <= steps; level++) {
            plot.text(
                    unit.tick(level * step),
                    plot.left() - plot.em() / 2,
                    plot.y(level * step),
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
