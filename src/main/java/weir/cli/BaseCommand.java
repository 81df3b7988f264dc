package weir.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import weir.store.AppFolders;

/** What every command under {@link WeirCommand} can reach while it runs. */
abstract class BaseCommand {
    @Spec
    CommandSpec command = CommandSpec.create();

    final WeirCommand weir() {
        return (WeirCommand) command.root().userObject();
    }

    final AppFolders home() {
        return weir().home();
    }

    final PrintWriter out() {
        return command.commandLine().getOut();
    }

    /** Standard error: for warnings and progress, so that standard output can be piped. */
    final PrintWriter err() {
        return command.commandLine().getErr();
    }
}
