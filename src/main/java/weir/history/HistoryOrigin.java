package weir.history;

/** How a stretch of history came to be known. */
public enum HistoryOrigin {
    WATCHED(0x01),
    /** Worked out from the table's timestamps, so without deleted rows and earlier attempts. */
    RECONSTRUCTED(0x02),
    /** Made up, for the demo. */
    SIMULATED(0x04);

    /** Its bit in a stored bucket's flags, whose top two bits are taken. */
    final int flag;

    HistoryOrigin(int flag) {
        this.flag = flag;
    }
}
