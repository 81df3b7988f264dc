package weir.action.journal;

/** The database passed over a row with no error, as a trigger or a rule can. */
public final class IgnoredWriteException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public IgnoredWriteException(String table) {
        super("A trigger, rule, policy or function of " + table
                + " ignored the change, or the mapping's SQL does not make it. Ask the database's owner.");
    }
}
