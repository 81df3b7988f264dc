package weir.team;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import weir.db.Database;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.UsageException;
import weir.sql.Sql;

/** The schema {@code weir} of a team's database, and its formats. */
public final class TeamSchema {
    /** The script that makes format 1, then one that migrates to each later format. Add, and never edit. */
    private static final List<Sql> FORMATS = List.of(Sql.load(TeamSchema.class, "format-1"));

    public static final int FORMAT = FORMATS.size();

    private TeamSchema() {}

    /** Creates the schema or brings it up to date, in one transaction. Returns the format that it had; 0 for none. */
    public static int create(Source owner) {
        try (Database database = Database.open(owner)) {
            return database.inOwnTables(handle -> {
                script(
                        handle,
                        "SET LOCAL lock_timeout = 4000; SET LOCAL search_path = weir, pg_temp;"
                                + " SELECT pg_advisory_xact_lock(hashtext('weir team init'))");
                if (!holds(handle, "to_regclass('weir.format') IS NOT NULL")) {
                    begin(handle, owner);
                }
                int found = format(handle);
                UsageException.throwIf(found > FORMAT, newer(found));
                FORMATS.subList(found, FORMAT).forEach(step -> script(handle, step.text()));
                script(handle, "UPDATE format SET version = " + FORMAT);
                return found;
            });
        }
    }

    private static void begin(Handle handle, Source owner) {
        UsageException.throwIf(
                holds(handle, "EXISTS (SELECT FROM pg_class WHERE relnamespace = to_regnamespace('weir'))"),
                owner.describe() + " has a schema \"weir\" with other tables in it. Choose another database.");
        // Someone who may not create schemas can be given an empty one.
        if (holds(handle, "to_regnamespace('weir') IS NULL")) {
            script(handle, "CREATE SCHEMA weir");
        }
        script(handle, "CREATE TABLE format (version integer NOT NULL); INSERT INTO format VALUES (0)");
    }

    /** The SQL that makes the four roles and gives them their rights. */
    public static String grants() {
        return Sql.load(TeamSchema.class, "grants").text().strip();
    }

    static void requireCurrent(Handle handle) {
        int found = format(handle);
        if (found != FORMAT) {
            throw new DatabaseException(
                    DatabaseException.Kind.OTHER,
                    found > FORMAT
                            ? newer(found)
                            : "It is in the older format " + found + ". Run \"weir team init\" again.");
        }
    }

    private static String newer(int found) {
        return "The team's schema is in format " + found + ", from a newer Weir. Upgrade Weir to use it.";
    }

    private static int format(Handle handle) {
        return handle.createQuery("SELECT max(version) FROM format")
                .mapTo(Integer.class)
                .one();
    }

    private static boolean holds(Handle handle, String condition) {
        return handle.createQuery("SELECT " + condition).mapTo(Boolean.class).one();
    }

    static void script(Handle handle, String statements) {
        try (Statement script = handle.getConnection().createStatement()) {
            script.execute(statements);
        } catch (SQLException failure) {
            throw new UnableToExecuteStatementException(failure, null);
        }
    }
}
