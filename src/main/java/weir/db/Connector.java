package weir.db;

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

    private final transient Source source;
    private final transient LibpqEnvironment environment;
    private transient volatile Encryption encryption = Encryption.NONE;

    Connector(Source source, LibpqEnvironment environment) {
        this.source = source.checked();
        this.environment = environment;
    }

    /** How the newest connection is protected. */
    Encryption encryption() {
        return encryption;
    }

    @Override
    public Connection getConnection() {
        List<Source> hosts = new ArrayList<>(source.hosts());
        if (source.says(Keyword.LOAD_BALANCE_HOSTS, "random")) {
            Collections.shuffle(hosts);
        }
        String target = source.get(Keyword.TARGET_SESSION_ATTRS).orElse("any");
        DatabaseException failure = null;
        for (String wanted : target.equals("prefer-standby") ? List.of("standby", "any") : List.of(target)) {
            for (Source host : hosts) {
                try {
                    return connect(host, wanted);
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
