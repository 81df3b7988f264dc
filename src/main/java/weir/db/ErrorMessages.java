package weir.db;

import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.stream.Streams;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.db.tls.TlsException;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.model.UsageException;
import weir.secrets.Secrets;

/** Turns a driver's failure into a {@link DatabaseException} that tells the user what went wrong and what to do. */
record ErrorMessages(Source source, Throwable failure, List<Throwable> causes) {
    private static final String PROTOCOL_VIOLATION = "08P01";

    private ErrorMessages(Source source, Throwable failure) {
        this(source, failure, ExceptionUtils.getThrowableList(failure));
    }

    static DatabaseException of(Source source, Throwable failure) {
        ErrorMessages messages = new ErrorMessages(source, failure);
        return messages.ownFailure().orElseGet(messages::diagnose);
    }

    /**
     * As {@link #of}, for a failure to connect, which may be due to TLS settings. After login, a TLS error means a lost
     * link.
     */
    static DatabaseException ofLogin(Source source, SQLException failure, boolean offeredCertificate) {
        ErrorMessages messages = new ErrorMessages(source, failure);
        return messages.ownFailure()
                .or(() -> messages.aboutTls(failure, offeredCertificate)
                        .map(sentence -> messages.exception(Kind.TLS, sentence)))
                .orElseGet(messages::diagnose);
    }

    /** A failure that Weir's own callbacks threw inside the driver or the pool, which already has a message. */
    private Optional<DatabaseException> ownFailure() {
        // Under sslmode=allow, the driver adds the failure of its second attempt as a suppressed exception.
        return Stream.concat(causes.stream(), Stream.of(failure.getSuppressed()).flatMap(ExceptionUtils::stream))
                .flatMap(cause -> Stream.ofNullable(
                                switch (cause) {
                                    case DatabaseException ours -> ours.kind();
                                    case TlsException.Locked _ -> Kind.KEY_PASSPHRASE;
                                    case TlsException _ -> Kind.TLS;
                                    case UsageException _ -> Kind.OTHER;
                                    default -> null;
                                })
                        .map(kind -> exception(kind, String.valueOf(cause.getMessage()))))
                .findFirst();
    }

    private DatabaseException diagnose() {
        if (causedBy(UnknownHostException.class)) {
            return unreachable(
                    "No host is called \"" + source.get(Keyword.HOSTADDR).orElse(source.host())
                            + "\". Check its spelling, and your VPN if it needs one.");
        }
        if (causedBy(ConnectException.class) || causedBy(NoRouteToHostException.class)) {
            return unreachable("Nothing accepts connections at " + source.address()
                    + ". Check the host and port, and that PostgreSQL is running.");
        }
        if (causedBy(SocketTimeoutException.class)) {
            return noAnswer();
        }
        SQLException error = Streams.instancesOf(SQLException.class, causes.reversed())
                .findFirst()
                .orElse(null);
        if (error == null) {
            return exception(Kind.OTHER, "A query failed: " + causes.getLast().getMessage() + ".");
        }
        if (error.getSQLState() == null) {
            // The pool gave up before the driver did.
            return noAnswer();
        }
        return fromSqlState(error.getSQLState(), serverText(error));
    }

    private DatabaseException fromSqlState(String sqlState, String text) {
        String role = "\"" + source.user() + "\"";
        String state = stateMeant(sqlState, text);
        if (text.contains("setting up the SSL")) {
            // The server's reply to the TLS request was not one that PostgreSQL's protocol has.
            return unreachable(
                    "What listens at " + source.address() + " did not answer as PostgreSQL does. Check the port.");
        }
        return switch (state) {
            case "28P01" ->
                exception(
                        Kind.PASSWORD,
                        "The server refused the password for " + role + ". Check the user name and the password.");
            case "28000" ->
                exception(
                        Kind.NO_RIGHT,
                        "The server does not let " + role + " log in: " + text
                                + ". Check the user name, or ask the database's owner for access.");
            case "3D000" ->
                exception(
                        Kind.NO_DATABASE,
                        source.address() + " has no database \"" + source.database()
                                + "\". Check its name, including letter case.");
            case "53300" ->
                exception(
                        Kind.TOO_MANY_CONNECTIONS,
                        "The server has no connection to spare: " + text + ". Close other clients or raise the limit.");
            case "42501" ->
                exception(
                        Kind.NO_RIGHT,
                        "The role " + role + " lacks a right: " + text + ". Ask the database's owner to grant it.");
            case "42P01", "42703", "42704", "42883", "3F000" ->
                exception(Kind.SCHEMA_CHANGED, "The queue's tables have changed: " + text + ".");
            case "55P03" ->
                exception(
                        Kind.LOCKED,
                        "Another session holds a lock on the queue, perhaps for a migration. Weir does not wait behind it;"
                                + " \"weir doctor\" names that session.");
            case "57014" ->
                exception(Kind.TOO_SLOW, "The database took too long to answer, so Weir cancelled its query.");
            case "40001", "40P01" -> exception(Kind.CONFLICT, "The database cancelled the transaction: " + text + ".");
            case "25006" -> exception(Kind.READ_ONLY, "This server or role is read-only: " + text + ".");
            case "57P01", "57P02", "57P03" ->
                unreachable("The server at " + source.address() + " is not available: " + text + ".");
            case "08001" ->
                unreachable(source.address()
                        + " hung up before the login. The server may be down behind a proxy or tunnel.");
            default ->
                state.startsWith("08") || state.equals("25P03")
                        ? unreachable("The connection to " + source.address() + " was lost.")
                        : exception(Kind.OTHER, "The database said: " + text + ".");
        };
    }

    /** PgBouncer reports all refusals as protocol violations, and PostgreSQL a wrong LDAP password as no right. */
    private static String stateMeant(String sqlState, String text) {
        // The method's name is the same in every language. A role's name, in quotes, is left out.
        if (sqlState.equals("28000") && text.replaceAll("\".*\"", "").matches("(?s).*(LDAP|PAM|RADIUS|BSD).*")) {
            return "28P01";
        }
        if (!sqlState.equals(PROTOCOL_VIOLATION)) {
            return sqlState;
        }
        if (text.contains("authentication failed")) {
            return "28P01";
        }
        if (text.contains("no such database")) {
            return "3D000";
        }
        return text.contains("no more connections") ? "53300" : PROTOCOL_VIOLATION;
    }

    /** The sentence for a login that failed because of TLS, a client certificate or the authentication method. */
    private Optional<String> aboutTls(SQLException refusal, boolean offeredCertificate) {
        if (causedBy(SocketTimeoutException.class)) {
            return Optional.empty();
        }
        return causes.stream()
                .filter(IOException.class::isInstance)
                .findFirst()
                .map(broken -> ofHandshake(broken, offeredCertificate))
                .orElseGet(() -> ofRefusal(serverText(refusal)));
    }

    private Optional<String> ofHandshake(Throwable broken, boolean offeredCertificate) {
        String alert = String.valueOf(broken.getMessage());
        if (alert.contains("protocol_version")) {
            return Optional.of(source.address() + " speaks no version of TLS that is allowed here. Weir needs 1.2 or"
                    + " later; check ssl_min_protocol_version and ssl_max_protocol_version.");
        }
        if (offeredCertificate) {
            // The server may hang up before its reason has been read.
            return Optional.of("The server refused the client certificate. Check that it has not expired or been"
                    + " revoked, and that an authority in the server's ssl_ca_file signed it.");
        }
        if (!(broken instanceof SSLException)) {
            return Optional.empty();
        }
        return Optional.of(
                source.says(Keyword.SSLNEGOTIATION, "direct")
                        ? source.address()
                                + " did not take sslnegotiation=direct, which needs PostgreSQL 17. Leave it out."
                        : "The TLS handshake with " + source.address() + " failed: " + alert
                                + ". The server's log may say why.");
    }

    private Optional<String> ofRefusal(String text) {
        if (text.contains("does not support SSL")) {
            return Optional.of(source.address() + " does not offer TLS, which sslmode=" + source.sslMode()
                    + " requires. Check the host and port, or turn ssl on in the server.");
        }
        if (text.contains("requires a valid client certificate")) {
            return Optional.of("The server requires a client certificate. Name yours with sslcert and sslkey.");
        }
        if (text.contains("certificate authentication failed")) {
            return Optional.of("The client certificate is not for the role \"" + source.user()
                    + "\". Its common name must be the role's name, or be mapped to it in pg_ident.conf.");
        }
        if (source.sslMode().equals("disable") && text.matches(".*pg_hba.*(no encryption|SSL off)")) {
            return Optional.of("The server does not let \"" + source.user()
                    + "\" in from here without TLS. Set sslmode to verify-full, or at least require.");
        }
        if (text.matches("(?is).*channel binding.*")) {
            return Optional.of("channel_binding=require needs TLS and a SCRAM password, and " + source.address()
                    + " did not use both. Check sslmode and the server's pg_hba.conf.");
        }
        if (text.contains("requireAuth")) {
            return Optional.of(source.address() + " chose a way to log in that require_auth does not allow. Check"
                    + " the server's pg_hba.conf.");
        }
        return Optional.empty();
    }

    private DatabaseException noAnswer() {
        return unreachable(source.address() + " does not answer. Check the network, your VPN and any firewall.");
    }

    /** The server's message with secrets masked, since a trigger or a failed cast may quote a row. */
    private static String serverText(SQLException error) {
        ServerErrorMessage server = error instanceof PSQLException driver ? driver.getServerErrorMessage() : null;
        return Secrets.known()
                .mask(String.valueOf(server == null ? error.getMessage() : server.getMessage()))
                .replaceAll("\\.$", "");
    }

    private boolean causedBy(Class<? extends Throwable> type) {
        return causes.stream().anyMatch(type::isInstance);
    }

    private DatabaseException exception(Kind kind, String sentence) {
        return new DatabaseException(kind, sentence, failure);
    }

    private DatabaseException unreachable(String sentence) {
        return exception(Kind.UNREACHABLE, sentence);
    }
}
