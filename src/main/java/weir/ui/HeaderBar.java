package weir.ui;

import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import weir.db.saved.Profile;
import weir.ui.kit.ProfileMarks;

/** The top of the window, in the connection's colour, so that nobody takes production for staging. */
final class HeaderBar extends HBox {
    private static final PseudoClass NARROW = PseudoClass.getPseudoClass("narrow");
    private static final double NARROW_BELOW = 1280;

    private static final int MAX_UNTRUNCATED_NAME = 16;

    HeaderBar(Profile profile, Node connectionMenu, Node... others) {
        getStyleClass().add("header-bar");
        ProfileMarks.coloured(this, profile);
        getChildren().addAll(connectionMenu, ProfileMarks.productionTag(profile));
        if (connectionMenu instanceof Region menu && profile.name().length() <= MAX_UNTRUNCATED_NAME) {
            menu.setMinWidth(USE_PREF_SIZE);
        }
        getChildren().addAll(others);
        widthProperty().subscribe(width -> pseudoClassStateChanged(NARROW, width.doubleValue() < NARROW_BELOW));
    }
}
