package weir.scale;

/** A stretch of time, in epoch milliseconds. */
public record TimeRange(long from, long to) {
    public long length() {
        return to - from;
    }

    public boolean contains(long millis) {
        return from <= millis && millis <= to;
    }

    /** The time that lies that far through the range, from 0 to 1. */
    public long at(double fraction) {
        return from + Math.round(fraction * length());
    }
}
