package weir.action.write;

import java.sql.SQLException;
import weir.action.journal.IgnoredWriteException;
import weir.model.DatabaseException;

/** Sorts a batch's failures: those that a few of its rows may have caused, those due to its size, and all others. */
final class WriteFailures {
    /** Bad data, a constraint, a deadlock, a policy's check, a view's check, and an error that a trigger raised. */
    private static final String OF_ROWS = "(22|23|40|44|P0)...|42501";

    private WriteFailures() {}

    static boolean mayBeOfRows(RuntimeException failure) {
        return failure instanceof IgnoredWriteException || sqlState(failure).matches(OF_ROWS);
    }

    /** A smaller batch may fit in the time, or avoid the row for which a trigger or a unique index would wait. */
    static boolean isOfSize(RuntimeException failure) {
        return failure instanceof DatabaseException database
                && (database.kind() == DatabaseException.Kind.TOO_SLOW
                        || database.kind() == DatabaseException.Kind.LOCKED);
    }

    static String sqlState(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException server && server.getSQLState() != null) {
                return server.getSQLState();
            }
        }
        return "";
    }
}
