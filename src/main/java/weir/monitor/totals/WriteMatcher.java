package weir.monitor.totals;

import java.util.ArrayDeque;
import java.util.Deque;

/** Matches writes that Weir has seen with those that a lagging counter reports, whichever comes first. */
final class WriteMatcher {
    private record Sighting(double at, long rows) {}

    private final Deque<Sighting> unreported = new ArrayDeque<>();
    private long unseen;

    void seen(long rows, double now) {
        long left = rows - dismiss(rows);
        if (left > 0) {
            unreported.addLast(new Sighting(now, left));
        }
    }

    void reported(long rows) {
        unseen += rows;
        while (unseen > 0 && !unreported.isEmpty()) {
            Sighting oldest = unreported.removeFirst();
            long left = oldest.rows() - dismiss(oldest.rows());
            if (left > 0) {
                unreported.addFirst(new Sighting(oldest.at(), left));
            }
        }
    }

    /** Gives up on sightings from before that time, and tells how many rows they came to. */
    long expire(double before) {
        long rows = 0;
        while (!unreported.isEmpty() && unreported.getFirst().at() < before) {
            rows += unreported.removeFirst().rows();
        }
        return rows;
    }

    /** The writes that were seen and have not been reported. */
    long unreported() {
        return unreported.stream().mapToLong(Sighting::rows).sum();
    }

    /** The writes that were reported and have not been seen. */
    long unseen() {
        return unseen;
    }

    /** Stops looking for up to that many, and tells how many it was. */
    long dismiss(long rows) {
        long dismissed = Math.min(rows, unseen);
        unseen -= dismissed;
        return dismissed;
    }
}
