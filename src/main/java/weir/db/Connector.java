package weir.db;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.postgresql.ds.PGSimpleDataSource;
import weir.db.libpq.Keyword;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;

/**
 * The pool's data source. It opens each connection, choosing among a source's hosts as libpq does. It extends the
 * driver's class only to inherit the rest of {@code DataSource}.
 */
final class Connector extends PGSimpleDataSource {
    private static final long serialVersionUID = 1L;

    /** Looks up all of a host name's addresses. */
    interface Resolver {
        InetAddress[] addressesOf(String host) throws UnknownHostException;
    }

    private final transient Source source;
    private final transient LibpqEnvironment environment;
    private final transient Resolver resolver;
    private final transient LoginBackoff backoff;
    private transient volatile Encryption encryption = Encryption.NONE;

    Connector(Source source, LibpqEnvironment environment, Resolver resolver) {
        this.source = source.checked();
        this.environment = environment;
        this.resolver = resolver;
        backoff = new LoginBackoff(source.access(), System::nanoTime);
    }

    /** How the newest connection is protected. */
    Encryption encryption() {
        return encryption;
    }

    @Override
    public Connection getConnection() {
        return backoff.attempt(this::connectToAny);
    }

    private Connection connectToAny() {
        List<Source> hosts = ordered(source.hosts());
        String target = source.get(Keyword.TARGET_SESSION_ATTRS).orElse("any");
        DatabaseException failure = null;
        for (String wanted :
                target.startsWith("prefer-") ? List.of(target.replace("prefer-", ""), "any") : List.of(target)) {
            for (Source host : hosts) {
                try {
                    return connectToHost(host, wanted);
                } catch (DatabaseException refused) {
                    if (refused.kind() != Kind.UNREACHABLE) {
                        throw refused;
                    }
                    failure = refused;
                }
            }
        }
        DatabaseException last = Objects.requireNonNull(failure);
        String noneUsable = "None of the " + hosts.size() + " hosts could be used. " + last.getMessage();
        throw hosts.size() == 1 ? last : new DatabaseException(Kind.UNREACHABLE, noneUsable, last);
    }

    /** Reports the first failure, since a name's later addresses are often IPv6 ones at which nothing listens. */
    private Connection connectToHost(Source host, String wanted) {
        DatabaseException first = null;
        for (Source address : addressesOf(host)) {
            try {
                return connect(address, wanted);
            } catch (DatabaseException refused) {
                // The usual socket often admits only the role that is named after the user, and localhost the others.
                boolean othersMayAdmit = address.isSocket() && host.namesNoHost() && refused.kind() == Kind.NO_RIGHT;
                if (refused.kind() != Kind.UNREACHABLE && !othersMayAdmit) {
                    throw refused;
                }
                first = first == null ? refused : first;
            }
        }
        throw Objects.requireNonNull(first);
    }

    private List<Source> addressesOf(Source host) {
        if (host.isSocket() || host.access().ssh() != null) {
            return List.of(host);
        }
        List<Source> addresses = new ArrayList<>();
        Source socket = host.with(Keyword.HOST, environment.socketFolder());
        if (host.namesNoHost() && !host.requiresTls() && Files.exists(socket.socketFile())) {
            addresses.add(socket);
        }
        try {
            ordered(List.of(resolver.addressesOf(host.get(Keyword.HOSTADDR).orElse(host.host()))))
                    .forEach(address -> addresses.add(
                            host.with(Keyword.HOST, host.host()).with(Keyword.HOSTADDR, address.getHostAddress())));
        } catch (UnknownHostException unknown) {
            throw ErrorMessages.of(host, unknown);
        }
        return addresses;
    }

    private <T> List<T> ordered(List<T> listed) {
        List<T> order = new ArrayList<>(listed);
        if (source.says(Keyword.LOAD_BALANCE_HOSTS, "random")) {
            Collections.shuffle(order);
        }
        return order;
    }

    private Connection connect(Source host, String wanted) {
        Login login = new Login(host, environment);
        Connection connection = login.connect();
        try {
            if (wanted.equals("any") || isOfKind(wanted, connection)) {
                encryption = login.encryption();
                return connection;
            }
            connection.close();
        } catch (SQLException failure) {
            throw ErrorMessages.of(host, failure);
        }
        throw new DatabaseException(
                Kind.UNREACHABLE,
                host.address() + " is not a " + wanted + " server, which target_session_attrs asks for.");
    }

    private static boolean isOfKind(String wanted, Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT pg_is_in_recovery(), current_setting('transaction_read_only')::boolean")) {
            row.next();
            return switch (wanted) {
                case "standby" -> row.getBoolean(1);
                case "primary" -> !row.getBoolean(1);
                case "read-only" -> row.getBoolean(2);
                default -> !row.getBoolean(2);
            };
        } catch (SQLException failure) {
            connection.close();
            throw failure;
        }
    }
}
