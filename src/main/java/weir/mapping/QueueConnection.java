package weir.mapping;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.Transaction;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.detect.MappingDetector;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.QueueFinder;
import weir.mapping.resolve.StateSpellingCheck;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.MappingFiles;
import weir.model.DatabaseException;
import weir.model.Delivery;
import weir.model.UsageException;

/** An open connection to one queue: what the monitor, the browser and the actions all start from. */
public final class QueueConnection implements AutoCloseable {
    /** Where the mapping came from, which tells how far its SQL can be trusted. */
    public enum Origin {
        PRESET,
        FILE,
        DETECTED
    }

    private final Origin origin;
    private final Profile profile;
    private final Database database;
    private final @Nullable String unsettled;
    private volatile MappedQueue whole;
    private volatile MappedQueue queue;
    private NamedQueues atOpening = new NamedQueues(List.of(), false);
    private @Nullable Database primary;

    private QueueConnection(Profile profile, Database database, MappedQueue queue, Origin origin) {
        this.origin = origin;
        this.profile = profile;
        this.database = database;
        this.unsettled = unsettled(queue);
        this.whole = queue.readOnlyBecause(unsettled);
        this.queue = whole;
    }

    /** Why the mapping's word is not enough to write on; null if it is. */
    private @Nullable String unsettled(MappedQueue found) {
        // A preset with no actions of its own, found by its columns alone, knows nothing of the application.
        boolean lookAlike = origin == Origin.PRESET
                && found.mapping().actions() == null
                && !found.jobs()
                        .relation()
                        .name()
                        .equalsIgnoreCase(found.mapping().jobs().table());
        Delivery stated = lookAlike ? null : found.mapping().statedDelivery();
        Delivery answer = profile.delivery();
        if (stated == Delivery.BROKER || answer == Delivery.BROKER) {
            return Delivery.NO_BROKER;
        }
        if (stated != null && answer != null && answer != stated) {
            throw new UsageException("The mapping \"" + found.mapping().name() + "\" has the delivery " + stated.word()
                    + ", not " + answer.word() + ". Leave --delivery out, or use a mapping file that says so.");
        }
        if (stated != null || found.readOnly() != null) {
            return null;
        }
        try {
            return MappingDetector.whyReadOnly(database, found, answer).orElse(null);
        } catch (DatabaseException failure) {
            return "Weir could not check how jobs reach their workers, so it only reads until it connects again. "
                    + failure.getMessage();
        }
    }

    /**
     * Connects and finds the queue.
     *
     * @throws DatabaseException if the database cannot be reached or read
     * @throws UsageException if the table or the mapping is wrong
     */
    public static QueueConnection open(Profile profile) {
        String name = profile.mapping();
        if (name != null) {
            return open(profile, MappingFiles.named(name), MappingFiles.isPreset(name) ? Origin.PRESET : Origin.FILE);
        }
        return connect(
                profile,
                database -> database.read(transaction -> new QueueFinder(transaction, profile.source())
                                .recognise(MappingFiles.presets(), profile.table()))
                        .map(queue -> new QueueConnection(profile, database, queue, Origin.PRESET))
                        .orElseGet(() -> fit(profile, database, detect(profile, database), Origin.DETECTED)));
    }

    /** Connects with a mapping that is in no file, such as a proposal. The profile's own mapping is ignored. */
    public static QueueConnection open(Profile profile, Mapping mapping) {
        return open(profile, mapping, Origin.DETECTED);
    }

    /** Tries a mapping on a database that is open already. */
    public static MappedQueue fit(Database database, Mapping mapping, @Nullable String table) {
        return database.read(transaction -> new QueueFinder(transaction, database.source()).find(mapping, table));
    }

    private static QueueConnection open(Profile profile, Mapping mapping, Origin origin) {
        return connect(profile, database -> fit(profile, database, mapping, origin));
    }

    private static QueueConnection fit(Profile profile, Database database, Mapping mapping, Origin origin) {
        MappedQueue queue = fit(database, mapping, profile.table());
        if (origin == Origin.FILE) {
            database.read(transaction -> {
                StateSpellingCheck.check(transaction, queue);
                return true;
            });
        }
        return new QueueConnection(profile, database, queue, origin);
    }

    private static Mapping detect(Profile profile, Database database) {
        return MappingDetector.detect(database, profile.table(), profile.delivery())
                .orElseThrow(() -> database.read(
                        transaction -> new QueueFinder(transaction, profile.source()).noQueue(profile.table())));
    }

    private static QueueConnection connect(Profile profile, Function<Database, QueueConnection> attach) {
        Database database = Database.open(profile.source());
        try {
            return attach.apply(database).narrowedTo(profile.queue());
        } catch (RuntimeException failure) {
            database.close();
            throw failure;
        }
    }

    public Origin origin() {
        return origin;
    }

    public Profile profile() {
        return profile;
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

    /** Fits the mapping to the same table again, in case its columns or the role's rights have changed. */
    public MappedQueue refit(Transaction transaction) {
        whole = new QueueFinder(transaction, profile.source()).again(whole).readOnlyBecause(unsettled);
        queue = whole.within(queue.jobs().scope());
        return queue;
    }

    /** The queue with all of its named queues, whichever this is narrowed to. */
    public MappedQueue whole() {
        return whole;
    }

    /** Reads all of the table's named queues, whichever this is narrowed to. */
    public NamedQueues namedQueues() {
        return database.read(transaction -> NamedQueues.read(transaction, whole));
    }

    /** Those that were read to spell the chosen one's name; none if it is not narrowed to one. It never blocks. */
    public NamedQueues namedQueuesAtOpening() {
        return atOpening;
    }

    private QueueConnection narrowedTo(@Nullable String name) {
        queue = whole.within(name == null ? null : spelling(name));
        return this;
    }

    private String spelling(String typed) {
        try {
            atOpening = namedQueues();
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
        database.close();
        if (primary != null) {
            primary.close();
        }
    }
}
