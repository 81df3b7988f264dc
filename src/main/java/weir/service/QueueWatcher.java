package weir.service;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import weir.alert.AlertService;
import weir.demo.SimulatedHistory;
import weir.history.History;
import weir.history.Recording;
import weir.identity.Identification;
import weir.identity.KnownServers;
import weir.mapping.QueueConnection;
import weir.model.Finding;
import weir.model.Snapshot;
import weir.monitor.Monitor;
import weir.monitor.line.Lines;
import weir.store.AppFolders;
import weir.team.TeamQueue;

/**
 * Polls an open queue each second, and feeds the snapshots to its history, its alerts and one listener. Each part
 * starts when it is first used, so a command that only prints snapshots writes no file.
 */
public final class QueueWatcher {
    private final AppFolders home;
    private final QueueConnection connection;
    private final QueueTeam team;
    private final boolean demo;
    private final Instant opened = Instant.now();
    private final List<Snapshot> unheard = new ArrayList<>();
    private Consumer<Snapshot> listener = unheard::add;
    private @Nullable Identification identification;
    private Duration target = Finding.USUAL_TARGET;
    private boolean forTeam;
    private volatile @Nullable Monitor monitor;
    private volatile @Nullable Recording recording;
    private volatile @Nullable AlertService alerts;

    QueueWatcher(AppFolders home, QueueConnection connection, QueueTeam team, boolean demo) {
        this.team = team;
        this.home = home;
        this.connection = connection;
        this.demo = demo;
    }

    /**
     * Begins to poll, and keeps the snapshots for the listener to come, so that the window can build its screens
     * meanwhile. It also identifies the queue, after which no method here waits for the database.
     */
    public synchronized void start() {
        startPolling();
        if (!demo) {
            identification();
        }
    }

    /** Which queue this is, and so which files hold its history and alerts. The first call asks the server. */
    synchronized Identification identification() {
        if (identification == null) {
            identification = new KnownServers(home).identify(connection);
        }
        return identification;
    }

    private void startPolling() {
        if (monitor == null) {
            monitor = Monitor.start(connection, this::deliver);
        }
        monitor.setTarget(target);
    }

    /** Sets the wait that counts as late; zero for none. */
    public synchronized void setTarget(Duration wait) {
        target = wait;
        if (monitor != null) {
            monitor.setTarget(wait);
        }
    }

    /** Has the monitor, if it has started, serve the other's named queue from now on. */
    synchronized void handOver(QueueWatcher next) {
        Monitor running = monitor;
        if (running != null) {
            monitor = null;
            next.monitor = running;
            running.choose(next.connection, next::deliver);
        }
    }

    /** The listener gets the snapshots that it has missed, and the rest on the monitor's thread. It must not block. */
    public synchronized void listen(Consumer<Snapshot> only) {
        listener = only;
        unheard.forEach(only);
        unheard.clear();
        startPolling();
    }

    /** Like {@link #listen}, and also records each snapshot in history and checks it against the alert rules. */
    public void recordAndListen(Consumer<Snapshot> only) {
        Consumer<Snapshot> recorder = recording()::accept;
        TeamQueue link = team.link().orElse(null);
        if (link != null) {
            link.attend(alerts().shared().orElseThrow(), history(), forTeam);
            recorder = recorder.andThen(link::accept);
        }
        listen(recorder.andThen(alerts()::accept).andThen(only));
    }

    /** Makes this one of the recorders of its team, if it has one. Call it before {@link #recording} is first used. */
    public synchronized void recordForTeam() {
        forTeam = true;
    }

    /** Copies this computer's history, alerts and actions into the team's store. Progress runs from 0 to 1. */
    public QueueTeam.Imported importIntoTeam(DoubleConsumer progress) {
        return team.importOwn(identification(), alerts(), progress);
    }

    private synchronized void deliver(Snapshot snapshot) {
        listener.accept(snapshot);
    }

    /** Where the jobs stand in line. It waits for a poll in flight, and is empty unless the queue is being read. */
    public Optional<Lines> lines() {
        return Optional.ofNullable(monitor).flatMap(Monitor::lines);
    }

    public synchronized Recording recording() {
        if (recording == null) {
            recording = demo ? SimulatedHistory.recording(connection, opened, ZoneId.systemDefault()) : newRecording();
        }
        return recording;
    }

    private Recording newRecording() {
        History own = team.historyOf(identification());
        return team.link()
                .filter(_ -> forTeam)
                .map(link -> Recording.filling(link::awaitLead, own, connection))
                .orElseGet(() -> new Recording(own, connection));
    }

    public History history() {
        return recording().history();
    }

    public Path historyFile() {
        return History.fileOf(home, identification().identity());
    }

    public synchronized AlertService alerts() {
        if (alerts == null) {
            alerts = demo ? AlertService.ofDemo(home) : AlertService.of(home, connection, identification());
            team.link().ifPresent(alerts::shareWith);
        }
        return alerts;
    }

    /** Holds no lock while it closes the parts: that can wait seconds for a webhook. */
    void close() {
        try (Recording _ = recording;
                AlertService _ = alerts;
                TeamQueue _ = team.link().orElse(null)) {
            // The snapshots stop first, and the team gets the last seconds while their file is open.
            Optional.ofNullable(monitor).ifPresent(Monitor::close);
            Optional.ofNullable(recording).ifPresent(Recording::end);
        }
    }
}
