package weir.db.catalog;

import weir.model.DatabaseException;
import weir.sql.Sql;

/** The role may not read a table, or row-level security hides all of it. The message has the SQL that allows it. */
public final class AccessDenied extends DatabaseException {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final String grant;

    private AccessDenied(String reason, String remedy, String grant) {
        super(Kind.NO_RIGHT, reason + " Its owner can " + remedy + " with: " + grant, null);
        this.reason = reason;
        this.grant = grant;
    }

    public static AccessDenied unreadable(String user, String schema, String table) {
        String role = Sql.identifier(user);
        return new AccessDenied(
                "The role " + role + " may not read " + schema + "." + table + ".",
                "allow that",
                "GRANT USAGE ON SCHEMA %1$s TO %3$s; GRANT SELECT ON %1$s.%2$s TO %3$s;"
                        .formatted(Sql.identifier(schema), Sql.identifier(table), role));
    }

    public static AccessDenied hidden(String user, Relation table) {
        String role = Sql.identifier(user);
        return new AccessDenied(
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
