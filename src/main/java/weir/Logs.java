package weir;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import weir.connect.Secrets;

/** Sends every library's warnings to a rotating file, so that the console carries only what Weir has to say. */
final class Logs {
    private static final int FILE_BYTES = 1 << 20;
    private static final int FILES = 3;

    private Logs() {}

    static void sendTo(Path folder) {
        LogManager.getLogManager().reset();
        Logger root = Logger.getLogger("");
        root.setLevel(Level.WARNING);
        try {
            String pattern = Files.createDirectories(folder).toString().replace("%", "%%") + "/weir-%u-%g.log";
            FileHandler file = new FileHandler(pattern, FILE_BYTES, FILES, true);
            file.setFormatter(new SimpleFormatter() {
                @Override
                public String format(LogRecord record) {
                    return Secrets.hide(super.format(record));
                }
            });
            root.addHandler(file);
        } catch (IOException unwritable) {
            // Watching a queue needs no disk.
            root.setLevel(Level.OFF);
        }
    }
}
