package weir;

import weir.cli.WeirCommand;
import weir.connect.Home;
import weir.ui.Desktop;

/** Wires the command line to the window. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Home home = Home.fromEnvironment();
        Logs.sendTo(home.data().resolve("logs"));
        System.exit(WeirCommand.commandLine(home, opening -> Desktop.show(home, opening))
                .execute(args));
    }
}
