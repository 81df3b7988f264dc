package weir.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.db.libpq.Access;
import weir.db.libpq.Source;
import weir.model.UsageException;

/** The {@code --team} option, and how to reach that store where it takes a program. */
final class TeamOption {
    @Option(names = "--team", paramLabel = "URL", description = "A team's store, in place of the one that was joined.")
    private @Nullable String address;

    // Hidden, since people join a team once. They are for a service's unit file.
    @Option(names = "--team-ssh", paramLabel = "[USER@]HOST[:PORT]", hidden = true)
    private @Nullable String ssh;

    @Option(names = "--team-ssh-config", paramLabel = "FILE", hidden = true)
    private @Nullable String sshConfig;

    @Option(names = "--team-password-command", paramLabel = "COMMAND", hidden = true)
    private @Nullable String passwordCommand;

    /** Null if none is given. The queue's own SSH host and password command are never used for it. */
    @Nullable
    Source value() {
        Access access = new Access(ssh, sshConfig, passwordCommand);
        if (address == null) {
            UsageException.throwIf(
                    !access.equals(Access.DIRECT), "The options on reaching a team's store need --team URL.");
            return null;
        }
        return parse(address).with(access).checked();
    }

    static Source parse(String typed) {
        UsageException.throwIf(
                !Source.isAddress(typed), "Give a team's store as a URL, such as postgres://user@host:5432/database.");
        return Source.parse(typed);
    }
}
