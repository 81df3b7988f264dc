package weir.team;

import weir.db.libpq.Source;
import weir.store.Store;
import weir.testing.TestDatabase;

/** A team's store with its schema and the grants that Weir prints. */
public final class TestTeam implements AutoCloseable {
    private static TestTeam shared;

    public final TestDatabase database;
    private TeamDatabase maintainer;

    public TestTeam(TestDatabase database) {
        this.database = database;
        TeamSchema.create(database.owner());
        database.execute(TeamSchema.grants());
    }

    public TestTeam() {
        this(TestDatabase.empty());
    }

    /** One for all the tests that only need a queue of their own in it. */
    public static synchronized TestTeam shared() {
        if (shared == null) {
            shared = new TestTeam();
        }
        return shared;
    }

    /** A new login with one of the roles reader, operator, recorder and maintainer. */
    public Source login(String role) {
        return database.role("weir_" + role);
    }

    public String url(String role) {
        return TestDatabase.url(login(role));
    }

    /** A new queue's rows, as a maintainer sees them. */
    public synchronized Store newQueue() {
        long id = database.count(
                "INSERT INTO weir.queues (server, table_name, description) VALUES (1, 'jobs', 'jobs') RETURNING id");
        if (maintainer == null) {
            Source login = login("maintainer");
            maintainer = new TeamDatabase(login.describe(), () -> login);
        }
        return maintainer.storeOf(TeamDatabase.Lane.HISTORY, () -> id);
    }

    @Override
    public void close() {
        try (database;
                TeamDatabase _ = maintainer) {
            // The connections close first.
        }
    }
}
