package weir.store;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.UUID;
import org.slf4j.LoggerFactory;
import weir.model.UsageException;

/** Writes to a temporary file and renames it, so that a failure, a crash or a full disk leaves what was there. */
public final class AtomicFile {
    @FunctionalInterface
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private AtomicFile() {}

    /** For settings, which only their owner may read. */
    static void writePrivate(Path file, Content content) throws IOException {
        Path target = behindLinks(file);
        replace(target, Files.createTempFile(target.resolveSibling(""), ".weir-", ".part"), content);
    }

    /** A new file gets the user's ordinary permissions, and one that is replaced keeps its own. */
    public static void export(Path file, Content content) {
        try {
            Path target = behindLinks(file);
            Path draft = Files.createFile(target.resolveSibling(".weir-" + UUID.randomUUID() + ".part"));
            replace(target, draft, out -> {
                PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
                if (old != null && Files.isRegularFile(target)) {
                    Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
                }
                content.writeTo(out);
            });
        } catch (IOException | UncheckedIOException failure) {
            throw new UsageException("Weir could not write " + file + " (" + reason(failure)
                    + "). Choose a folder that exists, that you may write to and that has room.");
        }
    }

    /** Renames a file that Weir has no more use for, if it is there, to such as "a.db.merged-1798881515000". */
    public static void setAside(Path file, String why) {
        try {
            Files.move(file, file.resolveSibling(file.getFileName() + "." + why + "-" + System.currentTimeMillis()));
        } catch (IOException absentOrStuck) {
            LoggerFactory.getLogger(AtomicFile.class).debug("Did not set {} aside", file, absentOrStuck);
        }
    }

    /** For some failures Java gives only the path, which may be a draft's. */
    public static String reason(Exception failure) {
        return switch (failure) {
            case UncheckedIOException wrapped when wrapped.getCause() != null -> reason(wrapped.getCause());
            case AccessDeniedException _ -> "permission denied";
            case NoSuchFileException _ -> "no such file or folder";
            case FileSystemException named when named.getReason() != null -> named.getReason();
            default -> String.valueOf(failure.getMessage());
        };
    }

    /** Follows symbolic links, so that replacing a linked file keeps the link. */
    private static Path behindLinks(Path file) throws IOException {
        return Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath();
    }

    private static void replace(Path target, Path draft, Content content) throws IOException {
        try {
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE);
                    OutputStream out = Files.newOutputStream(draft)) {
                content.writeTo(out);
                written.force(true);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
