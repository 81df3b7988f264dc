package weir.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.service.QueueService;
import weir.store.AppFolders;

/** A command that takes SOURCE, and the options that choose a queue in it. */
abstract class SourceCommand {
    final AppFolders home;

    @Spec
    CommandSpec command = CommandSpec.create();

    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "A saved connection's name, a postgres:// or JDBC URL, or a libpq key=value string.")
    private String source = "";

    @Mixin
    private final QueueOptions options = new QueueOptions();

    SourceCommand(AppFolders home) {
        this.home = home;
    }

    final QueueService openQueue() {
        return TerminalLogin.of(err()).logIn(profileAsTyped(), profile -> QueueService.openToRead(home, profile));
    }

    /** Ready to connect, with its password from the keychain or the terminal where it needs one. */
    final Profile profile() {
        return TerminalLogin.of(err()).complete(profileAsTyped());
    }

    /** SOURCE and the options, with no password looked up or asked for. */
    final Profile profileAsTyped() {
        return options.applyTo(new SavedConnections(home).resolve(source));
    }

    /** Whether SOURCE was typed as an address, not as a saved connection's name. */
    final boolean isAddress() {
        return Source.isAddress(source);
    }

    /** An empty answer may only mean that {@code --queue} was mistyped. */
    final void warnOfUnseenQueue(QueueService queue) {
        queue.jobs().unseenQueue().ifPresent(err()::println);
    }

    final PrintWriter out() {
        return command.commandLine().getOut();
    }

    /** Standard error: for warnings and progress, so that standard output can be piped. */
    final PrintWriter err() {
        return command.commandLine().getErr();
    }
}
