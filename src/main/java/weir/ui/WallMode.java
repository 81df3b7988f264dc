package weir.ui;

import javafx.application.Platform;
import javafx.scene.Node;
import javafx.stage.Stage;
import javafx.util.Subscription;
import weir.ui.kit.Nodes;
import weir.ui.overview.WallScreen;

/** Switches the window to full screen for a {@link WallScreen}, without its menus, and back. */
final class WallMode {
    private final Stage stage;
    private final Node menus;
    private final Runnable showQueue;
    private boolean active;

    /**
     * @param showQueue replaces the wall with the queue's usual view, which ends the subscription from {@link #enter}
     */
    WallMode(Stage stage, Node menus, Runnable showQueue) {
        this.stage = stage;
        this.menus = menus;
        this.showQueue = showQueue;
    }

    boolean isActive() {
        return active;
    }

    /** The screen must be in the window already. */
    Subscription enter(WallScreen screen) {
        active = true;
        Nodes.setShown(menus, false);
        stage.setFullScreenExitHint("");
        stage.setFullScreen(true);
        Subscription shown = screen.shown();
        // Escape ends full screen by itself, and so may the desktop.
        return stage.fullScreenProperty()
                .subscribe((_, full) -> {
                    if (!full) {
                        Platform.runLater(this::leave);
                    }
                })
                .and(() -> {
                    active = false;
                    shown.unsubscribe();
                    Nodes.setShown(menus, true);
                    stage.setFullScreen(false);
                });
    }

    void leave() {
        if (active) {
            showQueue.run();
        }
    }
}
