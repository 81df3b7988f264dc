package weir.connect;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import weir.connect.DatabaseException.Kind;

/** Words a driver's failure for the person who has to mend it. */
final class Diagnosis {
    private final Source source;
    private final Throwable failure;
    private final List<Throwable> causes;

    private Diagnosis(Source source, Throwable failure) {
        this.source = source;
        this.failure = failure;
        this.causes = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(20)
                .toList();
    }

    static DatabaseException of(Source source, Throwable failure) {
        return new Diagnosis(source, failure).diagnose();
    }

    private DatabaseException diagnose() {
        if (causedBy(UnknownHostException.class)) {
            return say(
                    Kind.UNREACHABLE,
                    "No host is called \"" + source.host() + "\". Check its spelling, and your VPN if it needs one.");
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
        if (state.equals("08004") && text.contains("password")) {
            return say(
                    Kind.PASSWORD,
                    "The server wants a password for " + role + ". Give one, or put it in PGPASSWORD or ~/.pgpass.");
        }
        if (causedBy(SSLException.class) || (state.startsWith("08") && text.contains("SSL"))) {
            return say(
                    Kind.UNREACHABLE,
                    "No secure connection to " + source.address() + " could be made: " + text
                            + ". Check sslmode and the certificates.");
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
                        "Another session holds a lock on the queue, perhaps for a migration. Weir does not wait behind it.");
            case "57014" -> say(Kind.TOO_SLOW, "The database took too long to answer, so Weir cancelled its query.");
            case "40001", "40P01" -> say(Kind.CONFLICT, "The database cancelled the transaction: " + text + ".");
            case "25006" -> say(Kind.READ_ONLY, "This server or role is read-only: " + text + ".");
            case "57P01", "57P02", "57P03" ->
                say(Kind.UNREACHABLE, "The server at " + source.address() + " is not available: " + text + ".");
            case "08001" ->
                say(
                        Kind.UNREACHABLE,
                        "What listens at " + source.address() + " did not answer as PostgreSQL does. Check the port.");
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

    private static String serverText(SQLException error) {
        ServerErrorMessage server = error instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        return String.valueOf(server == null ? error.getMessage() : server.getMessage())
                .replaceAll("\\.$", "");
    }

    private boolean causedBy(Class<? extends Throwable> type) {
        return causes.stream().anyMatch(type::isInstance);
    }

    private DatabaseException say(Kind kind, String sentence) {
        return new DatabaseException(kind, sentence, failure);
    }
}
