package weir.mapping;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.db.Database;
import weir.db.Transaction;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.detect.DoubtWatch;
import weir.mapping.detect.MappingDetector;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.QueueFinder;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.model.DatabaseException;
import weir.model.Delivery;
import weir.model.Doubt;
import weir.model.UsageException;
import weir.scan.QueryBudget;

/** An open connection to one queue: its database, and its mapping as last fitted to the tables there. */
public final class QueueConnection implements AutoCloseable {
    /** Where the mapping came from, which tells how far its SQL can be trusted. */
    public enum Origin {
        PRESET,
        FILE,
        DETECTED
    }

    private static final String NOT_CHECKED = "Weir has not yet checked how jobs reach their workers.";

    private final Origin origin;
    private final Profile profile;
    private final Database database;
    private final QueryBudget budget;
    private final BlockingQueue<String> written;
    private final List<Consumer<MappedQueue>> listeners = new CopyOnWriteArrayList<>();

    /** Held while the queue is replaced, so that listeners hear of changes in order. */
    private final Object changeLock = new Object();

    /** The whole queue as the last fit found it, before its delivery was considered. */
    private volatile MappedQueue fitted;

    /** Why no action is safe with this queue's delivery; null if actions are. */
    private volatile @Nullable String deliveryDoubt;

    private final DoubtWatch watch;

    private volatile MappedQueue whole;
    private volatile MappedQueue queue;
    private NamedQueues atOpening = NamedQueues.UNREAD;
    private volatile NamedQueues lastListed = NamedQueues.UNREAD;
    private @Nullable Database primary;
    private boolean handedOver;

    QueueConnection(Profile profile, Database database, MappedQueue found, Origin origin, List<Doubt> doubts) {
        this.watch = new DoubtWatch(database, profile.answers(), doubts);
        this.origin = origin;
        this.profile = profile;
        this.database = database;
        this.budget = new QueryBudget(() -> System.nanoTime() / 1e9);
        this.written = new LinkedBlockingQueue<>(5_000);
        this.fitted = found;
        Delivery stated = statedDelivery(found, origin);
        Delivery answer = profile.delivery();
        if (stated == Delivery.BROKER || answer == Delivery.BROKER) {
            deliveryDoubt = Delivery.NO_BROKER;
        } else if (stated != null && answer != null && answer != stated) {
            throw new UsageException("The mapping \"" + found.mapping().name() + "\" has the delivery " + stated.word()
                    + ", not " + answer.word() + ". Leave --delivery out, or use a mapping file that says so.");
        } else if (stated == null && found.readOnly() == null) {
            deliveryDoubt = NOT_CHECKED;
        }
        this.whole = found.readOnlyBecause(deliveryDoubt).doubting(doubts);
        this.queue = whole;
    }

    private QueueConnection(QueueConnection before, Profile profile) {
        this.origin = before.origin;
        this.profile = profile;
        this.database = before.database;
        this.budget = before.budget;
        this.written = before.written;
        this.fitted = before.fitted;
        this.watch = before.watch;
        this.deliveryDoubt = before.deliveryDoubt;
        this.whole = before.whole;
        this.queue = whole;
        this.lastListed = before.lastListed;
    }

    /** A preset with no actions of its own that matched by columns alone knows nothing of the application. */
    private static @Nullable Delivery statedDelivery(MappedQueue found, Origin origin) {
        Mapping mapping = found.mapping();
        String table = found.jobs().relation().name();
        boolean lookAlike = origin == Origin.PRESET
                && mapping.actions() == null
                && !table.equalsIgnoreCase(mapping.jobs().table());
        return lookAlike ? null : mapping.statedDelivery();
    }

    /**
     * Connects and finds the queue.
     *
     * @throws DatabaseException if the database cannot be reached or read
     * @throws UsageException if the table or the mapping is wrong
     */
    public static QueueConnection open(Profile profile) {
        QueueConnection connection = openUnchecked(profile);
        try {
            connection.checkDelivery();
            return connection;
        } catch (RuntimeException failure) {
            connection.close();
            throw failure;
        }
    }

    /** Like {@link #open}, for work that may only read. The queue is read-only until {@link #checkDelivery} has passed. */
    public static QueueConnection openUnchecked(Profile profile) {
        String name = profile.mapping();
        // Read first, so that a mistake in the file is reported whether or not the server answers.
        Mapping chosen = name == null ? null : MappingFiles.named(name);
        Database database = Database.open(profile.source());
        try {
            return (chosen == null
                            ? QueueOpener.discover(profile, database)
                            : QueueOpener.withMapping(profile, database, chosen))
                    .narrowedTo(profile.queue());
        } catch (RuntimeException failure) {
            database.close();
            throw failure;
        }
    }

    /** Tries a mapping on a database that is open already. */
    public static MappedQueue fit(Database database, Mapping mapping, @Nullable String table) {
        return database.readPiecemeal(
                transaction -> new QueueFinder(transaction, database.source()).find(mapping, table));
    }

    public Origin origin() {
        return origin;
    }

    public Profile profile() {
        return profile;
    }

    /** Tells the watch which jobs an action may have changed. Past a few thousand, the server's counters tell it. */
    public void noteWritten(Stream<String> keys) {
        keys.limit(written.remainingCapacity()).forEach(written::offer);
    }

    public List<String> takeWritten() {
        List<String> keys = new ArrayList<>();
        written.drainTo(keys);
        return keys;
    }

    /** The database time that all background work on this connection shares. */
    public QueryBudget budget() {
        return budget;
    }

    /** Where reads go. */
    public Database database() {
        return database;
    }

    /** Where actions go: the profile's primary if it names one, connected on first use. */
    public synchronized Database primary() {
        Source source = profile.primaryLogin();
        if (source == null) {
            return database;
        }
        if (primary == null) {
            primary = Database.open(source);
        }
        return primary;
    }

    /** The queue as last seen. A migration can change it, so ask again for each piece of work. */
    public MappedQueue queue() {
        return queue;
    }

    /** Tells the listener of each new {@link #queue}, on the thread that found it. The listener must not block. */
    public void onChange(Consumer<MappedQueue> listener) {
        listeners.add(listener);
    }

    /**
     * Fits the mapping to the same table again, in case its columns or the role's rights have changed. It takes one
     * round trip if they have not. If they have, it goes on {@link Transaction#piecemeal piecemeal}, and so ends the
     * transaction's snapshot.
     */
    public MappedQueue refit(Transaction transaction) {
        MappedQueue found = new QueueFinder(transaction, profile.source()).again(whole);
        synchronized (changeLock) {
            // The table may have been detected again meanwhile.
            fitted = found.mapping().equals(fitted.mapping()) ? found : fitted;
            return publish();
        }
    }

    /**
     * Returns the queue once its delivery is settled. Where the mapping states none, the first call samples the table
     * for evidence that a revived job would reach a worker, and the queue stays read-only if there is none.
     */
    public synchronized MappedQueue checkDelivery() {
        if (NOT_CHECKED.equals(deliveryDoubt)) {
            String doubt = findDeliveryDoubt();
            synchronized (changeLock) {
                deliveryDoubt = doubt;
                publish();
            }
        }
        return queue;
    }

    private @Nullable String findDeliveryDoubt() {

        try {
            return MappingDetector.whyReadOnly(database, fitted, profile.delivery())
                    .orElse(null);
        } catch (DatabaseException failure) {
            return "Weir could not check how jobs reach their workers, so it only reads until it connects again. "
                    + failure.getMessage();
        }
    }

    /**
     * Holds the mapping against a new sample of rows, and blocks. If they cannot be read, the doubts stay as they are.
     */
    public void checkRows() {
        try {
            MappedQueue checked = fitted;
            if (origin == Origin.PRESET) {
                watch.checkZone(checked);
            }
            MappedQueue next = origin == Origin.PRESET
                    ? checked
                    : watch.check(checked, origin == Origin.DETECTED)
                            .map(again -> fit(database, again, null))
                            .orElse(checked);
            synchronized (changeLock) {
                fitted = next.equals(checked) ? fitted : next;

                publish();
            }
        } catch (DatabaseException unread) {
            LoggerFactory.getLogger(QueueConnection.class).debug("The rows were not checked", unread);
        }
    }

    /** Keeps the same instance while nothing differs. */
    private MappedQueue publish() {
        MappedQueue next = fitted.readOnlyBecause(deliveryDoubt).doubting(watch.doubts());
        if (!next.equals(whole)) {
            whole = next;
            queue = next.within(queue.jobs().scope());
            listeners.forEach(listener -> listener.accept(queue));
        }
        return queue;
    }

    /** The queue with all of its named queues, whichever this is narrowed to. */
    public MappedQueue whole() {
        return whole;
    }

    /** Reads all of the table's named queues, whichever this is narrowed to. */
    public NamedQueues namedQueues() {
        lastListed = database.readPiecemeal(transaction -> NamedQueues.read(transaction, whole));
        return lastListed;
    }

    /** The named queues as read at opening, to find the chosen one's spelling; none if none was chosen. It never blocks. */
    public NamedQueues namedQueuesAtOpening() {
        return atOpening;
    }

    /**
     * Hands the database over to a connection for the profile's named queue, which then closes it. This one keeps to its
     * own named queue, so work that is under way cannot stray into the other.
     */
    public synchronized QueueConnection handOver(Profile chosen) {
        QueueConnection next = new QueueConnection(this, chosen).narrowedTo(chosen.queue());
        handedOver = true;
        return next;
    }

    private QueueConnection narrowedTo(@Nullable String name) {
        queue = whole.within(name == null ? null : spelling(name));
        return this;
    }

    private String spelling(String typed) {
        try {
            atOpening = lastListed.equals(NamedQueues.UNREAD) ? namedQueues() : lastListed;
            return atOpening.spelling(typed);
        } catch (DatabaseException failure) {
            if (failure.kind() != DatabaseException.Kind.TOO_SLOW) {
                throw failure;
            }
            return typed.strip();
        }
    }

    @Override
    public synchronized void close() {
        if (!handedOver) {
            database.close();
        }
        if (primary != null) {
            primary.close();
        }
    }
}
