package weir.mapping;

import weir.connect.DatabaseException;
import weir.connect.Sql;

/** The role sees no row of a table, and the table's owner can change that. */
public final class Denial extends DatabaseException {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final String grant;

    private Denial(String reason, String remedy, String grant) {
        super(Kind.NO_RIGHT, reason + " Its owner can " + remedy + " with: " + grant, null);
        this.reason = reason;
        this.grant = grant;
    }

    public static Denial unreadable(String user, String schema, String table) {
        String role = Sql.identifier(user);
        return new Denial(
                "The role " + role + " may not read " + schema + "." + table + ".",
                "allow that",
                "GRANT USAGE ON SCHEMA %1$s TO %3$s; GRANT SELECT ON %1$s.%2$s TO %3$s;"
                        .formatted(Sql.identifier(schema), Sql.identifier(table), role));
    }

    static Denial hidden(String user, Relation table) {
        String role = Sql.identifier(user);
        return new Denial(
                "Row-level security hides every row of " + table.fullName() + " from " + role + ".",
                "show them",
                "CREATE POLICY weir_reads ON " + table.sql() + " FOR SELECT TO " + role + " USING (true);");
    }

    /** The cause alone, as a sentence. */
    public String reason() {
        return reason;
    }

    /** The SQL that mends it. */
    public String grant() {
        return grant;
    }
}
