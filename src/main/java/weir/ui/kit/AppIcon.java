package weir.ui.kit;

import com.sun.glass.ui.Application;
import java.util.Objects;
import javafx.scene.image.Image;
import javafx.stage.Stage;

/** Weir's icon, which the build copies from {@code icons/png}. */
public final class AppIcon {
    private AppIcon() {}

    /** Shows it in the title bar and the task bar. Dialogs take it from their owner. */
    public static void addTo(Stage stage) {
        // Desktops match a window to its menu entry by this name. It would be "java", and no public call sets it.
        Application.GetApplication().setName("Weir");
        stage.getIcons().addAll(image(16), image(32), image(128));
    }

    private static Image image(int size) {
        return new Image(Objects.requireNonNull(AppIcon.class.getResource("weir-" + size + ".png"))
                .toExternalForm());
    }
}
