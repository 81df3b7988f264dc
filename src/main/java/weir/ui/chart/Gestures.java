package weir.ui.chart;

import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import weir.scale.TimeRange;
import weir.ui.kit.Nodes;

/** Handles the mouse, wheel and keys on one chart, by panning, zooming or pointing in the shared {@link TimeView}. */
final class Gestures {
    private static final double MIN_DRAG = 6;
    private static final double WHEEL_NOTCH = 40;

    private final TimeView view;
    private final Rectangle selection = Nodes.styled(new Rectangle(), "zoom-selection");
    private @Nullable Plot plot;
    private @Nullable Double pointer;
    private boolean pointing;
    private double dragStart;

    Gestures(Node chart, TimeView view) {
        this.view = view;
        selection.setManaged(false);
        selection.setMouseTransparent(true);
        selection.setVisible(false);
        chart.setOnMouseMoved(event -> point(event.getX()));
        chart.setOnMouseExited(_ -> point(null));
        chart.setOnMousePressed(event -> {
            chart.requestFocus();
            dragStart = event.getX();
        });
        chart.setOnMouseDragged(this::drag);
        chart.setOnMouseReleased(this::release);
        chart.setOnScroll(this::scroll);
        Nodes.onKey(chart, "Left", () -> view.pan(-0.2));
        Nodes.onKey(chart, "Right", () -> view.pan(0.2));
        Nodes.onKey(chart, "Shift+Left", () -> moveCrosshair(-1));
        Nodes.onKey(chart, "Shift+Right", () -> moveCrosshair(1));
        Nodes.onKey(chart, "Esc", this::backToLive);
        Nodes.onKey(chart, "End", this::backToLive);
        chart.setOnKeyTyped(this::type);
        chart.focusedProperty().subscribe((_, _) -> point(pointer));
    }

    /** Whether the crosshair was put where it is from this chart. */
    boolean isPointing() {
        return pointing;
    }

    Node selection() {
        return selection;
    }

    /** Keeps the crosshair under a resting pointer while the chart moves on beneath it. */
    void drawn(Plot drawn) {
        plot = drawn;
        if (pointer != null) {
            point(pointer);
        }
    }

    private void point(@Nullable Double x) {
        pointer = x;
        pointing = x != null;
        view.crosshair().set(x == null || plot == null || x < plot.left() ? null : plot.timeAt(x));
    }

    private void drag(MouseEvent event) {
        if (plot != null && event.isPrimaryButtonDown()) {
            double from = Math.clamp(Math.min(dragStart, event.getX()), plot.left(), plot.right());
            double to = Math.clamp(Math.max(dragStart, event.getX()), plot.left(), plot.right());
            selection.setX(from);
            selection.setWidth(to - from);
            selection.setY(plot.top());
            selection.setHeight(plot.bottom() - plot.top());
            selection.setVisible(to - from >= MIN_DRAG);
            point(event.getX());
        }
    }

    private void release(MouseEvent event) {
        if (plot != null && selection.isVisible()) {
            selection.setVisible(false);
            view.show(
                    new TimeRange(plot.timeAt(selection.getX()), plot.timeAt(selection.getX() + selection.getWidth())));
        } else if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2) {
            view.backToLive();
        }
    }

    private void scroll(ScrollEvent event) {
        boolean sideways = Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY());
        double notches = (sideways ? event.getDeltaX() : event.getDeltaY()) / WHEEL_NOTCH;
        if (plot == null || notches == 0) {
            return;
        }
        if (sideways || event.isShiftDown()) {
            view.pan(-0.1 * notches);
        } else {
            view.zoom(Math.pow(0.8, notches), plot.timeAt(event.getX()));
        }
        event.consume();
    }

    /** By character, since plus and minus lie on different keys from one keyboard to the next. */
    private void type(KeyEvent event) {
        switch (event.getCharacter()) {
            case "+", "=" -> view.zoom(0.5);
            case "-" -> view.zoom(2);
            default -> {}
        }
    }

    private void backToLive() {
        point(null);
        view.backToLive();
    }

    private void moveCrosshair(int direction) {
        TimeRange range = view.getValue();
        pointer = null;
        pointing = true;
        long from = Objects.requireNonNullElse(view.crosshair().get(), view.now());
        view.crosshair().set(Math.clamp(from + direction * range.length() / 100, range.from(), range.to()));
    }
}
