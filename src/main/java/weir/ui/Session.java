package weir.ui;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.SavedConnections;
import weir.connect.Source;
import weir.demo.Demo;
import weir.mapping.Attachment;
import weir.queue.UsageException;

/**
 * An attached queue, with the demo behind it if it is the demo's. Opening and closing both block.
 *
 * @param saved whether it is one of the saved connections, unchanged
 */
record Session(Attachment attachment, @Nullable Demo demo, boolean saved) implements AutoCloseable {
    static Session ofDemo(Home home) {
        Demo demo = Demo.start(home);
        try {
            return new Session(Attachment.open(demo.profile()), demo, false);
        } catch (RuntimeException failure) {
            demo.close();
            throw failure;
        }
    }

    /** Saves only once the connection has worked, so that the list holds no typing mistakes. */
    static Session of(Profile profile, SavedConnections connections, Runnable save) {
        Attachment attachment = Attachment.open(profile);
        try {
            save.run();
            return new Session(attachment, null, markAsLatest(profile, connections));
        } catch (RuntimeException failure) {
            attachment.close();
            throw failure;
        }
    }

    private static boolean markAsLatest(Profile profile, SavedConnections connections) {
        try {
            Optional<Profile> stored = connections.named(profile.name()).filter(found -> isSame(found, profile));
            stored.ifPresent(connections::save);
            return stored.isPresent();
        } catch (UsageException unusableFile) {
            // Watching needs no disk, and the welcome screen says what is wrong with the file.
            return false;
        }
    }

    /** A URL on the command line can share a saved connection's name without being that connection. */
    private static boolean isSame(Profile stored, Profile opened) {
        return stored.source().describe().equals(opened.source().describe())
                && place(stored.primary()).equals(place(opened.primary()))
                && stored.withSources(opened.source(), opened.primary()).equals(opened);
    }

    private static String place(@Nullable Source source) {
        return source == null ? "" : source.describe();
    }

    @Override
    public void close() {
        try (Demo _ = demo) {
            attachment.close();
        }
    }
}
