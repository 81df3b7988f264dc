package weir.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import weir.mapping.Attachment;
import weir.monitor.Monitor;
import weir.queue.Snapshot;

/** A queue's snapshots, from the moment that it is attached. The first poll runs while the screens are being built. */
final class Feed implements AutoCloseable {
    private final List<Snapshot> early = new ArrayList<>();
    private Consumer<Snapshot> listener = early::add;
    private final Monitor monitor;

    Feed(Attachment attachment) {
        monitor = Monitor.start(attachment, this::pass);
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
