package weir.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.model.UsageException;
import weir.service.QueueService;
import weir.service.TeamService;

/** A command that takes SOURCE, and the options that choose a queue in it. */
abstract class SourceCommand extends BaseCommand {

    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "A saved connection's name, a postgres:// or JDBC URL, or a libpq key=value string.")
    private String source = "";

    @Mixin
    private final QueueOptions options = new QueueOptions();

    @Mixin
    private final TeamOption team = new TeamOption();

    final QueueService openQueue() {
        return TerminalLogin.of(err()).logIn(profileAsTyped(), profile -> QueueService.openToRead(home(), profile));
    }

    /** Ready to connect, with its password from the keychain or the terminal where it needs one. */
    final Profile profile() {
        return TerminalLogin.of(err()).complete(profileAsTyped());
    }

    /** SOURCE and the options, with no password looked up or asked for. */
    final Profile profileAsTyped() {
        Profile profile =
                options.applyTo(new SavedConnections(home()).resolve(source)).withTeam(team.value());
        new TeamService(home()).refreshMappingsOf(List.of(profile));
        return profile;
    }

    final List<String> takePlainStates() {
        return options.takePlainStates();
    }

    /** Whether SOURCE was typed as an address, not as a saved connection's name. */
    final boolean isAddress() {
        return Source.isAddress(source);
    }

    /** An empty answer may only mean that {@code --queue} was mistyped. */
    final void warnOfUnseenQueue(QueueService queue) {
        queue.jobs().unseenQueue().ifPresent(err()::println);
    }

    /** So that no long read is wasted. */
    static void requireFolderOf(Path file) {
        if (!Files.isDirectory(file.toAbsolutePath().resolveSibling(""))) {
            throw new UsageException("The folder for " + file + " does not exist. Create it, or choose another.");
        }
    }
}
