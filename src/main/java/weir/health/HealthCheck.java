package weir.health;

import weir.model.Worded;

/** What the doctor looks at, in the order in which it reports. */
public enum HealthCheck implements Worded {
    LOCKS("Locks"),
    VACUUM_HORIZON("What holds vacuum back"),
    DEAD_ROWS("Dead rows"),
    AUTOVACUUM("Autovacuum"),
    CLAIM_INDEX("Claim index"),
    COUNTING_INDEX("Index for lists"),
    OUTBOX_INDEX("Outbox index"),
    SEARCH_INDEXES("Search indexes"),
    INVALID_INDEXES("Invalid indexes"),
    UNLOGGED_TABLES("Crash safety"),
    TRANSACTION_ID_AGE("Transaction id age"),
    RIGHTS("Weir's rights");

    private final String title;

    HealthCheck(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
