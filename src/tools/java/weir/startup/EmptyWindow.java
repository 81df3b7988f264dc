package weir.startup;

import java.util.logging.LogManager;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** The yardstick for start-up: a window of Weir's size with one label. */
public final class EmptyWindow {
    private EmptyWindow() {}

    public static void main(String[] arguments) {
        LogManager.getLogManager().reset();
        // As Weir's launcher does.
        System.getProperties().putIfAbsent("prism.order", "sw");
        Platform.startup(() -> {
            Stage stage = new Stage();
            stage.setScene(new Scene(new StackPane(new Label("Empty")), 1400, 880));
            stage.show();
        });
    }
}
