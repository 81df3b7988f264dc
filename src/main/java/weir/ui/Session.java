package weir.ui;

import java.util.List;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.db.saved.SavedPasswords;
import weir.model.UsageException;
import weir.service.QueueService;
import weir.service.TeamService;
import weir.store.AppFolders;

/**
 * An open queue that is being polled. Opening and closing both block.
 *
 * @param saved whether it is one of the saved connections, unchanged
 */
record Session(QueueService service, boolean saved) implements AutoCloseable {
    Session {
        // The first poll runs while the screens are being built.
        service.watcher().start();
    }

    static Session ofDemo(AppFolders home) {
        return new Session(QueueService.openDemo(home), false);
    }

    /** Saves only once the connection has worked, so that the list holds no typing mistakes. */
    static Session of(AppFolders home, Profile profile, SavedPasswords passwords, Runnable save) {
        new TeamService(home).refreshMappingsOf(List.of(profile));
        QueueService service = QueueService.open(home, passwords.fill(profile));
        try {
            save.run();
            boolean saved = isSaved(profile, new SavedConnections(home));
            if (saved) {
                passwords.remember(profile);
            }
            return new Session(service, saved);
        } catch (RuntimeException failure) {
            service.close();
            throw failure;
        }
    }

    /** The same connection and watch, for the profile's named queue. */
    Session handOver(Profile chosen) {
        return new Session(service.handOver(chosen), saved);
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
        service.close();
    }
}
