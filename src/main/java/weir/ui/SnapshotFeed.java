package weir.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import weir.mapping.QueueConnection;
import weir.model.Snapshot;
import weir.monitor.Monitor;

/** A queue's snapshots, from the moment that it is attached. The first poll runs while the screens are being built. */
final class SnapshotFeed implements AutoCloseable {
    private final List<Snapshot> early = new ArrayList<>();
    private Consumer<Snapshot> listener = early::add;
    private final Monitor monitor;

    SnapshotFeed(QueueConnection connection) {
        monitor = Monitor.start(connection, this::pass);
    }

    private synchronized void pass(Snapshot snapshot) {
        listener.accept(snapshot);
    }

    /** The listener gets those that it has missed first. It must not block. */
    synchronized void listen(Consumer<Snapshot> only) {
        listener = only;
        early.forEach(only);
        early.clear();
    }

    @Override
    public void close() {
        monitor.close();
    }
}
