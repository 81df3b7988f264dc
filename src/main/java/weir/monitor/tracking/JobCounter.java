package weir.monitor.tracking;

import java.util.List;
import weir.db.Transaction;

/** A way of keeping count of the table, chosen by its indexes. A poll may fail between any two of its statements. */
public interface JobCounter {
    /** Does one poll's share of the counting, and reports what moved to the flow meter. */
    void count(Transaction transaction, ServerProbe probe);

    CountedJobs countedJobs();

    /** How much of the initial count over the table is done, from 0 to 1. */
    double progress();

    /** Sentences on what is not live or not exact, and why. */
    List<String> notes();

    /** The table holds something that this way of counting cannot reach within its limits. */
    final class Unsuited extends RuntimeException {
        private static final long serialVersionUID = 1L;

        public Unsuited(String reason) {
            super(reason);
        }
    }
}
