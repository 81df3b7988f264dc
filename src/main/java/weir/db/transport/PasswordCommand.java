package weir.db.transport;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.SystemUtils;
import weir.db.libpq.Source;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;
import weir.secrets.Secrets;

/** Runs the user's command for one login's password. No message quotes the command or what it printed. */
public final class PasswordCommand {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private PasswordCommand() {}

    /** The first line that it prints. The variables let one command serve a standby, its primary and a list of hosts. */
    public static String run(String command, Source host) {
        ProcessBuilder shell = SystemUtils.IS_OS_WINDOWS
                // Java would quote the command by rules that cmd does not follow.
                ? new ProcessBuilder("cmd", "/d", "/c", "%WEIR_PASSWORD_COMMAND%")
                : new ProcessBuilder("/bin/sh", "-c", "eval \"$WEIR_PASSWORD_COMMAND\"");
        shell.environment()
                .putAll(Map.of(
                        "WEIR_PASSWORD_COMMAND", command,
                        "PGHOST", host.host(),
                        "PGPORT", host.port(),
                        "PGUSER", host.user(),
                        "PGDATABASE", host.database()));
        Program program = Program.start(shell);
        IOUtils.closeQuietly(program.process().getOutputStream());
        CompletableFuture<String> output = Program.textOf(program.process().getInputStream());
        boolean ended = program.end(LIMIT);
        String password = Program.await(output).lines().findFirst().orElse("");
        if (ended && program.process().exitValue() == 0 && !password.isEmpty()) {
            return password;
        }
        String fault = !ended
                ? "did not end within " + LIMIT.toSeconds() + " seconds"
                : program.process().exitValue() == 0
                        ? "printed no password"
                        : "ended with " + program.process().exitValue();
        String errors = Program.await(program.errors());
        String said = Program.quote(password.isEmpty() ? errors : errors.replace(password, Secrets.MASK));
        // Most commands ask a service for a token, so a failure may pass as an outage does.
        throw new DatabaseException(
                Kind.UNREACHABLE, "The password command " + fault + (said.isEmpty() ? "." : ": " + said));
    }
}
