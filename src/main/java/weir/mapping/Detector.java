package weir.mapping;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.queue.Delivery;

/** Works out a mapping for a table that no preset fits. {@link Attachment} finds one as a service. */
public interface Detector {
    /**
     * The mapping that it is sure of, or nothing if no table looks like a queue.
     *
     * @param table the table that the user named, if any
     * @param answer what the user said of the delivery, if anything
     * @throws weir.queue.UsageException saying what is ambiguous
     */
    Optional<Mapping> detect(Database database, @Nullable String table, @Nullable Delivery answer);

    /** What is still to be settled before a mapping that does not state its delivery may write; empty if nothing is. */
    Optional<String> whyReadOnly(Database database, MappedQueue queue, @Nullable Delivery answer);
}
