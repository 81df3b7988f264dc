package weir.ui.welcome;

import java.util.function.Consumer;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.db.saved.Profile;
import weir.ui.kit.ErrorMessage;

/** What the welcome screen can ask of the window. */
public interface WelcomeCommands {
    void openDemo();

    /** Opens the mapping wizard, which hands back the profile with the file that it saved. */
    void map(Profile profile, Consumer<Profile> mapped);

    /** Leaves the welcome screen at once, and asks for a password if one turns out to be needed. */
    void openSaved(String name);

    /**
     * Leaves the welcome screen only once the connection works.
     *
     * @param replaced what the profile is an edit of; if that is open, it closes
     * @param save runs off the FX thread as soon as the connection has worked
     * @return unsubscribe to give up
     */
    Subscription tryToOpen(Profile profile, @Nullable Profile replaced, Runnable save, Consumer<ErrorMessage> failed);

    /** A connection was changed without being opened. If it is open, the change applies at once. */
    void edited(Profile before, Profile after);
}
