package weir.mapping;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;

/** Works out a mapping for a table that no preset fits. {@link Attachment} finds one as a service. */
public interface Detector {
    /**
     * The mapping that it is sure of, or nothing if no table looks like a queue.
     *
     * @param table the table that the user named, if any
     * @throws weir.queue.UsageException saying what is ambiguous
     */
    Optional<Mapping> detect(Database database, @Nullable String table);
}
