package weir.ui.kit;

import java.time.ZoneId;
import javafx.beans.value.ObservableValue;
import weir.alert.AlertService;
import weir.history.History;
import weir.history.Recording;
import weir.mapping.QueueConnection;
import weir.model.Capabilities;
import weir.model.Snapshot;
import weir.store.AppFolders;

/**
 * What the screens of one open connection share. The observable values change on the FX thread and are never null.
 *
 * @param snapshot the latest one; its reading is null until the first poll has answered
 * @param profile the connection as it is now, where the connection's is as it was opened
 * @param zone the zone that times are shown in
 */
public record QueueContext(
        QueueConnection connection,
        AppFolders home,
        ObservableValue<Snapshot> snapshot,
        CurrentProfile profile,
        Preferences preferences,
        ObservableValue<ZoneId> zone,
        Background background,
        Notices notices,
        Navigation navigation,
        ActionCoordinator actions,
        Recording recording,
        AlertService alerts) {
    /** The queue's recorded past. It is closed with the connection. */
    public History history() {
        return recording.history();
    }

    /** What the queue's tables can tell. A migration can change it; see {@link Screen#mappingChanged}. */
    public Capabilities capabilities() {
        return connection.queue().capabilities();
    }
}
