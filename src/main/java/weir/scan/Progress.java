package weir.scan;

/** Hears how far a long read has come, and can end it: the read then throws a {@code CancellationException}. */
public interface Progress {
    double UNKNOWN = -1;

    Progress NONE = new Progress() {
        @Override
        public void at(double fraction) {}

        @Override
        public boolean cancelled() {
            return false;
        }
    };

    /** Called between steps with a share from 0 to 1, or {@link #UNKNOWN}. Work of one step never calls it. */
    void at(double fraction);

    boolean cancelled();

    /** No index serves the work, so a whole table is about to be read. */
    default void scanning(FullScan scan) {}

    /** A step took so much of the database's time. */
    default void spent(double millis) {}
}
