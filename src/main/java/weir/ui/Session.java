package weir.ui;

import org.jspecify.annotations.Nullable;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.db.saved.SavedPasswords;
import weir.demo.Demo;
import weir.mapping.QueueConnection;
import weir.model.UsageException;
import weir.store.AppFolders;

/**
 * A queue that is attached and being polled, with the demo behind it if it is the demo's. Opening and closing both block.
 *
 * @param saved whether it is one of the saved connections, unchanged
 */
record Session(
        QueueConnection connection,
        SnapshotFeed feed,
        @Nullable Demo demo,
        boolean saved) implements AutoCloseable {
    private Session(QueueConnection connection, @Nullable Demo demo, boolean saved) {
        this(connection, new SnapshotFeed(connection), demo, saved);
    }

    static Session ofDemo(AppFolders home) {
        Demo demo = Demo.start(home);
        try {
            return new Session(QueueConnection.open(demo.profile()), demo, false);
        } catch (RuntimeException failure) {
            demo.close();
            throw failure;
        }
    }

    /** Saves only once the connection has worked, so that the list holds no typing mistakes. */
    static Session of(Profile profile, SavedConnections connections, SavedPasswords passwords, Runnable save) {
        QueueConnection connection = QueueConnection.open(passwords.fill(profile));
        try {
            save.run();
            boolean saved = isSaved(profile, connections);
            if (saved) {
                passwords.remember(profile);
            }
            return new Session(connection, null, saved);
        } catch (RuntimeException failure) {
            connection.close();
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
                connection) {
            feed.close();
        }
    }
}
