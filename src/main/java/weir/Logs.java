package weir;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.ErrorManager;
import java.util.logging.FileHandler;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.jspecify.annotations.Nullable;
import weir.secrets.Secrets;

/**
 * Sends every library's warnings to a rotating file, so that the console carries only what Weir has to say. The file
 * is opened by the first warning: most runs have none.
 */
final class Logs extends Handler {
    private static final int FILE_BYTES = 1 << 20;
    private static final int FILES = 3;
    /** JavaFX says this at every start from the class path, which is how Weir is built and tested. */
    private static final String JAVAFX_NOTICE = "Unsupported JavaFX configuration";

    /** For each lost connection, HikariCP warns of settings that no user can change. The monitor logs the cause. */
    private static final String POOL = "com.zaxxer.hikari.pool";

    private final Path folder;
    private @Nullable FileHandler file;

    Logs(Path folder) {
        this.folder = folder;
    }

    static void sendTo(Path folder) {
        LogManager.getLogManager().reset();
        Logger root = Logger.getLogger("");
        root.setLevel(Level.WARNING);
        root.addHandler(new Logs(folder));
        // After Ctrl+C, JavaFX stops its renderer, and prints a stack trace for each frame that it then cannot draw.
        Runtime.getRuntime()
                .addShutdownHook(new Thread(() -> System.setErr(new PrintStream(OutputStream.nullOutputStream()))));
    }

    @Override
    public synchronized void publish(LogRecord record) {
        if (!isLoggable(record)
                || String.valueOf(record.getMessage()).startsWith(JAVAFX_NOTICE)
                || String.valueOf(record.getLoggerName()).startsWith(POOL)) {
            return;
        }
        try {
            if (file == null) {
                file = open();
            }
            file.publish(record);
        } catch (IOException unwritable) {
            // Watching a queue needs no disk.
            setLevel(Level.OFF);
        }
    }

    private FileHandler open() throws IOException {
        String pattern = Files.createDirectories(folder).toString().replace("%", "%%") + "/weir-%u-%g.log";
        FileHandler opened = new FileHandler(pattern, FILE_BYTES, FILES, true);
        opened.setEncoding("UTF-8");
        opened.setErrorManager(new ErrorManager() {
            @Override
            public synchronized void error(String message, Exception cause, int code) {
                // The JDK's own would print a stack trace when the disk is full.
            }
        });
        opened.setFormatter(new SimpleFormatter() {
            @Override
            public String format(LogRecord record) {
                return Secrets.hide(Secrets.known().mask(super.format(record)));
            }
        });
        return opened;
    }

    @Override
    public void flush() {
        // The file flushes each record.
    }

    @Override
    public synchronized void close() {
        setLevel(Level.OFF);
        if (file != null) {
            file.close();
        }
    }
}
