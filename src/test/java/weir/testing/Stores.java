package weir.testing;

import java.nio.file.Path;
import weir.alert.AlertService;
import weir.history.History;
import weir.identity.KnownServers;
import weir.mapping.QueueConnection;
import weir.store.AppFolders;

/** A queue's history and alerts, found as Weir finds them: by asking the server which one it is. */
public final class Stores {
    private Stores() {}

    public static History history(AppFolders home, QueueConnection connection) {
        return History.of(home, new KnownServers(home).identify(connection));
    }

    public static Path historyFile(AppFolders home, QueueConnection connection) {
        return History.fileOf(home, new KnownServers(home).identify(connection).identity());
    }

    public static AlertService alerts(AppFolders home, QueueConnection connection) {
        return AlertService.of(home, connection, new KnownServers(home).identify(connection));
    }
}
