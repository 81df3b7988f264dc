package weir.ui.chart;

import java.util.List;
import java.util.function.ToDoubleFunction;
import javafx.geometry.Rectangle2D;
import javafx.geometry.VPos;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.TextAlignment;
import weir.scale.TimeRange;

/**
 * The area between a chart's axes. It converts times and values to pixels, and has the drawing operations that layers
 * use.
 */
record Plot(GraphicsContext canvas, Palette palette, Rectangle2D area, TimeRange range, double ceiling) {
    double left() {
        return area.getMinX();
    }

    double right() {
        return area.getMaxX();
    }

    double top() {
        return area.getMinY();
    }

    double bottom() {
        return area.getMaxY();
    }

    double em() {
        return palette.font().getSize();
    }

    double x(long millis) {
        return left() + area.getWidth() * (millis - range.from()) / range.length();
    }

    double y(double value) {
        return bottom() - area.getHeight() * value / ceiling;
    }

    long timeAt(double x) {
        return range.at(Math.clamp((x - left()) / area.getWidth(), 0, 1));
    }

    <T> double[] xs(ChartPoints<T> points, List<T> run) {
        return run.stream().mapToDouble(point -> x(points.millis(point))).toArray();
    }

    <T> double[] ys(List<T> run, ToDoubleFunction<T> measure) {
        return run.stream()
                .mapToDouble(point -> y(measure.applyAsDouble(point)))
                .toArray();
    }

    void stroke(double[] xs, double[] ys, String colour) {
        double width = em() / 7;
        if (xs[xs.length - 1] - xs[0] < width) {
            // Too short for a line to show.
            canvas.setFill(palette.paint(colour));
            canvas.fillOval(xs[0] - width, ys[0] - width, 2 * width, 2 * width);
        }
        canvas.setStroke(palette.paint(colour));
        canvas.setLineWidth(width);
        canvas.setLineJoin(StrokeLineJoin.BEVEL);
        canvas.strokePolyline(xs, ys, xs.length);
    }

    void fillBetween(double[] xs, double[] above, double[] below, String colour, double opacity) {
        canvas.beginPath();
        canvas.moveTo(xs[0], below[0]);
        for (int index = 0; index < xs.length; index++) {
            canvas.lineTo(xs[index], above[index]);
        }
        // A pixel's width at the end lets a single point show.
        canvas.lineTo(Math.max(xs[xs.length - 1], xs[0] + 1), above[xs.length - 1]);
        canvas.lineTo(Math.max(xs[xs.length - 1], xs[0] + 1), below[xs.length - 1]);
        for (int index = xs.length - 1; index >= 0; index--) {
            canvas.lineTo(xs[index], below[index]);
        }
        canvas.setGlobalAlpha(opacity);
        canvas.setFill(palette.paint(colour));
        canvas.fill();
        canvas.setGlobalAlpha(1);
    }

    void dashed(double fromX, double fromY, double toX, double toY, String colour) {
        canvas.setStroke(palette.paint(colour));
        double width = fromX == toX || fromY == toY ? 1 : em() / 7;
        canvas.setLineWidth(width);
        canvas.setLineDashes(2 + 2 * width, 2 + 3 * width);
        canvas.strokeLine(fromX, fromY, toX, toY);
        canvas.setLineDashes();
    }

    void rectangle(double x, double y, double width, double height, String colour) {
        canvas.setFill(palette.paint(colour));
        canvas.fillRect(Math.floor(x), Math.floor(y), Math.ceil(width), Math.ceil(height));
    }

    /** A band from the top of the plot to its bottom. */
    void band(double x, double width, String colour) {
        rectangle(x, top(), width, area.getHeight(), colour);
    }

    /** Text whose middle is at that height. */
    void text(String text, double x, double y, TextAlignment alignment) {
        text(text, x, y, alignment, Palette.TEXT);
    }

    private void text(String text, double x, double y, TextAlignment alignment, String colour) {
        canvas.setFont(palette.font());
        canvas.setFill(palette.paint(colour));
        canvas.setTextAlign(alignment);
        canvas.setTextBaseline(VPos.CENTER);
        canvas.fillText(text, Math.rint(x), Math.rint(y));
    }

    boolean fits(String text, double width) {
        return palette.widthOf(text) + em() / 2 <= width;
    }

    /** Marks a stretch of the plot in the strip above it, with words if they fit. */
    void bracket(String text, double from, double to) {
        double start = Math.max(left(), from);
        double end = Math.min(right(), to);
        double y = top() - 0.8 * em();
        if (end - start < 2) {
            return;
        }
        rectangle(start, y, end - start, 1, Palette.AXIS);
        rectangle(start, y, 1, em() / 3, Palette.AXIS);
        rectangle(end - 1, y, 1, em() / 3, Palette.AXIS);
        if (fits(text, end - start)) {
            double width = palette.widthOf(text) + em() / 2;
            rectangle((start + end - width) / 2, y, width, 1, Palette.PAPER);
            text(text, (start + end) / 2, y, TextAlignment.CENTER);
        }
    }

    /** A line under a triangle for an alert, or under a dot for an action, so that colour is not all that differs. */
    void mark(Marker marker) {
        String colour = marker.alarming() ? Palette.LIMIT : Palette.INK;
        double x = Math.floor(x(marker.millis())) + 0.5;
        double half = em() / 3;
        faintly(() -> band(x, 1, colour));
        if (marker.alarming()) {
            canvas.fillPolygon(
                    new double[] {x - 1.2 * half, x + 1.2 * half, x},
                    new double[] {top() + half, top() + half, top() - half},
                    3);
        } else {
            canvas.fillOval(x - half, top() - half, 2 * half, 2 * half);
        }
    }

    void faintly(Runnable drawing) {
        canvas.setGlobalAlpha(0.45);
        drawing.run();
        canvas.setGlobalAlpha(1);
    }

    /** Words on a level, at the plot's left. */
    void tag(String text, double y, String colour) {
        rectangle(left() + em() / 2, y - 0.6 * em(), palette.widthOf(text) + em() / 2, 1.2 * em(), Palette.PAPER);
        text(text, left() + 0.75 * em(), y, TextAlignment.LEFT, colour);
    }

    /** Wipes what layers drew beyond the plot's sides, which is far cheaper than clipping them. */
    void trim() {
        Canvas whole = canvas.getCanvas();
        canvas.clearRect(0, 0, left(), whole.getHeight());
        canvas.clearRect(right(), 0, whole.getWidth() - right(), whole.getHeight());
    }
}
