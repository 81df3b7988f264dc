package weir.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import weir.db.libpq.Access;

/** A real sshd on loopback, with keys and settings of its own, that only opens tunnels to loopback. */
public final class SshServer implements AutoCloseable {
    /** What {@link #config} calls this server. */
    public static final String NAME = "bastion";

    private static final Path SSHD = Path.of("/usr/sbin/sshd");

    private final Path folder;
    private final int port;
    private Process sshd;

    /** Skips the test where there is no sshd. */
    public SshServer(Path folder) throws IOException {
        assumeTrue(Files.isExecutable(SSHD), "Install openssh-server to test tunnels");
        this.folder = folder;
        if (System.getProperty("user.name").equals("root")) {
            // Run as root, sshd wants the folder that its system service would make.
            Files.createDirectories(Path.of("/run/sshd"));
        }
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        for (String key : List.of("host", "user", "stranger")) {
            Process keygen =
                    new ProcessBuilder("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder + "/" + key).start();
            assertThat(keygen.onExit().join().exitValue()).isZero();
        }
        Files.writeString(folder.resolve("sshd_config"), """
                ListenAddress 127.0.0.1:%2$d
                HostKey "%1$s/host"
                AuthorizedKeysFile "%1$s/user.pub"
                AuthenticationMethods publickey
                PermitOpen 127.0.0.1:*
                MaxSessions 0
                StrictModes no
                PidFile none
                """.formatted(folder, port));
        for (String key : List.of("host", "stranger")) {
            Files.writeString(folder.resolve(key + ".known"), "key " + Files.readString(folder.resolve(key + ".pub")));
        }
        start();
    }

    public int port() {
        return port;
    }

    /** Writes a client's config file. The lines given outrank the rest, and {@code @} stands for the keys' folder. */
    public String config(String... lines) throws IOException {
        return Files.writeString(
                        Files.createTempFile(folder, "client", ""),
                        (String.join("\n", lines)
                                        + """

                        Host *
                        HostName 127.0.0.1
                        Port %d
                        HostKeyAlias key
                        UserKnownHostsFile "@/host.known"
                        GlobalKnownHostsFile none
                        IdentityAgent none
                        KexAlgorithms curve25519-sha256
                        """.formatted(port)
                                        + (String.join("", lines).contains("IdentityFile")
                                                ? ""
                                                : "IdentityFile \"@/user\"\n"))
                                .replace("@", folder.toString()))
                .toString();
    }

    public Access access(String... configLines) throws IOException {
        return new Access(NAME, config(configLines), null);
    }

    /** The ssh processes that were started with one of these config files and still run, whoever their parent is. */
    public List<ProcessHandle> clients() {
        return ProcessHandle.allProcesses()
                .filter(process ->
                        process.info().commandLine().orElse("").matches("\\S*ssh .*-F \\Q" + folder + "/client\\E.*"))
                .toList();
    }

    public void start() throws IOException {
        sshd = new ProcessBuilder(SSHD.toString(), "-D", "-e", "-f", folder + "/sshd_config").start();
        BufferedReader log = sshd.errorReader();
        assertThat(log.readLine()).startsWith("Server listening");
        Thread.ofPlatform().daemon().start(() -> log.lines().forEach(_ -> {}));
    }

    /** Also ends every tunnel. */
    public void stop() {
        List<ProcessHandle> sessions = sshd.descendants().toList();
        sshd.toHandle().destroy();
        sessions.forEach(ProcessHandle::destroy);
        sshd.onExit().join();
    }

    @Override
    public void close() {
        stop();
    }
}
