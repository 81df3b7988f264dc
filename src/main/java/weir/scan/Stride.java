package weir.scan;

/** How many blocks or rows the next step of a read takes on: more while steps are quick, fewer when they are slow. */
public final class Stride {
    private static final int MAX_GROWTH = 4;
    private static final int CUT_AFTER_TIMEOUT = 32;

    private final int min;
    private final int max;
    private int size;

    public Stride(int first, int max) {
        this.max = max;
        this.size = Math.min(first, max);
        // Much of a small step's time is fixed, so only a timeout cuts it below a quarter of the first.
        this.min = Math.max(1, size / 4);
    }

    int size() {
        return size;
    }

    /** Sizes the next step to take the wanted time, judging by the last. */
    void adjust(double tookMillis, double wantedMillis) {
        double factor = Math.min(MAX_GROWTH, wantedMillis / Math.max(1, tookMillis));
        size = Math.clamp(Math.round(size * factor), Math.min(size, min), max);
    }

    void cutAfterTimeout() {
        size = Math.max(1, size / CUT_AFTER_TIMEOUT);
    }
}
