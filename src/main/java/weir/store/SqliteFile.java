package weir.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import tools.jackson.core.JacksonException;
import weir.model.DatabaseException;
import weir.sql.Sql;

/**
 * A versioned SQLite file that several processes may share. On first use it is checked, and then migrated to the latest
 * format. A file that is damaged, or from a newer Weir, is left as it is. Failures are {@link DatabaseException}s.
 */
public final class SqliteFile implements AutoCloseable {
    /** "Weir" in ASCII. */
    private static final int APPLICATION = 0x57656972;

    private static final int PAGE_BYTES = 4096;
    private static final int BUSY_MILLIS = 5000;
    private static final int LOG_BYTES = 4 << 20;

    private final @Nullable Path file;
    private final List<Sql> formats;
    private final long maxBytes;
    private boolean rebuildable;
    private @Nullable Path original;
    private @Nullable Handle handle;
    private @Nullable String refusal;
    private boolean damaged;

    /**
     * @param file null to live in memory until it is closed
     * @param formats the script that makes format 1, then one that migrates to each later format. Add, and never edit
     */
    public SqliteFile(@Nullable Path file, List<Sql> formats, long maxBytes) {
        this.file = file;
        this.formats = formats;
        this.maxBytes = maxBytes;
    }

    /** An index of the files beside it. It can be rebuilt, so it is not checked first, and has no bound on its size. */
    public static SqliteFile index(Path file, List<Sql> formats) {
        SqliteFile index = new SqliteFile(file, formats, (long) Integer.MAX_VALUE * PAGE_BYTES);
        index.rebuildable = true;
        return index;
    }

    /** Stands in for the file on a full or read-only disk. What is written to the copy ends with it. */
    public SqliteFile copyInMemory() {
        SqliteFile copy = new SqliteFile(null, formats, maxBytes);
        copy.original = file;
        return copy;
    }

    public <T extends @Nullable Object> T read(Function<Handle, T> work) {
        return transact("BEGIN", work);
    }

    /** Takes the write lock first, so that what the work reads stays true until it commits. */
    public <T extends @Nullable Object> T write(Function<Handle, T> work) {
        return transact("BEGIN IMMEDIATE", work);
    }

    private synchronized <T extends @Nullable Object> T transact(String begin, Function<Handle, T> work) {
        if (refusal != null) {
            throw failure(refusal, null);
        }
        try {
            if (handle == null) {
                handle = openPatiently();
            }
            return inTransaction(handle, begin, open -> {
                // A newer Weir may have migrated the file since it was opened.
                knownFormat(open);
                return work.apply(open);
            });
        } catch (JdbiException | SQLException | IOException failure) {
            throw explain(failure);
        } catch (BufferUnderflowException | UncheckedIOException | JacksonException garbled) {
            throw damaged(garbled);
        } catch (LinkageError noLibrary) {
            throw refuse("SQLite could not be loaded. Check that the temporary folder has room.", noLibrary);
        }
    }

    private static <T extends @Nullable Object> T inTransaction(Handle open, String begin, Function<Handle, T> work) {
        open.execute(begin);
        try {
            T result = work.apply(open);
            open.execute("COMMIT");
            return result;
        } catch (RuntimeException failure) {
            try {
                open.execute("ROLLBACK");
            } catch (JdbiException alreadyRolledBack) {
                failure.addSuppressed(alreadyRolledBack);
            }
            throw failure;
        }
    }

    /** SQLite does not wait by itself when two processes switch a new file to its write-ahead log at once. */
    private Handle openPatiently() throws IOException, SQLException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(BUSY_MILLIS);
        while (true) {
            try {
                return open();
            } catch (JdbiException | SQLException failure) {
                if (codeOf(rootOf(failure)) != SQLiteErrorCode.SQLITE_BUSY || System.nanoTime() - deadline > 0) {
                    throw failure;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            }
        }
    }

    private Handle open() throws IOException, SQLException {
        if (file != null && Files.exists(file) && Files.size(file) > 0) {
            check();
        } else if (file != null && !rebuildable) {
            Path folder = Files.createDirectories(file.resolveSibling(""));
            // Tenants' names are customers' data.
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
        }
        SQLiteConfig config = new SQLiteConfig();
        // With a write-ahead log, a killed process loses no commit and a power cut damages nothing.
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
        config.setJournalSizeLimit(LOG_BYTES);
        config.setMaxPageCount((int) (maxBytes / PAGE_BYTES));
        Handle opened = connect(config);
        try {
            if (original != null && original.toFile().length() > 0) {
                restore(opened.getConnection().unwrap(SQLiteConnection.class), original);
            }
            if (knownFormat(opened) < formats.size()) {
                inTransaction(opened, "BEGIN IMMEDIATE", this::migrate);
            }
            return opened;
        } catch (RuntimeException | SQLException failure) {
            opened.close();
            throw failure;
        }
    }

    private static void restore(SQLiteConnection memory, Path from) throws SQLException {
        // For an immutable file, SQLite makes no others beside it.
        int code = memory.getDatabase().restore("main", from.toUri() + "?immutable=1", null);
        if (code != SQLiteErrorCode.SQLITE_OK.code) {
            throw new SQLException(SQLiteErrorCode.getErrorCode(code).message, null, code);
        }
    }

    /** All steps are one transaction, so an interruption leaves the old format whole. */
    private boolean migrate(Handle opened) {
        // Asked again under the write lock, since another process may have just migrated the file.
        for (Sql step : formats.subList(knownFormat(opened), formats.size())) {
            // The driver runs a whole script, triggers included, where Jdbi would split it.
            try (Statement script = opened.getConnection().createStatement()) {
                script.executeUpdate(step.text());
            } catch (SQLException failure) {
                throw new UnableToExecuteStatementException(failure, null);
            }
        }
        opened.execute("PRAGMA application_id = " + APPLICATION);
        opened.execute("PRAGMA user_version = " + formats.size());
        return true;
    }

    private int knownFormat(Handle open) {
        int format = pragma(open, "user_version");
        if (format > formats.size()) {
            throw refuse(file + " is in format " + format + ", from a newer Weir. Upgrade Weir to open it.", null);
        }
        return format;
    }

    private void check() throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        try (Handle reader = connect(config)) {
            // One snapshot, since another process may be creating the tables.
            reader.execute("BEGIN");
            boolean blank = pragma(reader, "schema_version") == 0;
            if (!blank && pragma(reader, "application_id") != APPLICATION) {
                throw refuse(file + " is not one of Weir's files. Move it away, and reopen the queue.", null);
            }
            knownFormat(reader);
            if (!rebuildable
                    && !reader.createQuery("PRAGMA quick_check(1)")
                            .mapTo(String.class)
                            .first()
                            .equals("ok")) {
                throw damaged(null);
            }
        }
    }

    private Handle connect(SQLiteConfig config) throws SQLException {
        config.setBusyTimeout(BUSY_MILLIS);
        config.setGetGeneratedKeys(false);
        return Jdbi.open(config.createConnection("jdbc:sqlite:" + (file == null ? ":memory:" : file.toUri())));
    }

    private static int pragma(Handle open, String name) {
        return open.createQuery("PRAGMA " + name).mapTo(Integer.class).one();
    }

    private static Throwable rootOf(Throwable failure) {
        return failure instanceof SQLException || failure.getCause() == null ? failure : rootOf(failure.getCause());
    }

    private static SQLiteErrorCode codeOf(Throwable root) {
        return SQLiteErrorCode.getErrorCode(root instanceof SQLException sql ? sql.getErrorCode() & 0xff : 0);
    }

    private DatabaseException explain(Exception failure) {
        Throwable cause = rootOf(failure);
        return switch (codeOf(cause)) {
            case SQLITE_CORRUPT, SQLITE_NOTADB -> damaged(failure);
            case SQLITE_FULL -> failure("There is no room for " + file + " to grow. Free some disk space.", failure);
            case SQLITE_BUSY -> failure("Another program keeps " + file + " locked.", failure);
            default ->
                failure(
                        "Cannot use " + file + ": " + cause.getMessage()
                                + ". Check that its disk has room and that its folder can be written.",
                        failure);
        };
    }

    private DatabaseException damaged(@Nullable Throwable cause) {
        damaged = true;
        return refuse(
                file + " is damaged, and Weir has left it as it is. Move it away and reopen the queue to start afresh.",
                cause);
    }

    private DatabaseException refuse(String sentence, @Nullable Throwable cause) {
        refusal = sentence;
        return failure(sentence, cause);
    }

    private static DatabaseException failure(String sentence, @Nullable Throwable cause) {
        return new DatabaseException(DatabaseException.Kind.OTHER, sentence, cause);
    }

    /** Whether a failure has shown the file to be damaged. */
    public synchronized boolean isDamaged() {
        return damaged;
    }

    /** Whether any process has that file open. The last one to close it removes its write-ahead log. */
    public static boolean isInUse(Path file) {
        return Files.exists(file.resolveSibling(file.getFileName() + "-wal"));
    }

    @Override
    public synchronized void close() {
        refusal = "The queue has been closed.";
        if (handle != null) {
            handle.close();
            handle = null;
        }
    }
}
