package weir.ui.kit;

import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import weir.db.saved.Profile;
import weir.db.saved.ProfileColour;

/** The marks by which a connection is told from another: its colour, and whether it is production. */
public final class ProfileMarks {
    private ProfileMarks() {}

    /** The class that sets {@code -color-connection}. */
    public static String styleClass(ProfileColour colour) {
        return "colour-" + colour;
    }

    /** Gives a node the connection's colour. Production is red unless it has another. */
    public static <T extends Node> T coloured(T node, Profile profile) {
        boolean plain = profile.colour() == ProfileColour.NONE;
        if (!plain || profile.production()) {
            Nodes.styled(node, "coloured");
        }
        return Nodes.styled(node, styleClass(plain && profile.production() ? ProfileColour.RED : profile.colour()));
    }

    public static Node colourDot(Profile profile) {
        return coloured(Nodes.styled(new Region(), "dot", "connection-dot"), profile);
    }

    /** It takes no room unless the connection is production. */
    public static Label productionTag(Profile profile) {
        Label tag = Nodes.unshrinkable("PRODUCTION", "production-tag");
        Nodes.setShown(tag, profile.production());
        return tag;
    }
}
