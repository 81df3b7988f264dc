package weir.ui.kit;

import java.time.ZoneId;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.action.AuditTrail;
import weir.alert.AlertService;
import weir.history.History;
import weir.history.Recording;
import weir.model.Capabilities;
import weir.model.Snapshot;
import weir.service.QueueDescription;
import weir.service.QueueService;

/**
 * What the screens of one open queue share. The observable values change on the FX thread and are never null.
 *
 * @param service the only way to the queue's database, history and journal
 * @param snapshot the latest one; its reading is null until the first poll has answered
 * @param zone the zone that times are shown in
 */
public record QueueContext(
        QueueService service,
        ObservableValue<Snapshot> snapshot,
        CurrentProfile profile,
        Preferences preferences,
        ObservableValue<ZoneId> zone,
        Background background,
        Notices notices,
        Navigation navigation,
        ActionCoordinator actions,
        ObservableValue<Number> mappingChanges,
        ObservableValue<Boolean> closed) {
    /** Runs after each migration that changes the queue's columns or the role's rights. */
    public Subscription onMappingChanged(Runnable adapt) {
        return mappingChanges.subscribe((_, _) -> adapt.run());
    }

    /** Runs as the connection is about to close, after the screen in view has been hidden. */
    public void onClose(Runnable stop) {
        closed.subscribe(stop);
    }

    public QueueDescription description() {
        return service.description();
    }

    public AuditTrail audit() {
        return service.actions().audit();
    }

    /** What the queue's tables can tell. A migration can change it; see {@link #onMappingChanged}. */
    public Capabilities capabilities() {
        return service.capabilities();
    }

    public Recording recording() {
        return service.watcher().recording();
    }

    public History history() {
        return service.watcher().history();
    }

    public AlertService alerts() {
        return service.watcher().alerts();
    }

    /** Runs blocking work off the FX thread; see {@link Background#run}. */
    public <T extends @Nullable Object> Subscription inBackground(
            Supplier<T> work, Consumer<T> done, Consumer<ErrorMessage> failed) {
        return background.run(work, done, failed);
    }
}
