package weir.db.transport;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.SystemUtils;
import weir.db.libpq.Keyword;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;

/**
 * One connection, carried by the standard input and output of the system's {@code ssh -W}. That opens no port for other
 * users to find, and ssh ends when its input does, even if Weir is killed.
 */
public final class SshTunnel extends StreamSocket {
    private static final List<String> OPTIONS = List.of(
            // Nobody may be there to answer a prompt.
            "BatchMode=yes",
            "StrictHostKeyChecking=yes",
            // Uses a master connection that the user has opened, but starts none that would outlive Weir.
            "ControlMaster=no",
            "ServerAliveInterval=5",
            "ServerAliveCountMax=3",
            // A local command's output would be taken for the server's.
            "PermitLocalCommand=no",
            "LogLevel=INFO");
    /** Long enough for ssh to pass on the driver's last message, and to end any ProxyCommand. */
    private static final Duration CLOSING_TIME = Duration.ofMillis(500);

    private final String destination;
    private final Source source;
    private final Program ssh;

    private SshTunnel(String destination, Source source, Program ssh) {
        super(ssh.process().getInputStream(), ssh.process().getOutputStream());
        this.destination = destination;
        this.source = source;
        this.ssh = ssh;
    }

    /** Returns at once. If ssh cannot connect, the socket ends, and {@link #failure} says why. */
    public static SshTunnel open(Source source, int connectSeconds) {
        String destination = Objects.requireNonNull(source.access().ssh());
        // Ctrl+C reaches all of a terminal's processes, and an action needs its connection to stop cleanly.
        List<String> command = new ArrayList<>(
                SystemUtils.IS_OS_WINDOWS
                        ? List.of("ssh")
                        : List.of("/bin/sh", "-c", "trap '' INT; exec ssh \"$@\"", "weir"));
        Optional.ofNullable(source.access().sshConfig()).ifPresent(file -> command.addAll(List.of("-F", file)));
        OPTIONS.forEach(option -> command.add("-o" + option));
        command.add("-oConnectTimeout=" + connectSeconds);
        String server = Source.bracketed(source.get(Keyword.HOSTADDR).orElse(source.host())) + ":" + source.port();
        // Only a URL can give ssh a port with the host.
        String host = destination.contains(":") ? destination.replaceFirst("^(ssh://)?", "ssh://") : destination;
        command.addAll(List.of("-W", server, "--", host));
        return new SshTunnel(destination, source, Program.start(new ProcessBuilder(command)));
    }

    /** After a failed login: what went wrong, if the fault was with ssh. */
    public Optional<DatabaseException> failure() {
        if (!ssh.end(CLOSING_TIME) || ssh.process().exitValue() == 0) {
            return Optional.empty();
        }
        String errors = Program.await(ssh.errors());
        String said = " " + Program.quote(errors);
        if (errors.contains("Host key verification failed")) {
            return refusal(
                    errors.contains("HAS CHANGED")
                            ? "The host key of " + destination + " has changed, so another machine may be posing as"
                                    + " it. Ask its owner before you change known_hosts."
                            : "ssh does not trust the host key of " + destination
                                    + ". Connect once with ssh in a terminal, and check the key's fingerprint.");
        }
        if (errors.matches("(?s).*(Permission denied \\(|Too many authentication failures).*")) {
            return refusal(destination + " refused the SSH login." + said
                    + " Weir cannot type a password or passphrase for ssh: add your key with ssh-add.");
        }
        if (errors.contains("administratively prohibited")) {
            return refusal("The SSH server does not allow a tunnel to " + source.address() + ". Ask its owner.");
        }
        String sentence = "ssh could not reach " + source.address() + "." + said;
        return errors.isBlank() ? Optional.empty() : Optional.of(new DatabaseException(Kind.UNREACHABLE, sentence));
    }

    private static Optional<DatabaseException> refusal(String sentence) {
        return Optional.of(new DatabaseException(Kind.NO_RIGHT, sentence));
    }

    @Override
    public void close() throws IOException {
        try {
            super.close();
        } finally {
            ssh.end(CLOSING_TIME);
        }
    }
}
