package weir.db.libpq;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import weir.connect.TlsServer;
import weir.db.Database;
import weir.model.DatabaseException;
import weir.model.UsageException;
import weir.testing.SshServer;

class TlsTest {
    private static TlsServer server;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        server = new TlsServer(folder);
    }

    @AfterAll
    static void stop() {
        if (server != null) {
            server.close();
        }
    }

    @ParameterizedTest(name = "{0} server, {1} home: {2}")
    @CsvFileSource(resources = "/connect/tls-matrix.txt", delimiter = '|')
    void endsAsTheMatrixSays(String certificate, String home, String settings, String outcome) throws IOException {
        server.serve(certificate);

        assertThat(connect(home, settings, Access.DIRECT)).contains(outcome).doesNotContain("hunter2", "sesame");
    }

    @Test
    void verifiesTheServersOwnNameThroughATunnel(@TempDir Path keys) throws IOException {
        server.serve("good");
        try (SshServer sshd = new SshServer(keys)) {
            assertThat(connect("trusting", "sslmode=verify-full", sshd.access()))
                    .contains("host verified");
            assertThat(connect("trusting", "sslmode=verify-full host=other", sshd.access()))
                    .doesNotStartWith("=")
                    .contains("other");
        }
    }

    /** The state that Weir shows, once the server has confirmed it, or the sentence that it refuses with. */
    private static String connect(String home, String settings, Access access) {
        LibpqEnvironment environment = new LibpqEnvironment(server.variables(home));
        try (Database database = Database.open(
                SourceParser.parse(server.address(settings), environment).with(access), environment)) {
            String seenByServer = database.read(transaction -> transaction
                    .query("SELECT coalesce(version, '') FROM pg_stat_ssl WHERE pid = pg_backend_pid()")
                    .mapTo(String.class)
                    .one());
            assertThat(database.encryption().protocol()).isEqualTo(seenByServer);
            return "= " + database.encryption().describe();
        } catch (DatabaseException | UsageException refused) {
            return refused.getMessage();
        }
    }
}
