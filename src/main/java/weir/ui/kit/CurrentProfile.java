package weir.ui.kit;

import javafx.beans.value.ObservableValueBase;
import org.jspecify.annotations.Nullable;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.service.QueueService;
import weir.service.SavedQueueRule;

/** The open queue's profile as an observable value. It changes when someone enables or disables actions. */
public final class CurrentProfile extends ObservableValueBase<Profile> {
    private final QueueService service;
    private final @Nullable SavedConnections saved;
    private final Background background;
    private final Notices notices;

    /** @param saved where changes are stored; null if they last only until the connection closes */
    public CurrentProfile(
            QueueService service, @Nullable SavedConnections saved, Background background, Notices notices) {
        this.service = service;
        this.saved = saved;
        this.background = background;
        this.notices = notices;
    }

    @Override
    public Profile getValue() {
        return service.profile();
    }

    /** Whether this is a saved connection, so that changes are stored. */
    public boolean isSaved() {
        return saved != null;
    }

    public void setActions(boolean enabled) {
        service.actions().setEnabled(enabled);
        fireValueChangedEvent();
        SavedConnections store = saved;
        Profile changed = getValue();
        if (store != null) {
            background.writeInOrder(
                    () -> SavedQueueRule.saveSwitch(changed, store),
                    notices.errorTitled("The change lasts only until this connection closes"));
        }
    }
}
