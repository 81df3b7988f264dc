package weir.alert;

import java.util.List;
import java.util.function.Supplier;
import weir.store.Store;

/** What a queue's alerts need to know of the team that shares them. Only the store and {@link #asRole} block. */
public interface AlertTeam {
    Store alertStore();

    /** The same for every Weir of the team; 0 while the store is not known to have the queue. */
    long queueNumber();

    /** Whether the store has answered that it does not have the queue. */
    boolean lacksQueue();

    /** Whether another Weir decides what is raised, and sends it. */
    boolean follows();

    boolean isRecorder();

    /** Has the next exchange with the store come at once. */
    void hurry();

    /** Does work that takes one of the team's roles, and names that role if the store refuses. */
    void asRole(String role, Supplier<Boolean> work);

    /** A sentence on who records the queue for the team. */
    String status();

    List<String> problems();
}
