package weir.ui.kit;

import java.time.ZoneId;
import javafx.beans.value.ObservableValue;
import weir.alert.Alerts;
import weir.connect.Home;
import weir.history.History;
import weir.history.Recording;
import weir.mapping.Attachment;
import weir.queue.Snapshot;

/**
 * What the screens of one open connection share. The observable values change on the FX thread and are never null.
 *
 * @param snapshot the latest one; its reading is null until the first poll has answered
 * @param profile the connection as it is now, where the attachment's is as it was opened
 * @param zone the zone that times are shown in
 */
public record Context(
        Attachment attachment,
        Home home,
        ObservableValue<Snapshot> snapshot,
        CurrentProfile profile,
        ObservableValue<ZoneId> zone,
        Background background,
        Notices notices,
        Navigation navigation,
        Recording recording,
        Alerts alerts) {
    /** The queue's recorded past. It is closed with the connection. */
    public History history() {
        return recording.history();
    }
}
