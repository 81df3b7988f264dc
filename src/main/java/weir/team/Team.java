package weir.team;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.db.libpq.Source;
import weir.db.saved.Keychain;
import weir.db.saved.Profile;
import weir.db.saved.SavedPasswords;
import weir.store.AppFolders;

/** A team's store. All the queues of a process share its three connections, which close with the last that uses them. */
public final class Team implements AutoCloseable {
    private record Key(AppFolders home, Profile store) {}

    private static final Map<Key, Team> OPEN = new HashMap<>();

    private final Key key;
    private final TeamDatabase database;
    private final Election election;
    private int users;

    private Team(Key key, Supplier<Source> login) {
        this.key = key;
        database = new TeamDatabase(key.store().source().describe(), login);
        election = new Election(database);
    }

    /**
     * The given team, or else the one that was joined; empty if there is neither. It connects at first use.
     *
     * @throws weir.model.UsageException if the file that names the joined team cannot be read
     */
    public static Optional<Team> open(AppFolders home, @Nullable Source given) {
        return new Membership(home).choose(given).map(store -> of(home, store));
    }

    /** The store at exactly that address, whichever team was joined. */
    public static Team at(AppFolders home, Source store) {
        return of(home, Profile.of(store));
    }

    private static Team of(AppFolders home, Profile store) {
        synchronized (OPEN) {
            Team team = OPEN.computeIfAbsent(new Key(home, store), key -> new Team(key, () -> login(store)));
            team.users++;
            return team;
        }
    }

    private static Source login(Profile store) {
        return new SavedPasswords(Keychain.ofSystem(), LoggerFactory.getLogger(Team.class)::warn)
                .fill(store)
                .source();
    }

    /** What the others see as the place where a recorder runs. */
    static String computer() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unresolved) {
            // The message begins with the name that could not be looked up.
            return String.valueOf(unresolved.getMessage()).replaceFirst(":.*", "");
        }
    }

    AppFolders home() {
        return key.home();
    }

    /** Throws unless this login can read the store. */
    public void check() {
        database.run(TeamDatabase.Lane.LEAD, _ -> true);
    }

    TeamDatabase database() {
        return database;
    }

    Election election() {
        return election;
    }

    @Override
    public void close() {
        synchronized (OPEN) {
            if (--users > 0) {
                return;
            }
            OPEN.remove(key);
        }
        try (database) {
            election.close();
        }
    }
}
