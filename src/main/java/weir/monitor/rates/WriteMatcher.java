package weir.monitor.rates;

import java.util.ArrayDeque;
import java.util.Deque;

/** Matches writes that Weir has seen with those that a lagging counter reports, whichever comes first. */
public final class WriteMatcher {
    private record Sighting(double at, long rows) {}

    private final Deque<Sighting> unreported = new ArrayDeque<>();
    private long unseen;

    public void seen(long rows, double now) {
        long matched = Math.min(rows, unseen);
        unseen -= matched;
        if (rows > matched) {
            unreported.addLast(new Sighting(now, rows - matched));
        }
    }

    public void reported(long rows) {
        unseen += rows;
        while (unseen > 0 && !unreported.isEmpty()) {
            Sighting oldest = unreported.removeFirst();
            long matched = Math.min(oldest.rows(), unseen);
            unseen -= matched;
            if (oldest.rows() > matched) {
                unreported.addFirst(new Sighting(oldest.at(), oldest.rows() - matched));
            }
        }
    }

    /** Gives up on sightings from before that time, and tells how many rows they came to. */
    public long expire(double before) {
        long rows = 0;
        while (!unreported.isEmpty() && unreported.getFirst().at() < before) {
            rows += unreported.removeFirst().rows();
        }
        return rows;
    }

    long unreported() {
        return unreported.stream().mapToLong(Sighting::rows).sum();
    }

    public long unseen() {
        return unseen;
    }

    public void dismissUnseen(long rows) {
        unseen -= Math.min(rows, unseen);
    }
}
