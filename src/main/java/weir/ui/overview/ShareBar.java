package weir.ui.overview;

import javafx.scene.layout.Region;
import weir.ui.kit.Nodes;

/** A share as a length, in the colour of the state around it. However small, a share above nothing shows. */
final class ShareBar extends Region {
    private final Region fill = Nodes.styled(new Region(), "share-fill");
    private double share;

    ShareBar() {
        getStyleClass().add("share-bar");
        fill.setManaged(false);
        getChildren().add(fill);
    }

    void show(long part, long whole) {
        double next = part / (double) Math.max(1, whole);
        if (next != share) {
            share = next;
            layoutChildren();
        }
    }

    @Override
    protected void layoutChildren() {
        fill.resize(share == 0 ? 0 : Math.max(3, Math.rint(share * getWidth())), getHeight());
    }
}
