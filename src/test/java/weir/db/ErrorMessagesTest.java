package weir.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import javax.net.ssl.SSLException;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.testing.TestDatabase;

class ErrorMessagesTest {
    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.empty().execute("CREATE TABLE jobs (id int)");

    private final Source role = DATABASE.role();

    private void fails(ThrowingCallable work, Kind kind, String words) {
        DatabaseException failure = catchThrowableOfType(DatabaseException.class, work);
        assertThat(failure).hasMessageContaining(words);
        assertThat(failure.kind()).isEqualTo(kind);
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        assertThat(trace.toString()).doesNotContain(role.password());
    }

    @Test
    void wordsARefusedLogin() {
        fails(() -> Database.open(role.with("password", role.password() + "x")), Kind.PASSWORD, "refused the password");
        fails(() -> Database.open(role.with("dbname", "No such/é?")), Kind.NO_DATABASE, "no database \"No such/é?\"");
        DATABASE.execute("ALTER ROLE " + role.user() + " CONNECTION LIMIT 0");
        fails(() -> Database.open(role), Kind.TOO_MANY_CONNECTIONS, "no connection to spare");
        DATABASE.execute("ALTER ROLE " + role.user() + " NOLOGIN");
        fails(() -> Database.open(role), Kind.NO_RIGHT, "not permitted to log in");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT * FROM jobs                            | NO_RIGHT       | lacks a right
            SELECT * FROM gone                            | SCHEMA_CHANGED | tables have changed
            CREATE TABLE more ()                          | READ_ONLY      | read-only
            SELECT 1 / 0                                  | OTHER          | division by zero
            SELECT pg_terminate_backend(pg_backend_pid()) | UNREACHABLE    | is not available
            """)
    void wordsARefusedStatement(String sql, Kind kind, String words) {
        try (Database database = Database.open(role)) {
            fails(() -> database.read(transaction -> transaction.update(sql).execute()), kind, words);
        }
    }

    @Test
    void tellsSilenceFromAnotherProgram() throws IOException {
        try (ServerSocket listener = new ServerSocket(0, 5, InetAddress.ofLiteral("127.0.0.1"))) {
            Source there = role.with("port", String.valueOf(listener.getLocalPort()));
            Thread.startVirtualThread(() -> {
                try (Socket client = listener.accept()) {
                    client.getOutputStream().write("HTTP/1.1 400\r\n".getBytes(StandardCharsets.UTF_8));
                    client.getInputStream().readAllBytes();
                } catch (IOException hungUp) {
                    // The client has seen enough.
                }
            });
            fails(() -> Database.open(there), Kind.UNREACHABLE, "did not answer as PostgreSQL does");
            fails(
                    () -> Database.open(there.with("connect_timeout", "1")),
                    Kind.UNREACHABLE,
                    "does not answer. Check the network");
        }
    }

    @Test
    void namesAHostThatIsUnknown() {
        assertThat(ErrorMessages.of(role.with("host", "db"), new SQLException("", "08001", new UnknownHostException())))
                .hasMessageContaining("No host is called \"db\"");
    }

    @Test
    void aBrokenTlsLinkIsAnOutageNotAMatterOfCertificates() {
        assertThat(ErrorMessages.of(role, new SQLException("", "08006", new SSLException("reset"))))
                .hasMessageContaining("was lost");
    }
}
