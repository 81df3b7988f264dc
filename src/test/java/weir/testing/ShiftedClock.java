package weir.testing;

import java.time.Duration;
import weir.db.libpq.Source;

/** Moves {@code now()} for every new session of a database, by putting a function of that name first in their path. */
public final class ShiftedClock {
    private final TestDatabase database;
    private final Source reader;
    private Duration shift = Duration.ZERO;

    public ShiftedClock(TestDatabase database) {
        this.database = database;
        this.reader = database.reader();
        database.execute("CREATE SCHEMA clock; GRANT USAGE ON SCHEMA clock TO PUBLIC; ALTER DATABASE "
                + reader.database() + " SET search_path = public, clock, pg_catalog");
        jump(Duration.ZERO);
    }

    public Source reader() {
        return reader;
    }

    public void jump(Duration by) {
        database.execute(jumpSql(by));
    }

    /** The statement that makes a jump, for a caller with a session of its own. */
    public String jumpSql(Duration by) {
        shift = shift.plus(by);
        return "CREATE OR REPLACE FUNCTION clock.now() RETURNS timestamptz LANGUAGE sql STABLE AS $$ SELECT pg_catalog.now() + interval '"
                + shift.toSeconds() + " s' $$;";
    }
}
