package weir.alert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.model.QueueIdentity;
import weir.model.UsageException;
import weir.store.AppFolders;
import weir.store.JsonFiles;

/** Which queue a connection led to last time. Only the server can say, and alerts must also work while it is down. */
record LastOpened(AppFolders home, Profile profile) {
    private static final int VERSION = 1;

    record Stored(int version, QueueIdentity queue) {}

    /** Stands for the queue until it has been reached. The question mark keeps it from being a real table's. */
    QueueIdentity standIn() {
        Source source = profile.source();
        String table = "?" + Optional.ofNullable(profile.table()).orElse("");
        return new QueueIdentity(source.address(), source.database(), table, profile.mapping(), profile.queue());
    }

    private Path file() {
        return home.data().resolve("last-opened").resolve(standIn().fileName() + ".json");
    }

    Optional<QueueIdentity> queue() {
        try {
            return Files.exists(file())
                    ? Optional.ofNullable(
                            JsonFiles.read(file(), Stored.class, VERSION).queue())
                    : Optional.empty();
        } catch (UsageException unreadable) {
            LoggerFactory.getLogger(LastOpened.class).warn("Going by the connection alone", unreadable);
            return Optional.empty();
        }
    }

    void remember(QueueIdentity queue) {
        try {
            if (!queue().equals(Optional.of(queue))) {
                JsonFiles.write(file(), new Stored(VERSION, queue));
            }
        } catch (UsageException unwritable) {
            LoggerFactory.getLogger(LastOpened.class).warn("Cannot note which queue was opened", unwritable);
        }
    }
}
