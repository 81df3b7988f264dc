package weir.db.libpq;

import org.jspecify.annotations.Nullable;
import weir.model.UsageException;

/**
 * The programs that Weir runs to reach a database. No address, service file or variable can name them, and a source's
 * text form leaves them out, so that an address from someone else never runs a command.
 *
 * @param ssh the host to tunnel through, as {@code [USER@]HOST[:PORT]}
 * @param sshConfig a file that ssh reads in place of the user's own
 * @param passwordCommand a shell command that prints the password
 */
public record Access(
        @Nullable String ssh,
        @Nullable String sshConfig,
        @Nullable String passwordCommand) {
    public static final Access DIRECT = new Access(null, null, null);

    private static final String DESTINATION =
            "(ssh://)?(\\w[\\w.@+-]*@)?(\\w[\\w.+-]*|\\[[\\da-fA-F:]+])(:[1-9]\\d{0,4})?";

    public Access {
        ssh = tidy(ssh);
        sshConfig = tidy(sshConfig);
        passwordCommand = tidy(passwordCommand);
        UsageException.throwIf(
                ssh != null && !ssh.matches(DESTINATION),
                "Give the SSH host as HOST, USER@HOST or USER@HOST:PORT. Keys, jump hosts and other options go in"
                        + " ssh's config file.");
        UsageException.throwIf(ssh == null && sshConfig != null, "An SSH config file needs an SSH host.");
        // The connection may be saved, and be used from another folder next time.
        sshConfig = sshConfig == null
                ? null
                : LibpqEnvironment.current().path(sshConfig).toString();
    }

    private static @Nullable String tidy(@Nullable String text) {
        return text == null || text.isBlank() ? null : text.strip();
    }

    /** What follows an address: {@code " via HOST"}, or nothing. */
    public String via() {
        return ssh == null ? "" : " via " + ssh;
    }

    /** Leaves out the command, which may hold a secret. */
    @Override
    public String toString() {
        return "Access" + via();
    }
}
