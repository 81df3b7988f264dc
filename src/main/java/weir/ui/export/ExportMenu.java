package weir.ui.export;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.MenuButton;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.transform.Transform;
import javax.imageio.ImageIO;
import org.kordamp.ikonli.feather.Feather;
import weir.store.AtomicFile;
import weir.ui.chart.TimeChart;
import weir.ui.kit.Card;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;

/** A card's menu that saves it as a picture, or its numbers as CSV. */
public final class ExportMenu extends MenuButton {
    private static final int PICTURE_SCALE = 2;

    /** @param csv is called on the FX thread, and what it returns is written in the background */
    public ExportMenu(QueueContext context, Card card, Supplier<AtomicFile.Content> csv) {
        String title = card.title();
        getStyleClass().addAll("export-menu", Styles.FLAT, Styles.BUTTON_ICON, Tweaks.NO_ARROW);
        Nodes.addStylesheet(this, ExportMenu.class, "export.css");
        setGraphic(Nodes.icon(Feather.DOWNLOAD));
        setAccessibleText("Export " + title);
        Hint.set(this, "Save as PNG or CSV");
        getItems()
                .addAll(
                        Nodes.menuItem(
                                "Save as PNG…", () -> FileSaver.save(context, this, title, "png", () -> picture(card))),
                        Nodes.menuItem("Save as CSV…", () -> FileSaver.save(context, this, title, "csv", csv)));
    }

    private static void magnify(Node card, int times) {
        if (card.lookup(".time-chart") instanceof TimeChart<?> chart) {
            chart.magnify(times);
        }
    }

    private AtomicFile.Content picture(Node card) {
        SnapshotParameters sharp = new SnapshotParameters();
        sharp.setFill(Color.TRANSPARENT);
        sharp.setTransform(Transform.scale(PICTURE_SCALE, PICTURE_SCALE));
        // The legend's numbers are hidden: they are the latest, and would mislead on a picture of another time.
        List<Node> leftOut = new ArrayList<>(card.lookupAll(".time-legend .strong"));
        leftOut.add(this);
        leftOut.forEach(node -> node.setVisible(false));
        magnify(card, PICTURE_SCALE);
        WritableImage shot = card.snapshot(sharp, null);
        magnify(card, 1);
        leftOut.forEach(node -> node.setVisible(true));
        int width = (int) shot.getWidth();
        int height = (int) shot.getHeight();
        int[] pixels = new int[width * height];
        shot.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        return out -> {
            BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
            image.setRGB(0, 0, width, height, pixels, 0, width);
            ImageIO.write(image, "png", out);
        };
    }
}
