package weir.ui;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.function.Consumer;
import javafx.scene.control.MenuButton;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ToggleGroup;
import org.kordamp.ikonli.feather.Feather;
import weir.ui.kit.Parts;
import weir.ui.kit.Preferences;
import weir.ui.kit.Theme;

/** Chooses light, dark, or whichever the system has. */
final class ThemeMenu extends MenuButton {
    ThemeMenu(Preferences preferences, Consumer<Theme> chosen) {
        setId("theme");
        setGraphic(Parts.icon(Feather.SUN));
        getStyleClass().addAll(Styles.FLAT, Styles.BUTTON_ICON, Tweaks.NO_ARROW);
        setAccessibleText("Theme");
        setTooltip(Parts.tooltip("Light or dark (" + MainWindow.SWITCH_THEME.getDisplayText() + ")"));
        setMinWidth(USE_PREF_SIZE);
        ToggleGroup group = new ToggleGroup();
        for (Theme theme : Theme.values()) {
            RadioMenuItem item = new RadioMenuItem(
                    switch (theme) {
                        case SYSTEM -> "Follow the system";
                        case LIGHT -> "Light";
                        case DARK -> "Dark";
                    });
            item.setToggleGroup(group);
            item.setOnAction(_ -> chosen.accept(theme));
            showingProperty().subscribe(_ -> item.setSelected(preferences.theme() == theme));
            getItems().add(item);
        }
    }
}
