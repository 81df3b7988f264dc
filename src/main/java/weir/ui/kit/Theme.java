package weir.ui.kit;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.scene.Scene;

/** Light or dark. Stylesheets name colours by role, so the same ones serve both. */
public enum Theme {
    SYSTEM,
    LIGHT,
    DARK;

    public String title() {
        return switch (this) {
            case SYSTEM -> "The system's theme";
            case LIGHT -> "Light";
            case DARK -> "Dark";
        };
    }

    /** Adds Weir's own stylesheet to a scene. Dialogs and popups take it from their owner. */
    public static void addStylesheet(Scene scene) {
        scene.getStylesheets().add(Nodes.stylesheet(Theme.class, "kit.css"));
    }

    public boolean isDark() {
        return this == DARK || (this == SYSTEM && Platform.getPreferences().getColorScheme() == ColorScheme.DARK);
    }

    public void apply() {
        Application.setUserAgentStylesheet((isDark() ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }
}
