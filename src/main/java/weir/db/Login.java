package weir.db;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.plugin.AuthenticationPlugin;
import org.postgresql.plugin.AuthenticationRequestType;
import org.postgresql.ssl.WrappedFactory;
import weir.db.libpq.Keyword;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.PasswordFile;
import weir.db.libpq.Source;
import weir.db.transport.PasswordCommand;
import weir.db.transport.SshTunnel;
import weir.db.transport.UnixSocket;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;

/**
 * One attempt to connect to one host. The driver speaks the protocol, and calls back for TLS and the password, where
 * its own rules are laxer than libpq's. It never sees the user's URL, since it logs malformed ones whole.
 */
final class Login {
    private static final int CONNECT_SECONDS = 5;
    /** ssh may have to start a proxy, or wait for a security key to be touched. */
    private static final int SSH_CONNECT_SECONDS = 20;
    /** The socket's read timeout. It is longer than any statement may run, so only a dead link reaches it. */
    private static final int READ_TIMEOUT_MILLIS = 5000;

    private static final Map<Keyword, PGProperty> DRIVER_PROPERTIES = Map.of(
            Keyword.OPTIONS, PGProperty.OPTIONS,
            Keyword.CHANNEL_BINDING, PGProperty.CHANNEL_BINDING,
            Keyword.REQUIRE_AUTH, PGProperty.REQUIRE_AUTH,
            Keyword.SSLNEGOTIATION, PGProperty.SSL_NEGOTIATION);
    /** The driver creates its callbacks from class names, so this is how they reach the login in progress. */
    private static final ScopedValue<Login> CURRENT = ScopedValue.newInstance();

    /** The driver calls this for each socket. */
    public static final class PlainSockets extends WrappedFactory {
        @Override
        public Socket createSocket() throws IOException {
            return CURRENT.get().socket();
        }
    }

    /** The driver calls this to start TLS. */
    public static final class Sockets extends WrappedFactory {
        @Override
        public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
            return CURRENT.get().handshake.secure(plain);
        }
    }

    /** The driver calls this only if the server asks for a password. */
    public static final class Password implements AuthenticationPlugin {
        @Override
        public char[] getPassword(AuthenticationRequestType type) {
            return CURRENT.get().password().toCharArray();
        }
    }

    private final Source source;
    private final TlsHandshake handshake;
    private final PasswordFile passwordFile;
    private final Source inPasswordFile;
    private final int connectSeconds;
    private long began;
    private boolean passwordAsked;
    private @Nullable SshTunnel tunnel;

    Login(Source source, LibpqEnvironment environment) {
        this.source = source;
        // The password file calls the usual socket localhost.
        inPasswordFile =
                source.host().equals(environment.socketFolder()) ? source.with(Keyword.HOST, "localhost") : source;
        connectSeconds = source.get(Keyword.CONNECT_TIMEOUT)
                .map(Integer::parseInt)
                .filter(chosen -> chosen > 0)
                .orElse(source.access().ssh() == null ? CONNECT_SECONDS : SSH_CONNECT_SECONDS);
        this.handshake = new TlsHandshake(source, environment);
        this.passwordFile = PasswordFile.of(source, environment);
    }

    static boolean isInProgress() {
        return CURRENT.isBound();
    }

    Connection connect() {
        if (source.isSocket()) {
            // As in libpq, whatever sslmode says.
            return connect("disable");
        }
        try {
            return connect(source.requiresTls() ? "require" : source.sslMode());
        } catch (DatabaseException refused) {
            if (!handshake.mayBeSkipped()) {
                throw refused;
            }
            try {
                return connect("disable");
            } catch (DatabaseException alsoRefused) {
                throw alsoRefused.kind() == Kind.PASSWORD ? alsoRefused : refused;
            }
        }
    }

    Encryption encryption() {
        if (source.isSocket()) {
            return new Encryption(Encryption.Level.SOCKET, "");
        }
        Encryption tls = handshake.outcome();
        return tunnel != null && tls.equals(Encryption.NONE) ? new Encryption(Encryption.Level.SSH, "") : tls;
    }

    private Connection connect(String sslMode) {
        StartupZone.install();
        began = System.nanoTime();
        passwordAsked = false;
        String host =
                source.isSocket() ? "localhost" : source.get(Keyword.HOSTADDR).orElse(source.host());
        String url = "jdbc:postgresql://" + Source.bracketed(host) + ":" + source.port() + "/"
                + URLEncoder.encode(source.database(), StandardCharsets.UTF_8);
        try {
            Connection connection = Objects.requireNonNull(
                    ScopedValue.where(CURRENT, this).call(() -> new Driver().connect(url, properties(sslMode))));
            // Until here the socket's read timeout was connect_timeout.
            connection.setNetworkTimeout(Runnable::run, READ_TIMEOUT_MILLIS);
            if (source.says(Keyword.SSLCERTMODE, "require") && !handshake.sentCertificate()) {
                connection.close();
                throw new DatabaseException(
                        Kind.TLS,
                        source.address()
                                + " let Weir in without a client certificate, which sslcertmode=require forbids.");
            }
            return connection;
        } catch (SQLException failure) {
            throw explain(failure);
        }
    }

    /**
     * Under {@code prefer}, the driver opens a second socket when the first is silent or refused. That would double the
     * wait for a dead host, and send a wrong password again without TLS.
     */
    private Socket socket() throws IOException {
        if (passwordAsked) {
            throw new IOException("The password was refused");
        }
        if (System.nanoTime() - began >= TimeUnit.SECONDS.toNanos(connectSeconds)) {
            throw new SocketTimeoutException("connect_timeout has passed");
        }
        if (source.access().ssh() != null) {
            tunnel = SshTunnel.open(source, connectSeconds);
            return tunnel;
        }
        return source.isSocket() ? UnixSocket.open(source) : new Socket();
    }

    private DatabaseException explain(SQLException failure) {
        DatabaseException explained = ErrorMessages.ofLogin(source, failure, handshake.offeredCertificate());
        if (tunnel != null
                && !passwordAsked
                && String.valueOf(failure.getSQLState()).startsWith("08")) {
            return tunnel.failure().orElse(explained);
        }
        if (explained.kind() != Kind.PASSWORD) {
            return explained;
        }
        String refused = "The server refused the password for \"" + source.user() + "\" ";
        if (source.access().passwordCommand() != null) {
            // Not of the kind PASSWORD, since a typed one would not be used.
            return new DatabaseException(
                    Kind.NO_RIGHT,
                    refused + "that the password command printed. Check the user name and the command.",
                    failure);
        }
        return source.password() != null || passwordFile.find(inPasswordFile).isEmpty()
                ? explained
                : new DatabaseException(
                        Kind.PASSWORD,
                        refused + "in " + passwordFile.file() + ". Check the first line there that fits.",
                        failure);
    }

    private String password() {
        passwordAsked = true;
        String command = source.access().passwordCommand();
        if (command != null) {
            return PasswordCommand.run(command, source);
        }
        return source.get(Keyword.PASSWORD)
                .or(() -> passwordFile.find(inPasswordFile))
                .orElseThrow(() -> new DatabaseException(
                        Kind.PASSWORD,
                        "The server wants a password for \"" + source.user() + "\". " + passwordFile.advice()));
    }

    private Properties properties(String sslMode) {
        Properties driver = new Properties();
        DRIVER_PROPERTIES.forEach(
                (keyword, property) -> source.get(keyword).ifPresent(value -> property.set(driver, value)));
        PGProperty.USER.set(driver, source.user());
        // Without this property, the driver would read .pgpass itself.
        PGProperty.PASSWORD.set(driver, "");
        PGProperty.AUTHENTICATION_PLUGIN_CLASS_NAME.set(driver, Password.class.getName());
        PGProperty.SSL_MODE.set(driver, sslMode);
        PGProperty.SSL_FACTORY.set(driver, Sockets.class.getName());
        PGProperty.GSS_ENC_MODE.set(driver, "disable");
        PGProperty.SOCKET_FACTORY.set(driver, PlainSockets.class.getName());
        PGProperty.CONNECT_TIMEOUT.set(driver, connectSeconds);
        PGProperty.SSL_RESPONSE_TIMEOUT.set(driver, connectSeconds * 1000);
        PGProperty.SOCKET_TIMEOUT.set(driver, connectSeconds);
        // With a login timeout the driver would connect on another thread, out of the scoped value's reach.
        PGProperty.LOGIN_TIMEOUT.set(driver, 0);
        PGProperty.TCP_KEEP_ALIVE.set(driver, true);
        PGProperty.APPLICATION_NAME.set(driver, "weir");
        // Sends the name at start-up; a later SET would leak through PgBouncer to someone else's client.
        PGProperty.ASSUME_MIN_SERVER_VERSION.set(driver, "13");
        // Named statements break behind PgBouncer in transaction mode.
        PGProperty.PREPARE_THRESHOLD.set(driver, 0);
        // So this cache only saves parsing here. A poll's text varies, and would fill all 256 places of each
        // connection.
        PGProperty.PREPARED_STATEMENT_CACHE_QUERIES.set(driver, 16);
        // The detail of a server error can quote a customer's row.
        PGProperty.LOG_SERVER_ERROR_DETAIL.set(driver, false);
        return driver;
    }
}
