package weir.model;

/** How much a queue needs someone now, least first. */
public enum Severity implements Worded {
    /** There is no finding, and the numbers are fresh. */
    OK,
    /** Weir cannot tell. */
    UNKNOWN,
    WARNING,
    /** Work is being lost, or is not being done at all. */
    CRITICAL
}
