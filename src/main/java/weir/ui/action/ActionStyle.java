package weir.ui.action;

import javafx.scene.input.KeyCombination;
import org.kordamp.ikonli.feather.Feather;
import weir.action.rules.ActionType;

/**
 * The icon and the shortcut of an action. All else that the window shows of it comes from {@link ActionType}.
 *
 * @param keys as {@link KeyCombination#valueOf} reads them
 * @param destructive its confirm button is red
 */
public record ActionStyle(Feather icon, String keys, boolean destructive) {
    public static ActionStyle of(ActionType type) {
        return switch (type) {
            case RETRY -> new ActionStyle(Feather.ROTATE_CW, "Shortcut+R", false);
            case REQUEUE -> new ActionStyle(Feather.SKIP_BACK, "Shortcut+Shift+R", false);
            case PROMOTE -> new ActionStyle(Feather.CHEVRONS_UP, "Shortcut+Shift+N", false);
            case HOLD -> new ActionStyle(Feather.CLOCK, "Shortcut+Shift+H", false);
            case CANCEL -> new ActionStyle(Feather.X_CIRCLE, "Shortcut+Delete", true);
        };
    }

    KeyCombination shortcut() {
        return KeyCombination.valueOf(keys);
    }
}
