package weir.ui.kit;

import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.stage.Popup;

/** A panel that opens under a control of the header, and closes at a click elsewhere. */
public abstract class DropDown extends Popup {
    /** The stylesheet is the name of a resource beside the subclass. */
    protected final void setPanel(Parent panel, String stylesheet) {
        Nodes.addStylesheet(panel, getClass(), stylesheet);
        getContent().add(panel);
        setAutoHide(true);
    }

    /** Lines up with the control's left edge, or with its right if that is where the panel is anchored. */
    public final void showUnder(Node control) {
        Bounds bounds = control.localToScreen(control.getLayoutBounds());
        if (!isShowing() && bounds != null) {
            boolean right = getAnchorLocation() == AnchorLocation.CONTENT_TOP_RIGHT;
            show(control, right ? bounds.getMaxX() : bounds.getMinX(), bounds.getMaxY() + 4);
        }
    }
}
