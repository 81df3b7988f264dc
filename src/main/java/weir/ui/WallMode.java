package weir.ui;

import javafx.application.Platform;
import javafx.scene.Node;
import javafx.stage.Stage;
import javafx.util.Subscription;
import weir.ui.kit.Nodes;
import weir.ui.overview.WallScreen;

/** The window's full-screen state, in which a {@link WallScreen} stands in for the menus and all else. */
final class WallMode {
    private final Stage stage;
    private final Node menus;
    private final Runnable bringBack;
    private boolean up;

    /** Whoever brings the queue back into view ends the subscription that {@link #putUp} gave. */
    WallMode(Stage stage, Node menus, Runnable bringBack) {
        this.stage = stage;
        this.menus = menus;
        this.bringBack = bringBack;
    }

    boolean isUp() {
        return up;
    }

    /** The screen must be in the window already. */
    Subscription putUp(WallScreen screen) {
        up = true;
        Nodes.show(menus, false);
        stage.setFullScreenExitHint("");
        stage.setFullScreen(true);
        screen.shown();
        // Escape ends full screen by itself, and so may the desktop.
        return stage.fullScreenProperty()
                .subscribe((_, full) -> {
                    if (!full) {
                        Platform.runLater(this::leave);
                    }
                })
                .and(() -> {
                    up = false;
                    screen.hidden();
                    Nodes.show(menus, true);
                    stage.setFullScreen(false);
                });
    }

    void leave() {
        if (up) {
            bringBack.run();
        }
    }
}
