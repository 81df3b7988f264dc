package weir.ui;

import org.jspecify.annotations.Nullable;
import weir.connect.Home;
import weir.connect.Passwords;
import weir.connect.Profile;
import weir.connect.SavedConnections;
import weir.demo.Demo;
import weir.mapping.Attachment;
import weir.queue.UsageException;

/**
 * A queue that is attached and being polled, with the demo behind it if it is the demo's. Opening and closing both block.
 *
 * @param saved whether it is one of the saved connections, unchanged
 */
record Session(Attachment attachment, Feed feed, @Nullable Demo demo, boolean saved) implements AutoCloseable {
    private Session(Attachment attachment, @Nullable Demo demo, boolean saved) {
        this(attachment, new Feed(attachment), demo, saved);
    }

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
    static Session of(Profile profile, SavedConnections connections, Passwords passwords, Runnable save) {
        Attachment attachment = Attachment.open(passwords.fill(profile));
        try {
            save.run();
            boolean saved = isSaved(profile, connections);
            if (saved) {
                passwords.remember(profile);
            }
            return new Session(attachment, null, saved);
        } catch (RuntimeException failure) {
            attachment.close();
            throw failure;
        }
    }

    static boolean isSaved(Profile profile, SavedConnections connections) {
        try {
            return connections.holds(profile);
        } catch (UsageException unusableFile) {
            // Watching needs no disk, and the welcome screen says what is wrong with the file.
            return false;
        }
    }

    @Override
    public void close() {
        try (Demo _ = demo;
                attachment) {
            feed.close();
        }
    }
}
