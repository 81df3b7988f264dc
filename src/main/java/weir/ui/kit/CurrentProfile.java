package weir.ui.kit;

import javafx.beans.value.ObservableValueBase;
import org.jspecify.annotations.Nullable;
import weir.db.saved.EnabledQueue;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;

/** The open connection's profile, which changes when someone enables actions. */
public final class CurrentProfile extends ObservableValueBase<Profile> {
    private final @Nullable SavedConnections saved;
    private final Background background;
    private final Notices notices;
    private Profile profile;

    /** @param saved where changes are stored; null if they last only until the connection closes */
    public CurrentProfile(Profile profile, @Nullable SavedConnections saved, Background background, Notices notices) {
        this.profile = profile;
        this.saved = saved;
        this.background = background;
        this.notices = notices;
    }

    @Override
    public Profile getValue() {
        return profile;
    }

    /** Whether this is a saved connection, so that changes are stored. */
    public boolean isSaved() {
        return saved != null;
    }

    public void setActions(boolean enabled) {
        profile = profile.withActions(enabled);
        fireValueChangedEvent();
        SavedConnections store = saved;
        Profile changed = profile;
        if (store != null) {
            // Only the switch is stored: the open profile may carry options that were meant for this one run.
            background.writeInOrder(
                    () -> store.update(
                            changed.name(),
                            stored -> enabled && !EnabledQueue.covers(stored, changed)
                                    ? stored
                                    : stored.withActions(enabled)),
                    notices.errorTitled("The change lasts only until this connection closes"));
        }
    }
}
