package weir.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.SQLException;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import weir.model.DatabaseException;
import weir.sql.Sql;

/**
 * A versioned SQLite file that several processes may share. It is opened on first use, and checked before anything is
 * written: a file that is damaged, or from a newer Weir, is left as it is. Failures are {@link DatabaseException}s.
 */
public final class SqliteFile implements AutoCloseable {
    private static final int VERSION = 1;
    /** "Weir" in ASCII. */
    private static final int APPLICATION = 0x57656972;

    private static final int PAGE_BYTES = 4096;
    private static final int BUSY_MILLIS = 5000;
    private static final int LOG_BYTES = 4 << 20;

    private final @Nullable Path file;
    private final Sql tables;
    private final long mostBytes;
    private @Nullable Handle handle;
    private @Nullable String refusal;

    /** With no file, it lives in memory until it is closed. */
    public SqliteFile(@Nullable Path file, Sql tables, long mostBytes) {
        this.file = file;
        this.tables = tables;
        this.mostBytes = mostBytes;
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
                handle = open();
            }
            return inTransaction(handle, begin, work);
        } catch (JdbiException | SQLException | IOException failure) {
            throw explain(failure);
        } catch (BufferUnderflowException | UncheckedIOException garbled) {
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

    private Handle open() throws IOException, SQLException {
        if (file != null && Files.exists(file) && Files.size(file) > 0) {
            check();
        } else if (file != null) {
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
        config.setMaxPageCount((int) (mostBytes / PAGE_BYTES));
        Handle opened = connect(config);
        try {
            if (pragma(opened, "user_version") == 0) {
                inTransaction(opened, "BEGIN IMMEDIATE", this::create);
            }
            return opened;
        } catch (RuntimeException failure) {
            opened.close();
            throw failure;
        }
    }

    private boolean create(Handle opened) {
        opened.createScript(tables.text()).executeAsSeparateStatements();
        opened.execute("PRAGMA application_id = " + APPLICATION);
        opened.execute("PRAGMA user_version = " + VERSION);
        return true;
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
            int version = pragma(reader, "user_version");
            if (version > VERSION) {
                throw refuse(file + " is in format " + version + ", from a newer Weir. Upgrade Weir to open it.", null);
            }
            if (!reader.createQuery("PRAGMA quick_check(1)")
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

    private DatabaseException explain(Exception failure) {
        Throwable cause = failure;
        while (!(cause instanceof SQLException) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        int code = cause instanceof SQLException sql ? sql.getErrorCode() & 0xff : 0;
        return switch (SQLiteErrorCode.getErrorCode(code)) {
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

    @Override
    public synchronized void close() {
        refusal = "The queue has been closed.";
        if (handle != null) {
            handle.close();
            handle = null;
        }
    }
}
