package weir.report;

import java.nio.file.Path;
import weir.connect.WholeFile;

/** The content of a file to export. */
@FunctionalInterface
public interface Output extends WholeFile.Content {
    /** The file appears only when it is whole, so a failure leaves what was there. */
    default void save(Path file) {
        WholeFile.export(file, this);
    }
}
