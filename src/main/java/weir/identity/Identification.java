package weir.identity;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.model.QueueIdentity;

/**
 * The answer to which queue a connection reaches.
 *
 * @param aliases the same queue by its server's other addresses. Files kept under those are merged into the identity's
 * @param addressReused the connection's address first led to another server, which keeps its own files
 * @param problem why the queue is known only by its address; null if all is well
 */
public record Identification(
        QueueIdentity identity,
        List<QueueIdentity> aliases,
        boolean addressReused,
        @Nullable String problem) {
    /** One of its named queues. */
    public Identification within(String queue) {
        return new Identification(
                identity.within(queue),
                aliases.stream().map(alias -> alias.within(queue)).toList(),
                addressReused,
                problem);
    }
}
