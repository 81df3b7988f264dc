package weir.ui.kit;

import java.nio.file.Path;
import javafx.application.Application;
import javafx.stage.Stage;

/** Hands a file to the program that the desktop chooses for it. */
public final class DesktopFiles {
    private DesktopFiles() {}

    /** JavaFX offers this only through an Application, which Weir is not. */
    public static void open(Path file) {
        Application dummy = new Application() {
            @Override
            public void start(Stage unused) {}
        };
        dummy.getHostServices().showDocument(file.toUri().toString());
    }
}
