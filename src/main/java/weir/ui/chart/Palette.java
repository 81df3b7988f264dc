package weir.ui.chart;

import java.util.HashMap;
import java.util.Map;
import javafx.scene.Group;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/**
 * The stylesheets' colours and font, for a canvas. CSS does not reach a canvas, so they are read from invisible text
 * nodes.
 */
public final class Palette extends Group {
    static final String TEXT = "-color-fg-muted";
    static final String GRID = "-color-chart-grid";
    static final String AXIS = "-color-border-default";
    public static final String PAPER = "-color-bg-default";
    static final String SHADE = "-color-neutral-subtle";
    public static final String INK = "-color-fg-default";
    static final String LIMIT = "-color-danger-fg";

    private final Map<String, Text> probes = new HashMap<>();
    private final Text ruler = new Text();
    private final Runnable changed;

    public Palette(Runnable changed) {
        this.changed = changed;
        setManaged(false);
        setVisible(false);
    }

    public Paint paint(String colour) {
        return probe(colour).getFill();
    }

    Font font() {
        return probe(TEXT).getFont();
    }

    double widthOf(String text) {
        ruler.setFont(font());
        ruler.setText(text);
        return ruler.getLayoutBounds().getWidth();
    }

    private Text probe(String colour) {
        return probes.computeIfAbsent(colour, _ -> {
            Text probe = new Text();
            probe.getStyleClass().add("chart-text");
            probe.setStyle("-fx-fill: " + colour);
            getChildren().add(probe);
            probe.applyCss();
            probe.fillProperty().subscribe((_, _) -> changed.run());
            probe.fontProperty().subscribe((_, _) -> changed.run());
            return probe;
        });
    }
}
