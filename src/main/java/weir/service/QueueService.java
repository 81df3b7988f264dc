package weir.service;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.action.LibraryCommands;
import weir.capacity.CapacityReview;
import weir.capacity.ReviewReader;
import weir.db.Encryption;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.demo.Demo;
import weir.demo.SimulatedService;
import weir.health.Doctor;
import weir.health.HealthReport;
import weir.health.HealthThresholds;
import weir.history.Backfill;
import weir.history.History;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.document.DocumentReader;
import weir.jobs.document.RowDetails;
import weir.jobs.export.JobExport;
import weir.jobs.failures.FailureGroups;
import weir.jobs.link.LinkMaker;
import weir.jobs.list.JobReader;
import weir.jobs.search.DimensionNames;
import weir.jobs.search.ExactNameCheck;
import weir.jobs.search.JobSearch;
import weir.jobs.search.KnownNames;
import weir.jobs.search.SearchResult;
import weir.mapping.NamedQueues;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.monitor.Monitor;
import weir.monitor.line.Lines;
import weir.scan.Progress;
import weir.store.AppFolders;

/**
 * One open queue, and all that the window and the command line can do with it. A method blocks on the database or
 * the disk unless it only hands out an object or says otherwise.
 */
public final class QueueService implements AutoCloseable {
    private static final int MAX_REVIEWED_QUEUES = 12;

    private final AppFolders home;
    private final QueueConnection connection;
    private final @Nullable Demo demo;
    private final QueueActions actions;
    private final QueueTeam team;
    private final QueueWatcher watcher;
    private volatile boolean handedOver;

    private QueueService(AppFolders home, QueueConnection connection, @Nullable Demo demo, String trustedFingerprint) {
        this.home = home;
        this.connection = connection;
        this.demo = demo;
        actions = new QueueActions(home, connection, trustedFingerprint);
        try {
            team = new QueueTeam(home, connection, actions.audit(), demo != null);
        } catch (UsageException unreadable) {
            connection.close();
            throw unreadable;
        }
        watcher = new QueueWatcher(home, connection, team, demo != null);
    }

    /**
     * Connects and finds the queue. Nothing is polled or recorded until it is asked for.
     *
     * @throws weir.model.DatabaseException if the database cannot be reached or read
     * @throws weir.model.UsageException if the table or the mapping is wrong
     */
    public static QueueService open(AppFolders home, Profile profile) {
        return new QueueService(home, QueueConnection.open(profile), null, "");
    }

    /** Like {@link #open}, but puts off sampling how jobs reach their workers, which only actions need to know. */
    public static QueueService openToRead(AppFolders home, Profile profile) {
        return new QueueService(home, QueueConnection.openUnchecked(profile), null, "");
    }

    /**
     * Keeps trying to connect while a migration locks the queue.
     *
     * @param keepTrying gets a snapshot each second meanwhile
     */
    public static QueueService openWhenUnlocked(AppFolders home, Profile profile, Predicate<Snapshot> keepTrying)
            throws InterruptedException {
        return new QueueService(home, Monitor.attach(profile, keepTrying), null, "");
    }

    /**
     * Connects for a command that changes jobs. Whoever types an address may act on it. A saved connection must have
     * actions enabled, and the command's options must not lead away from the queue that they were enabled for.
     *
     * @param saved whether the profile came from a saved connection
     * @param trustedFingerprint of a mapping file that may write this once; empty for none
     */
    public static QueueService openToAct(AppFolders home, Profile profile, boolean saved, String trustedFingerprint) {
        QueueConnection connection = QueueConnection.open(saved ? profile : profile.withActions(true));
        try {
            if (saved && profile.actions()) {
                SavedQueueRule.require(connection, new SavedConnections(home));
            }
            return new QueueService(home, connection, null, trustedFingerprint);
        } catch (RuntimeException failure) {
            connection.close();
            throw failure;
        }
    }

    /** Starts the demo's database and simulated service, which stop when this is closed. */
    public static QueueService openDemo(AppFolders home) {
        Demo demo = Demo.start(home);
        try {
            return new QueueService(home, QueueConnection.open(demo.profile()), demo, "");
        } catch (RuntimeException failure) {
            demo.close();
            throw failure;
        }
    }

    /**
     * Goes on with another of the table's named queues, or with all of them, on the same connection and the same watch.
     * This service gets no more snapshots, and must still be closed.
     *
     * @param chosen differs from this one's profile only in its named queue and in whether actions are enabled
     */
    public QueueService handOver(Profile chosen) {
        QueueService next = new QueueService(home, connection.handOver(chosen), demo, "");
        handedOver = true;
        watcher.handOver(next.watcher);
        return next;
    }

    /** As it was opened, but with actions enabled or not as they are now. It does not block. */
    public Profile profile() {
        return actions.profile();
    }

    /** As last seen: a migration can change it. It does not block. */
    public QueueDescription description() {
        return new QueueDescription(connection);
    }

    /** As last seen: a migration can change them. It does not block. */
    public Capabilities capabilities() {
        return connection.queue().capabilities();
    }

    /** The listener hears, on any thread, that a migration has changed the queue's tables. It must not block. */
    public void onMappingChanged(Runnable listener) {
        connection.onChange(_ -> listener.run());
    }

    /** It does not block. */
    public Encryption encryption() {
        return connection.database().encryption();
    }

    /** The controls of the simulated service, if this is the demo. */
    public Optional<SimulatedService> demo() {
        return Optional.ofNullable(demo).map(Demo::service);
    }

    /** All of the table's named queues, whichever one is open. */
    public NamedQueues namedQueues() {
        return connection.namedQueues();
    }

    /** Polls until every state is counted and the period, which may be zero, has passed. The target is the wait that counts as late. */
    public Snapshot snapshot(Duration period, Duration target) throws InterruptedException {
        return Monitor.once(connection, period, target);
    }

    /** Like {@link #snapshot}, for where the jobs then stand in line. */
    public Lines linesAfter(Duration period) throws InterruptedException {
        return Monitor.linesAfter(connection, period);
    }

    /** A snapshot each second, with the history and the alerts that are made from them. */
    public QueueWatcher watcher() {
        return watcher;
    }

    /** Marks a read as one that repeats by itself, so that it takes only what the polls leave. */
    public Progress refreshing(Progress progress) {
        return connection.budget().refreshing(progress);
    }

    public QueueTeam team() {
        return team;
    }

    public QueueActions actions() {
        return actions;
    }

    public QueuePast past() {
        return new QueuePast(connection, watcher, actions.audit());
    }

    /** What to run where Weir does not write. It does not block. */
    public LibraryCommands libraryCommands() {
        return new LibraryCommands(connection);
    }

    /** Lists of jobs, and the database's clock. */
    public JobReader jobs() {
        return new JobReader(connection);
    }

    public DocumentReader documents() {
        return new DocumentReader(connection);
    }

    public LinkMaker links() {
        return new LinkMaker(connection);
    }

    public JobExport export() {
        return new JobExport(connection.queue());
    }

    public DimensionNames dimensionNames(Dimension dimension) {
        return new DimensionNames(connection, dimension);
    }

    /** Names of a dimension, or of files, to suggest. */
    public List<String> knownNames(Field field, Progress progress) {
        return KnownNames.read(connection, field, progress);
    }

    public ExactNameCheck exactNames(Progress progress) {
        return new ExactNameCheck(connection, progress);
    }

    /** Finds jobs by an id, a name or words. Unless {@code mayScan}, it looks only where an index helps. */
    public SearchResult search(String typed, boolean mayScan, Progress progress, Consumer<SearchResult> soFar) {
        return JobSearch.find(connection, typed, mayScan, progress, soFar);
    }

    /** The same among a filter's jobs, with a scan where one is needed. With no text, it finds the newest of them. */
    public SearchResult searchWithin(JobFilter within, @Nullable String typed, Progress progress) {
        return JobSearch.findWithin(connection, within, typed, progress);
    }

    public FailureGroups.Report failures(JobFilter scope, Progress progress, Consumer<FailureGroups.Report> soFar) {
        return FailureGroups.read(connection, scope, progress, soFar);
    }

    /** Every column of a job, of its document and of one of its pages. */
    public RowDetails rowDetails(JobRow job, @Nullable Integer page, Progress progress) {
        return RowDetails.read(connection, job, page, progress);
    }

    public HealthReport health(Progress progress) {
        return new Doctor(HealthThresholds.USUAL).examine(connection, progress);
    }

    /** The capacity review of what the watcher has recorded and reconstructed so far. */
    public CapacityReview review(Instant from, Instant now, ZoneId zone, List<String> notes) {
        CapacityReview review = new ReviewReader(watcher.history())
                .review(connection, connection.queue(), false, from, now, zone, notes);
        // The demo's simulated past is of one pool of workers.
        return demo == null ? review : review.with(review.workersNamed(), List.of(), notes);
    }

    /**
     * Reviews the longest of a review's named queues, each from its own history, whose gaps it first fills from the table.
     *
     * @param commanded whether someone waits at the command line, so that it may work the database harder
     */
    public Map<String, CapacityReview> reviewEachQueue(
            CapacityReview whole, boolean commanded, DoubleConsumer progress) {
        Instant from = Instant.ofEpochMilli(whole.from());
        Instant now = Instant.ofEpochMilli(whole.to());
        List<String> names =
                whole.namedQueues().stream().limit(MAX_REVIEWED_QUEUES).toList();
        Map<String, CapacityReview> reviews = new TreeMap<>();
        for (String name : names.size() > 1 ? names : List.<String>of()) {
            MappedQueue queue = connection.whole().within(name);
            try (History history = History.of(home, watcher.identification().within(name))) {
                List<String> notes = new Backfill(history, connection)
                        .now(queue, commanded, from, done -> progress.accept((reviews.size() + done) / names.size()));
                reviews.put(
                        name,
                        new ReviewReader(history).review(connection, queue, commanded, from, now, whole.zone(), notes));
            }
        }
        return reviews;
    }

    /** The capacity review where nothing is watching: it first fills history's gaps from the table. */
    public CapacityReview backfillAndReview(Instant from, Instant now, ZoneId zone, DoubleConsumer progress) {
        try (History history = team.historyOf(watcher.identification())) {
            List<String> notes = new Backfill(history, connection).now(from, progress);
            return new ReviewReader(history).review(connection, from, now, zone, notes);
        }
    }

    @Override
    public void close() {
        try (Demo _ = handedOver ? null : demo;
                connection) {
            watcher.close();
        }
    }
}
