package weir.ui.welcome;

import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import weir.db.saved.ProfileColour;
import weir.ui.kit.Hint;
import weir.ui.kit.Nodes;
import weir.ui.kit.ProfileMarks;

/** Chooses a connection's colour from a row of swatches. */
final class ColourChoice extends HBox {
    private final ToggleGroup group = new ToggleGroup();

    ColourChoice() {
        getStyleClass().add("swatches");
        for (ProfileColour colour : ProfileColour.values()) {
            ToggleButton swatch = Nodes.styled(
                    new ToggleButton("", Nodes.icon(Feather.CHECK)), "swatch", ProfileMarks.styleClass(colour));
            swatch.setId("colour-" + colour);
            swatch.setAccessibleText("Colour: " + colour);
            Hint.set(swatch, colour.toString());
            swatch.setUserData(colour);
            swatch.setToggleGroup(group);
            swatch.setOnAction(_ -> swatch.setSelected(true));
            getChildren().add(swatch);
        }
        set(ProfileColour.NONE);
    }

    ProfileColour get() {
        return (ProfileColour) group.getSelectedToggle().getUserData();
    }

    void set(ProfileColour colour) {
        group.getToggles().forEach(swatch -> swatch.setSelected(swatch.getUserData() == colour));
    }
}
