package weir.db;

import java.time.Duration;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Access;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;

/**
 * Spaces out the logins that follow a failed one. The pool would repeat it several times a second, which can lock an
 * account or get this computer banned.
 */
final class LoginBackoff {
    private static final Duration FIRST_WAIT = Duration.ofSeconds(15);
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
    /** After any other failure, where each attempt starts ssh or a password command. */
    private static final Duration PROGRAM_WAIT = Duration.ofSeconds(3);

    private final LongSupplier nanoTime;
    private final Duration usualWait;
    private Duration refusalWait = FIRST_WAIT;
    private @Nullable DatabaseException failure;
    private long nextAttempt;

    LoginBackoff(Access access, LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        usualWait = access.equals(Access.DIRECT) ? Duration.ZERO : PROGRAM_WAIT;
    }

    /** Logs in, or repeats the last failure if it is too soon. */
    synchronized <T> T attempt(Supplier<T> login) {
        if (failure != null && nanoTime.getAsLong() - nextAttempt < 0) {
            throw failure;
        }
        try {
            T connection = login.get();
            failure = null;
            refusalWait = FIRST_WAIT;
            return connection;
        } catch (DatabaseException failed) {
            boolean refused = failed.kind() == Kind.PASSWORD || failed.kind() == Kind.NO_RIGHT;
            nextAttempt = nanoTime.getAsLong() + (refused ? refusalWait : usualWait).toNanos();
            failure = failed;
            if (refused) {
                refusalWait = Duration.ofSeconds(Math.min(4 * refusalWait.toSeconds(), LONGEST_WAIT.toSeconds()));
                failure = new DatabaseException(
                        failed.kind(),
                        failed.getMessage() + " Weir waits up to 15 minutes between tries, so as not to lock the"
                                + " account. To try now, open the connection again.",
                        failed);
            }
            throw failed;
        }
    }
}
