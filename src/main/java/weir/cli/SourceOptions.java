package weir.cli;

import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.SavedConnections;

/** SOURCE and the options that choose a queue in it, as every command takes them. */
final class SourceOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command = CommandSpec.create();

    @Parameters(
            index = "0",
            paramLabel = "SOURCE",
            description = "A saved connection's name, a postgres:// or JDBC URL, or a libpq key=value string.")
    private String source = "";

    @Mixin
    private final QueueOptions queue = new QueueOptions();

    /** Ready to connect, with its password from the keychain or the terminal where it needs one. */
    Profile profile(Home home) {
        return TerminalLogin.of(command.commandLine().getErr()).complete(described(home));
    }

    /** Without a look at the keychain or a question, for the window, which asks for itself. */
    Profile described(Home home) {
        return queue.applyTo(new SavedConnections(home).resolve(source));
    }

    /** Whether SOURCE was typed as an address, not as a saved connection's name. */
    boolean isAddress() {
        return SavedConnections.isAddress(source);
    }
}
