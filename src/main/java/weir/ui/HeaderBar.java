package weir.ui;

import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import weir.db.saved.Profile;
import weir.ui.kit.Nodes;

/** The top of the window, in the connection's colour, so that nobody takes production for staging. */
final class HeaderBar extends HBox {
    private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");
    private static final double NARROW_BELOW = 1280;

    private static final int MAX_UNTRUNCATED_NAME = 16;

    HeaderBar(Profile profile, Node connectionMenu, Node... others) {
        getStyleClass().add("header-bar");
        Nodes.coloured(this, profile);
        getChildren().add(connectionMenu);
        if (connectionMenu instanceof Region menu && profile.name().length() <= MAX_UNTRUNCATED_NAME) {
            menu.setMinWidth(USE_PREF_SIZE);
        }
        if (profile.production()) {
            getChildren().add(Nodes.productionTag());
        }
        getChildren().addAll(others);
        widthProperty().subscribe(width -> pseudoClassStateChanged(NARROW, width.doubleValue() < NARROW_BELOW));
    }
}
