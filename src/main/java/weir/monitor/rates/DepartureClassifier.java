package weir.monitor.rates;

import org.jspecify.annotations.Nullable;
import weir.monitor.tracking.Movement;
import weir.monitor.tracking.ServerProbe;

/**
 * Tells jobs that finished from waiting jobs that someone deleted, where all that shows is that both left the
 * unfinished ones. Finishing takes an update, so a departure waits for the counters to say which it was.
 */
public final class DepartureClassifier {
    private static final double MAX_WAIT_SECONDS = 12;

    private final WriteMatcher unexplained = new WriteMatcher();
    private ServerProbe.@Nullable Counters last;

    /** What was seen, with the completions that are confirmed by now in place of the departures. */
    public Movement confirm(Movement seen, ServerProbe probe) {
        ServerProbe.Counters before = last;
        ServerProbe.Counters now = probe.counters();
        last = now;
        long waiting = unexplained.unreported() + seen.completed();
        if (before == null || now == null || now.resetSince(before)) {
            unexplained.expire(Double.MAX_VALUE);
            return Movement.of(seen.arrived(), waiting, seen.failed());
        }
        // Spare updates vouch for the next departures, so that a steady flow is not delayed, but only briefly.
        unexplained.dismissUnseen(Math.ceilDiv(unexplained.unseen(), 2));
        unexplained.seen(seen.completed(), probe.now());
        unexplained.reported(now.updated() - before.updated());
        unexplained.expire(probe.now() - MAX_WAIT_SECONDS);
        long completed = waiting - unexplained.unreported();
        unexplained.reported(Math.min(unexplained.unreported(), now.deleted() - before.deleted()));
        return Movement.of(seen.arrived(), completed, seen.failed());
    }
}
