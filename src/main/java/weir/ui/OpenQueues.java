package weir.ui;

import java.util.Optional;
import java.util.function.Predicate;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The queues being watched, in the order in which they were opened, and the one that was last in view. */
final class OpenQueues {
    /** How many "Open all saved" opens. Each takes a poll a second and a connection to its server. */
    static final int MAX_OPENED_AT_ONCE = 30;

    private final ObservableList<OpenQueue> all = FXCollections.observableArrayList();
    private @Nullable OpenQueue current;

    ObservableList<OpenQueue> all() {
        return all;
    }

    Optional<OpenQueue> find(Predicate<OpenQueue> test) {
        return all.stream().filter(test).findFirst();
    }

    Optional<OpenQueue> current() {
        return Optional.ofNullable(current).or(() -> all.stream().findFirst());
    }

    /** The queue that many places after the current one, wrapping round. */
    Optional<OpenQueue> neighbour(int places) {
        return current().map(queue -> all.get(Math.floorMod(all.indexOf(queue) + places, all.size())));
    }

    void select(OpenQueue queue) {
        current = queue;
    }

    void add(OpenQueue queue, @Nullable OpenQueue replaced) {
        if (replaced == null) {
            all.add(queue);
        } else {
            all.add(all.indexOf(replaced), queue);
            close(replaced);
        }
    }

    void close(OpenQueue queue) {
        if (queue.equals(current)) {
            current = null;
        }
        queue.disconnect();
        all.remove(queue);
    }
}
