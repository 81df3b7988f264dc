package weir;

import java.util.Locale;
import weir.cli.WeirCommand;
import weir.service.OpenRequest;
import weir.store.AppFolders;
import weir.ui.DesktopApp;

/** Wires the command line to the window. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        HeapTrimmer.start();
        // Weir's words are English, so JavaFX's own buttons should be too. Numbers and dates stay local.
        Locale formats = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.ENGLISH);
        Locale.setDefault(Locale.Category.FORMAT, formats);
        AppFolders home = AppFolders.fromEnvironment();
        Logs.sendTo(home.data().resolve("logs"));
        if (args.length > 0) {
            WarmUp.begin();
        }
        System.exit(WeirCommand.execute(home, opening -> showWindow(home, opening), args));
    }

    private static void showWindow(AppFolders home, OpenRequest opening) {
        try {
            DesktopApp.show(home, opening);
        } catch (DesktopApp.Unavailable noWindow) {
            System.err.println(noWindow.getMessage());
            System.exit(1);
        }
    }
}
