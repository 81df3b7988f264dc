package weir.report;

import java.nio.file.Path;
import weir.store.AtomicFile;

/** The content of a file to export. */
@FunctionalInterface
public interface ExportContent extends AtomicFile.Content {
    /** The file appears only when it is whole, so a failure leaves what was there. */
    default void save(Path file) {
        AtomicFile.export(file, this);
    }
}
