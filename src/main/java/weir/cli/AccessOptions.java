package weir.cli;

import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.db.libpq.Access;
import weir.db.libpq.Source;

/** The options that have Weir run a program to reach a database. */
final class AccessOptions {
    @Option(names = "--ssh", paramLabel = "[USER@]HOST[:PORT]", description = "Connect through this host, with ssh.")
    private @Nullable String ssh;

    @Option(names = "--ssh-config", paramLabel = "FILE", description = "What ssh reads in place of ~/.ssh/config.")
    private @Nullable String sshConfig;

    @Option(
            names = "--password-command",
            paramLabel = "COMMAND",
            description = "A shell command that prints the password. It runs for each login.")
    private @Nullable String passwordCommand;

    /** An option that is given empty clears what the source has. */
    Source applyTo(Source source) {
        Access saved = source.access();
        String savedConfig = ssh != null && ssh.isBlank() ? null : saved.sshConfig();
        return source.with(new Access(
                        ObjectUtils.firstNonNull(ssh, saved.ssh()),
                        ObjectUtils.firstNonNull(sshConfig, savedConfig),
                        ObjectUtils.firstNonNull(passwordCommand, saved.passwordCommand())))
                .checked();
    }
}
