package weir.scan;

import java.util.function.Supplier;

/**
 * The caller's side of a long read. It hears how far the read has come, sets its pace, and can cancel it: the read then
 * throws a {@code CancellationException}.
 */
public interface Progress {
    double UNKNOWN = -1;

    Progress NONE = new Progress() {};

    /** Called between steps with a share from 0 to 1, or {@link #UNKNOWN}. Work of one step never calls it. */
    default void at(double fraction) {}

    default boolean cancelled() {
        return false;
    }

    /** No index serves the work, so a whole table is about to be read. */
    default void scanning(FullScan scan) {}

    /** A step took so much of the database's time. */
    default void spent(double millis) {}

    /** Asked before each step and during each rest, so it may change. */
    default Pace pace() {
        return Pace.FixedShare.INTERACTIVE;
    }

    /** The same listener, for a read at another pace. */
    default Progress pacedBy(Supplier<Pace> pace) {
        Progress listener = this;
        return new Progress() {
            @Override
            public void at(double fraction) {
                listener.at(fraction);
            }

            @Override
            public boolean cancelled() {
                return listener.cancelled();
            }

            @Override
            public void scanning(FullScan scan) {
                listener.scanning(scan);
            }

            @Override
            public void spent(double millis) {
                listener.spent(millis);
            }

            @Override
            public Pace pace() {
                return pace.get();
            }
        };
    }
}
