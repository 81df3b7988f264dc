package weir.ui.welcome;

import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import weir.connect.Colour;
import weir.ui.kit.Hint;
import weir.ui.kit.Parts;

/** A row of swatches, of which one is ticked. */
final class ColourChoice extends HBox {
    private final ToggleGroup group = new ToggleGroup();

    ColourChoice() {
        getStyleClass().add("swatches");
        for (Colour colour : Colour.values()) {
            ToggleButton swatch =
                    Parts.styled(new ToggleButton("", Parts.icon(Feather.CHECK)), "swatch", Parts.styleClass(colour));
            swatch.setId("colour-" + colour);
            swatch.setAccessibleText("Colour: " + colour);
            Hint.set(swatch, colour.toString());
            swatch.setUserData(colour);
            swatch.setToggleGroup(group);
            swatch.setOnAction(_ -> swatch.setSelected(true));
            getChildren().add(swatch);
        }
        set(Colour.NONE);
    }

    Colour get() {
        return (Colour) group.getSelectedToggle().getUserData();
    }

    void set(Colour colour) {
        group.getToggles().forEach(swatch -> swatch.setSelected(swatch.getUserData() == colour));
    }
}
