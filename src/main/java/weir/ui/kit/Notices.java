package weir.ui.kit;

import javafx.geometry.Pos;
import javafx.stage.Window;
import javafx.util.Duration;
import org.controlsfx.control.Notifications;
import org.controlsfx.control.action.Action;
import org.kordamp.ikonli.feather.Feather;

/** Notifications in the window's corner, each with optional buttons such as "Undo". Call on the FX thread. */
public final class Notices {
    private final Window owner;

    public Notices(Window owner) {
        this.owner = owner;
    }

    public void success(String title, String text, Action... actions) {
        show(Feather.CHECK_CIRCLE, "good", actions.length == 0 ? 6 : 12, title, text, actions);
    }

    public void warning(String title, String text, Action... actions) {
        show(Feather.ALERT_TRIANGLE, "warn", 15, title, text, actions);
    }

    public void error(String title, String text, Action... actions) {
        show(Feather.ALERT_OCTAGON, "bad", 20, title, text, actions);
    }

    private void show(Feather icon, String tone, int seconds, String title, String text, Action... actions) {
        if (owner.isShowing()) {
            Notifications.create()
                    .owner(owner)
                    .position(Pos.BOTTOM_RIGHT)
                    .hideAfter(Duration.seconds(seconds))
                    .graphic(Parts.icon(icon, tone))
                    .title(title)
                    .text(text)
                    .action(actions)
                    .show();
        }
    }
}
