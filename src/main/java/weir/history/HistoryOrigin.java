package weir.history;

/** How a stretch of history came to be known. The order is part of the stored format. */
public enum HistoryOrigin {
    WATCHED,
    /** Worked out from the table's timestamps, so without deleted rows and earlier attempts. */
    RECONSTRUCTED,
    /** Made up, for the demo. */
    SIMULATED
}
