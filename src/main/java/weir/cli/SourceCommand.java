package weir.cli;

import weir.connect.Source;
import java.io.PrintWriter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weir.browse.Jobs;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.SavedConnections;
import weir.mapping.Attachment;

/** A command that takes SOURCE, and the options that choose a queue in it. */
abstract class SourceCommand {
    final Home home;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "A saved connection's name, a postgres:// or JDBC URL, or a libpq key=value string.")
    private String source = "";

    @Mixin
    private final QueueOptions queue = new QueueOptions();

    SourceCommand(Home home) {
        this.home = home;
    }

    final Attachment attach() {
        return TerminalLogin.of(err()).logIn(described(), Attachment::open);
    }

    /** Ready to connect, with its password from the keychain or the terminal where it needs one. */
    final Profile profile() {
        return TerminalLogin.of(err()).complete(described());
    }

    /** Without a look at the keychain or a question, for the window, which asks for itself. */
    final Profile described() {
        return queue.applyTo(new SavedConnections(home).resolve(source));
    }

    /** Whether SOURCE was typed as an address, not as a saved connection's name. */
    final boolean isAddress() {
        return Source.isAddress(source);
    }

    /** An empty answer may only mean that {@code --queue} was mistyped. */
    final void warnOfUnseenQueue(Attachment attachment) {
        new Jobs(attachment).unseenQueue().ifPresent(err()::println);
    }

    final PrintWriter out() {
        return command.commandLine().getOut();
    }

    /** For all that is not the answer. */
    final PrintWriter err() {
        return command.commandLine().getErr();
    }
}
