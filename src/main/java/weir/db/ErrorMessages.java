package weir.db;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.db.tls.TlsException;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.model.UsageException;
import weir.secrets.Secrets;

/** Words a driver's failure for the person who has to mend it. */
final class ErrorMessages {
    private final Source source;
    private final Throwable failure;
    private final List<Throwable> causes;

    private ErrorMessages(Source source, Throwable failure) {
        this.source = source;
        this.failure = failure;
        this.causes = chain(failure).toList();
    }

    static DatabaseException of(Source source, Throwable failure) {
        ErrorMessages diagnosis = new ErrorMessages(source, failure);
        return diagnosis.worded().orElseGet(diagnosis::diagnose);
    }

    /** As {@link #of}, for a failure to connect, when TLS may be at fault. Later, a TLS error is a lost link. */
    static DatabaseException ofLogin(Source source, SQLException failure, boolean offeredCertificate) {
        ErrorMessages diagnosis = new ErrorMessages(source, failure);
        return diagnosis
                .worded()
                .or(() -> TlsErrorMessages.of(source, failure, diagnosis.causes, offeredCertificate)
                        .map(sentence -> diagnosis.say(Kind.TLS, sentence)))
                .orElseGet(diagnosis::diagnose);
    }

    /** What Weir's own code threw from inside the driver or the pool. */
    private Optional<DatabaseException> worded() {
        // Under sslmode=allow, the driver keeps the failure of its second attempt aside.
        return Stream.concat(causes.stream(), Stream.of(failure.getSuppressed()).flatMap(ErrorMessages::chain))
                .flatMap(cause -> Stream.ofNullable(
                                switch (cause) {
                                    case DatabaseException ours -> ours.kind();
                                    case TlsException.Locked _ -> Kind.KEY_PASSPHRASE;
                                    case TlsException _ -> Kind.TLS;
                                    case UsageException _ -> Kind.OTHER;
                                    default -> null;
                                })
                        .map(kind -> say(kind, String.valueOf(cause.getMessage()))))
                .findFirst();
    }

    private static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20);
    }

    private DatabaseException diagnose() {
        if (causedBy(UnknownHostException.class)) {
            return say(
                    Kind.UNREACHABLE,
                    "No host is called \"" + source.get(Keyword.HOSTADDR).orElse(source.host())
                            + "\". Check its spelling, and your VPN if it needs one.");
        }
        if (causedBy(ConnectException.class) || causedBy(NoRouteToHostException.class)) {
            return say(
                    Kind.UNREACHABLE,
                    "Nothing accepts connections at " + source.address()
                            + ". Check the host and port, and that PostgreSQL is running.");
        }
        if (causedBy(SocketTimeoutException.class)) {
            return silent();
        }
        SQLException error = causes.reversed().stream()
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .findFirst()
                .orElse(null);
        if (error == null) {
            return say(Kind.OTHER, "A query failed: " + causes.getLast().getMessage() + ".");
        }
        if (error.getSQLState() == null) {
            // The pool gave up before the driver did.
            return silent();
        }
        return refusal(error.getSQLState(), serverText(error));
    }

    private DatabaseException refusal(String sqlState, String text) {
        String role = "\"" + source.user() + "\"";
        // PgBouncer reports all of its refusals as protocol violations.
        String state = !sqlState.equals("08P01")
                ? sqlState
                : text.contains("authentication failed")
                        ? "28P01"
                        : text.contains("no such database")
                                ? "3D000"
                                : text.contains("no more connections") ? "53300" : sqlState;
        if (text.contains("setting up the SSL")) {
            // The answer to Weir's first bytes was none of the protocol's.
            return say(
                    Kind.UNREACHABLE,
                    "What listens at " + source.address() + " did not answer as PostgreSQL does. Check the port.");
        }
        return switch (state) {
            case "28P01" ->
                say(
                        Kind.PASSWORD,
                        "The server refused the password for " + role + ". Check the user name and the password.");
            case "28000" ->
                say(
                        Kind.NO_RIGHT,
                        "The server does not let " + role + " log in: " + text
                                + ". Check the user name, or ask the database's owner for access.");
            case "3D000" ->
                say(
                        Kind.NO_DATABASE,
                        source.address() + " has no database \"" + source.database()
                                + "\". Check its name, including letter case.");
            case "53300" ->
                say(
                        Kind.TOO_MANY_CONNECTIONS,
                        "The server has no connection to spare: " + text + ". Close other clients or raise the limit.");
            case "42501" ->
                say(
                        Kind.NO_RIGHT,
                        "The role " + role + " lacks a right: " + text + ". Ask the database's owner to grant it.");
            case "42P01", "42703", "42704", "42883", "3F000" ->
                say(Kind.SCHEMA_CHANGED, "The queue's tables have changed: " + text + ".");
            case "55P03" ->
                say(
                        Kind.LOCKED,
                        "Another session holds a lock on the queue, perhaps for a migration. Weir does not wait behind it;"
                                + " \"weir doctor\" names that session.");
            case "57014" -> say(Kind.TOO_SLOW, "The database took too long to answer, so Weir cancelled its query.");
            case "40001", "40P01" -> say(Kind.CONFLICT, "The database cancelled the transaction: " + text + ".");
            case "25006" -> say(Kind.READ_ONLY, "This server or role is read-only: " + text + ".");
            case "57P01", "57P02", "57P03" ->
                say(Kind.UNREACHABLE, "The server at " + source.address() + " is not available: " + text + ".");
            case "08001" ->
                say(
                        Kind.UNREACHABLE,
                        source.address()
                                + " hung up before the login. The server may be down behind a proxy or tunnel.");
            default ->
                state.startsWith("08") || state.equals("25P03")
                        ? say(Kind.UNREACHABLE, "The connection to " + source.address() + " was lost.")
                        : say(Kind.OTHER, "The database said: " + text + ".");
        };
    }

    private DatabaseException silent() {
        return say(
                Kind.UNREACHABLE, source.address() + " does not answer. Check the network, your VPN and any firewall.");
    }

    /** Masked, since a trigger or a failed cast may quote a row. */
    static String serverText(SQLException error) {
        ServerErrorMessage server = error instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        return Secrets.known()
                .mask(String.valueOf(server == null ? error.getMessage() : server.getMessage()))
                .replaceAll("\\.$", "");
    }

    private boolean causedBy(Class<? extends Throwable> type) {
        return causes.stream().anyMatch(type::isInstance);
    }

    private DatabaseException say(Kind kind, String sentence) {
        return new DatabaseException(kind, sentence, failure);
    }
}
