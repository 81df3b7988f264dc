package weir.model;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** The database could not be reached or refused a statement. The message tells the user why, and what to do. */
public class DatabaseException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The kinds of failure that callers handle differently. */
    public enum Kind {
        /** No connection could be made, or it broke. If that was during a commit, the outcome is unknown. */
        UNREACHABLE,
        PASSWORD,
        /** The client key is encrypted, and its passphrase is missing or wrong. */
        KEY_PASSPHRASE,
        /** The connection could not be made as safely as its settings ask. */
        TLS,
        NO_DATABASE,
        TOO_MANY_CONNECTIONS,
        NO_RIGHT,
        /** A table, column or type that the mapping names is gone or has changed. */
        SCHEMA_CHANGED,
        LOCKED,
        TOO_SLOW,
        /** A serialization failure, a deadlock or a standby's recovery conflict: nothing changed. */
        CONFLICT,
        READ_ONLY,
        OTHER
    }

    private final Kind kind;

    public DatabaseException(Kind kind, String sentence) {
        this(kind, sentence, null);
    }

    public DatabaseException(Kind kind, String sentence, @Nullable Throwable cause) {
        super(sentence, cause);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether connecting again may help. A refused login is not repeated: that could lock the account. */
    public boolean isTemporary() {
        return switch (kind) {
            case UNREACHABLE, TOO_MANY_CONNECTIONS, LOCKED, TOO_SLOW, CONFLICT -> true;
            default -> false;
        };
    }

    /** The server's code for the failure; empty if it gave none. */
    public String sqlState() {
        for (Throwable cause = getCause(); cause != null; cause = cause.getCause()) {
            if (cause instanceof SQLException server && server.getSQLState() != null) {
                return server.getSQLState();
            }
        }
        return "";
    }
}
