package weir.ui;

import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.transform.Scale;

/** Draws its content smaller on a screen that cannot hold the smallest window, as at twice the scale on 1920x1080. */
final class ShrinkToFit extends StackPane {
    /** The room inside the smallest window, allowing for a wide title bar and borders. */
    private static final double MIN_WIDTH = 1060;

    private static final double MIN_HEIGHT = 640;

    private final Region content;
    private final Scale scale = new Scale();

    ShrinkToFit(Region content) {
        super(content);
        this.content = content;
        content.getTransforms().add(scale);
    }

    @Override
    protected void layoutChildren() {
        double factor = Math.clamp(Math.min(getWidth() / MIN_WIDTH, getHeight() / MIN_HEIGHT), 0.25, 1);
        scale.setX(factor);
        scale.setY(factor);
        content.resizeRelocate(0, 0, getWidth() / factor, getHeight() / factor);
    }
}
