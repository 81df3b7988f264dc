package weir.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;
import weir.db.libpq.Access;
import weir.db.libpq.LibpqEnvironment;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.testing.TestDatabase;

class LoginTest {
    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.empty();

    private final Source role = DATABASE.role();

    private static Connector connector(Source source) {
        return new Connector(source, LibpqEnvironment.current(), InetAddress::getAllByName);
    }

    private static DatabaseException refusal(Connector connector) {
        return catchThrowableOfType(DatabaseException.class, connector::getConnection);
    }

    private static String one(Transaction transaction, String sql) {
        return transaction.query(sql).mapTo(String.class).one();
    }

    @Test
    void sendsUtcAtStartUpAndLeavesTheJvmItsZone() {
        String own = System.getProperty("user.timezone");
        try (Database database = Database.open(role)) {
            String sent = database.read(
                    transaction -> one(transaction, "SELECT reset_val FROM pg_settings WHERE name = 'TimeZone'"));
            assertThat(sent).isEqualTo("UTC");
        }
        assertThat(TimeZone.getDefault().getID()).isEqualTo(own);
        assertThat(ZoneId.systemDefault()).isEqualTo(ZoneId.of(own));
    }

    @Test
    void repeatsAReadThatAConflictCancelledButNoWrite() {
        String conflict = "DO 'BEGIN RAISE serialization_failure; END'";
        AtomicInteger reads = new AtomicInteger();
        AtomicInteger writes = new AtomicInteger();
        try (Database database = Database.open(role)) {
            database.read(transaction ->
                    reads.incrementAndGet() < 3 ? transaction.update(conflict).execute() : 0);
            assertThatThrownBy(() -> database.write(transaction -> writes.incrementAndGet()
                            + transaction.update(conflict).execute()))
                    .hasMessageContaining("cancelled the transaction");
        }
        assertThat(reads).hasValue(3);
        assertThat(writes).hasValue(1);
    }

    @Test
    void keepsItsConnectionOnceThePasswordHasExpired() {
        try (Database database = Database.open(role)) {
            DATABASE.execute("ALTER ROLE " + role.user() + " VALID UNTIL '2000-01-01'");
            String user = database.poll(transaction -> one(transaction, "SELECT current_user"));
            assertThat(user).isEqualTo(role.user());
        }
        assertThat(Database.poolConfig(connector(role)).getMaxLifetime()).isZero();
    }

    @Test
    void doesNotRepeatARefusedLoginAtOnce() throws SQLException {
        Connector connector = connector(role);
        connector.getConnection().close();
        DATABASE.execute("ALTER ROLE " + role.user() + " PASSWORD 'changed'");
        assertThat(refusal(connector).kind()).isEqualTo(Kind.PASSWORD);

        DATABASE.execute("ALTER ROLE " + role.user() + " PASSWORD '" + role.password() + "'");

        assertThat(refusal(connector)).hasMessageContainingAll("refused the password", "not to lock the account");
    }

    @Test
    void backsOffToMinutesAndStartsOverAfterALogin() {
        AtomicLong second = new AtomicLong();
        LoginBackoff backoff = new LoginBackoff(Access.DIRECT, () -> TimeUnit.SECONDS.toNanos(second.get()));
        List<Long> tried = new ArrayList<>();
        for (; second.get() < 2200; second.incrementAndGet()) {
            DatabaseException _ = catchThrowableOfType(
                    DatabaseException.class,
                    () -> backoff.attempt(() -> {
                        tried.add(second.get());
                        if (second.get() == 2115) {
                            return true;
                        }
                        throw new DatabaseException(Kind.PASSWORD, "Refused.");
                    }));
        }
        assertThat(tried).containsExactly(0L, 15L, 75L, 315L, 1215L, 2115L, 2116L, 2131L, 2191L);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            LDAP authentication failed for user "ann"                | PASSWORD
            PAM-Authentifizierung für Benutzer »ann« fehlgeschlagen  | PASSWORD
            role "PAM" is not permitted to log in                    | NO_RIGHT
            """)
    void takesARefusalByLdapForAWrongPassword(String text, Kind kind) {
        SQLException refused = new PSQLException(new ServerErrorMessage("SFATAL\0C28000\0M" + text + "\0"));
        assertThat(ErrorMessages.ofLogin(role, refused, false).kind()).isEqualTo(kind);
    }

    @Test
    void waitsOnlyOnceForASilentHost() throws IOException, SQLException {
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"))) {
            connector(role.with("host", "127.0.0.1,127.0.0.1")
                            .with("port", silent.getLocalPort() + "," + role.port())
                            .with("connect_timeout", "2"))
                    .getConnection()
                    .close();

            silent.setSoTimeout(1);
            silent.accept().close();
            assertThatThrownBy(silent::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }

    @Test
    void triesEachAddressOfAName() throws SQLException {
        InetAddress[] addresses = {InetAddress.ofLiteral("::1"), InetAddress.ofLiteral("127.0.0.1")};
        try (Connection connection =
                new Connector(role.with("host", "db"), LibpqEnvironment.current(), _ -> addresses).getConnection()) {
            assertThat(connection.isValid(0)).isTrue();
        }
    }

    @Test
    void runsThePasswordCommandForEachLogin(@TempDir Path folder) throws IOException, SQLException {
        Path token = folder.resolve(role.user() + "-" + role.port());
        Connector connector = connector(role.with(new Access(null, null, "cat '" + folder + "'/$PGUSER-$PGPORT")));
        for (String password : List.of("first token", "second&token=2")) {
            DATABASE.execute("ALTER ROLE " + role.user() + " PASSWORD '" + password + "'");
            Files.writeString(token, password + "\r\nmore lines\n", UTF_8);
            try (Connection connection = connector.getConnection()) {
                assertThat(connection.isValid(0)).isTrue();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo hunter2                                         | NO_RIGHT    | that the password command printed
            echo hunter2; echo hunter2 has expired >&2; exit 3   | UNREACHABLE | ended with 3: *** has expired.
            cat # hunter2                                        | UNREACHABLE | printed no password
            """)
    void saysWhyThePasswordCommandFailedAndKeepsItsSecret(String command, Kind kind, String words) {
        DatabaseException failure = refusal(connector(role.with(new Access(null, null, command))));

        assertThat(failure).hasMessageContaining(words).hasMessageNotContaining("hunter2");
        assertThat(failure.kind()).isEqualTo(kind);
    }
}
