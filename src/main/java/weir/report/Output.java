package weir.report;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import weir.queue.UsageException;

/** The content of a file to export. */
@FunctionalInterface
public interface Output {
    void writeTo(OutputStream out) throws IOException;

    /** The file appears only when it is whole, so a failure leaves what was there. */
    default void save(Path file) {
        try {
            Path draft = Files.createTempFile(file.toAbsolutePath().resolveSibling(""), ".weir-", ".part");
            try {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    writeTo(out);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException failure) {
            throw new UsageException("Weir could not write " + file + " (" + failure.getMessage()
                    + "). Choose a folder that exists, that you may write to and that has room.");
        }
    }
}
