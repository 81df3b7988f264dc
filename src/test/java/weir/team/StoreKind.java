package weir.team;

/** The two stores that the contract suite holds to the same behaviour. */
public enum StoreKind {
    SQLITE,
    POSTGRESQL
}
