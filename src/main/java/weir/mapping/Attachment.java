package weir.mapping;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.connect.Profile;
import weir.connect.Source;
import weir.connect.Transaction;

/** An open connection to one queue: what the monitor, the browser and the actions all start from. */
public final class Attachment implements AutoCloseable {
    private final Profile profile;
    private final Database database;
    private volatile MappedQueue queue;
    private @Nullable Database primary;

    private Attachment(Profile profile, Database database, MappedQueue queue) {
        this.profile = profile;
        this.database = database;
        this.queue = queue;
    }

    /**
     * Connects and finds the queue.
     *
     * @throws weir.connect.DatabaseException if the database cannot be reached or read
     * @throws weir.queue.UsageException if the table or the mapping is wrong
     */
    public static Attachment open(Profile profile) {
        List<Mapping> mappings =
                profile.mapping() == null ? Mapping.presets() : List.of(Mapping.named(profile.mapping()));
        Database database = Database.open(profile.source());
        try {
            return new Attachment(
                    profile,
                    database,
                    database.read(transaction ->
                            new QueueFinder(transaction, profile.source()).find(mappings, profile.table())));
        } catch (RuntimeException failure) {
            database.close();
            throw failure;
        }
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
        Source source = profile.primary();
        if (source == null) {
            return database;
        }
        if (primary == null) {
            String password = profile.source().password();
            // A standby has its primary's roles, so one password serves both.
            boolean shared = source.password() == null
                    && source.user().equals(profile.source().user());
            primary = Database.open(shared && password != null ? source.with("password", password) : source);
        }
        return primary;
    }

    /** The queue as last seen. A migration can change it, so ask again for each piece of work. */
    public MappedQueue queue() {
        return queue;
    }

    /** Fits the mapping to the same table again, in case its columns or the role's rights have changed. */
    public MappedQueue refit(Transaction transaction) {
        MappedQueue known = queue;
        MappedQueue found = new QueueFinder(transaction, profile.source())
                .find(List.of(known.mapping()), known.jobs().relation().sql());
        queue = found;
        return found;
    }

    @Override
    public synchronized void close() {
        database.close();
        if (primary != null) {
            primary.close();
        }
    }
}
