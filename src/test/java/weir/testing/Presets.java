package weir.testing;

import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.mapping.QueueConnection;

/** The fixtures of other libraries' queues. In each, five jobs are queued and the oldest has waited ten minutes. */
public final class Presets {
    private Presets() {}

    public static TestDatabase load(String preset) {
        return TestDatabase.empty().execute(TestDatabase.fixture(preset));
    }

    /** A role that may read every table, but owns none. */
    public static Source reader(TestDatabase database) {
        return database.role("pg_read_all_data");
    }

    public static QueueConnection attach(Source source, String namedQueue) {
        return QueueConnection.open(Profile.of(source).withNamedQueue(namedQueue));
    }
}
