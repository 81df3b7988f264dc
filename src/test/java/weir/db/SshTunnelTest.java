package weir.db;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.db.libpq.Access;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.testing.Cli;
import weir.testing.SshServer;
import weir.testing.TestDatabase;

class SshTunnelTest {
    @AutoClose
    private static final TestDatabase DATABASE = TestDatabase.empty().withPipeline();

    private static final Source READER = DATABASE.reader();

    @TempDir
    static Path keys;

    @AutoClose
    private static SshServer sshd;

    @BeforeAll
    static void start() throws IOException {
        sshd = new SshServer(keys);
    }

    @AfterEach
    void leavesNoProcess() {
        await().until(() -> sshd.clients().isEmpty());
    }

    private static int length(Database database, String text) {
        return database.poll(transaction -> transaction
                .query("SELECT CAST(:text AS text)")
                .bind("text", text)
                .mapTo(String.class)
                .one()
                .length());
    }

    @Test
    void carriesLargeMessagesAndComesBackAfterTheSshServerDoes() throws IOException {
        try (Database database = Database.open(READER.with(sshd.access()))) {
            assertThat(database.encryption().describe()).isEqualTo("SSH tunnel, no TLS");
            assertThat(length(database, "x".repeat(1_000_000))).isEqualTo(1_000_000);
            assertThat(sshd.clients()).hasSize(1);

            sshd.stop();
            await().until(() -> sshd.clients().isEmpty());
            sshd.start();

            await().atMost(Duration.ofSeconds(30))
                    .ignoreException(DatabaseException.class)
                    .until(() -> length(database, "back") == 4);
        }
    }

    @Test
    void followsTheUsersJumpHostAndTakesAPort() throws IOException {
        String config = sshd.config("Host inner", "ProxyJump " + SshServer.NAME, "Port 1");

        try (Database _ = Database.open(READER.with(new Access("inner:" + sshd.port(), config, null)))) {
            assertThat(sshd.clients()).hasSize(2);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UserKnownHostsFile @/none           | NO_RIGHT    | does not trust the host key of bastion
            UserKnownHostsFile @/stranger.known | NO_RIGHT    | host key of bastion has changed
            IdentityFile @/stranger             | NO_RIGHT    | bastion refused the SSH login
            ProxyCommand echo no session >&2    | UNREACHABLE | ssh could not reach 127.0.0.1
            Nonsense yes                        | UNREACHABLE | Bad configuration option
            """)
    void saysWhySshFailedAndChecksHostKeysWhateverTheConfigSays(String line, Kind kind, String words)
            throws IOException {
        Source source = READER.with(sshd.access(line, "StrictHostKeyChecking no"));

        DatabaseException failure = catchThrowableOfType(DatabaseException.class, () -> Database.open(source));

        assertThat(failure).hasMessageContaining(words);
        assertThat(failure.kind()).isEqualTo(kind);
    }

    @Test
    void tellsASilentServerFromAClosedPortAndAWrongPassword() throws IOException {
        Source source = READER.with(sshd.access());
        Source there;
        try (ServerSocket silent = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            there = source.with("port", String.valueOf(silent.getLocalPort()));
            assertThatThrownBy(() -> Database.open(there.with("connect_timeout", "2")))
                    .hasMessageContaining("via bastion does not answer");
        }
        assertThatThrownBy(() -> Database.open(there)).hasMessageContaining("Connection refused");
        assertThatThrownBy(() -> Database.open(source.with("password", "no")))
                .hasMessageContaining("refused the password");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-v", "ann@-v", "bastion -p 22", "a;b", "ann:hunter2@bastion"})
    void takesOnlyAHost(String typed) {
        assertThatThrownBy(() -> new Access(typed, null, null))
                .hasMessageContaining("Give the SSH host as")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aSavedConnectionKeepsItsTunnelAndCommandAndActsThroughNoOtherHost(@TempDir Path home) throws IOException {
        Path token = Files.writeString(home.resolve("token"), READER.password());
        String command = "cat '" + token + "'";

        Cli added = Cli.run(
                home,
                "connections",
                "add",
                "prod",
                READER.toString(),
                "--actions",
                "--ssh",
                SshServer.NAME,
                "--ssh-config",
                sshd.config(),
                "--password-command",
                command);
        assertThat(added.out()).as(added.err()).contains("via bastion", "password: command");
        assertThat(home.resolve("connections.json"))
                .content()
                .contains("\"version\" : 2")
                .doesNotContain(READER.password());
        assertThat(Cli.run(home, "status", "prod").out()).contains("via bastion", "SSH tunnel");
        assertThat(Cli.run(home, "retry", "prod", "--ssh", "other", "--state", "failed", "--reason", "x")
                        .err())
                .contains("--ssh chooses another");

        Cli direct = Cli.run(home, "connections", "edit", "prod", "--ssh", "");
        assertThat(direct.out())
                .as(direct.err())
                .contains("read-only", "password: command")
                .doesNotContain("via");
        Cli.run(home, "connections", "edit", "prod", "--password-command", "", "--no-check");
        assertThat(home.resolve("connections.json")).content().contains("\"version\" : 1");
    }
}
