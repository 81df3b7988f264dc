package weir.testing;

import weir.connect.Profile;
import weir.connect.Source;
import weir.mapping.Attachment;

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

    public static Attachment attach(Source source, String namedQueue) {
        return Attachment.open(Profile.of(source).withNamedQueue(namedQueue));
    }
}
