package weir.ui;

import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import weir.cli.Opening;
import weir.connect.Home;

/** Starts JavaFX and shows the window. Nothing else outside this package may load JavaFX. */
public final class Desktop {
    private Desktop() {}

    /** Returns once the window has closed and all that it started has ended. */
    public static void show(Home home, Opening opening) {
        CompletableFuture<MainWindow> closed = new CompletableFuture<>();
        Platform.startup(() -> {
            Stage stage = new Stage();
            MainWindow window = new MainWindow(stage, home);
            stage.addEventHandler(WindowEvent.WINDOW_HIDDEN, _ -> closed.complete(window));
            window.open(opening);
        });
        closed.join().shutDown();
    }
}
