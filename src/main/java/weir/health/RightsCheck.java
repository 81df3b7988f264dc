package weir.health;

import java.util.ArrayList;
import java.util.List;
import weir.connect.Transaction;
import weir.mapping.Attachment;
import weir.mapping.Caveat;
import weir.mapping.Denial;
import weir.mapping.Relation;

/** What Weir's role may not see. */
record RightsCheck(Attachment attachment) {
    private static final String POLICIES =
            Relation.overPolicies(RightsCheck.class, "row-security").text();

    /** A table under row-level security. A restrictive policy narrows whatever the others allow. */
    public record Filtered(String name, boolean restrictive) {}

    Outcome run(Transaction transaction) {
        ServerFacts server = ServerFacts.read(transaction);
        List<Finding> findings = new ArrayList<>();
        try {
            attachment.refit(transaction).caveats(Caveat.LeftOut.class).forEach(table -> {
                if (table.why() instanceof Denial denial) {
                    findings.add(denied(table.loss(), denial, server));
                }
            });
        } catch (Denial denial) {
            findings.add(denied("Weir can no longer read the queue", denial, server));
        }
        List<Long> tables = Tables.roots(attachment.queue());
        Rows.of(transaction.query(POLICIES).bindArray("tables", Long.class, tables), Filtered.class)
                .forEach(table -> findings.add(filtered(table, server)));
        if (!server.seesSessions()) {
            findings.add(new Finding(
                    Severity.NOTICE,
                    "Weir cannot see what other sessions are doing",
                    "It can name a session that blocks the queue or reaches far back, but not say how long its"
                            + " transaction has been open. One left open on a quiet queue goes unnoticed.",
                    List.of(role(server), Evidence.text("Lacks", "pg_read_all_stats")),
                    new Mend(
                            "Run it as a superuser. It also lets this role read other sessions' statements, of which"
                                    + " Weir fetches only the opening keyword.",
                            "GRANT pg_read_all_stats TO " + server.role() + ";")));
        }
        return Outcome.of(
                findings, "The role " + server.role() + " sees every row of the queue, and the other sessions.");
    }

    private static Finding denied(String loss, Denial denial, ServerFacts server) {
        return new Finding(
                Severity.WARNING,
                loss,
                denial.reason(),
                List.of(role(server)),
                new Mend("Run it as the table's owner.", denial.grant()));
    }

    private static Finding filtered(Filtered table, ServerFacts server) {
        return new Finding(
                Severity.WARNING,
                "Row-level security may hide rows of " + table.name(),
                "Every count and search covers only the rows that the policies show to this role.",
                List.of(role(server), Evidence.text("Policies", table.restrictive() ? "restrictive" : "permissive")),
                table.restrictive()
                        ? new Mend(
                                "A restrictive policy outranks any that you could add. This exempts the role from all"
                                        + " policies on every table; run it as a superuser, and only if that is meant.",
                                "ALTER ROLE " + server.role() + " BYPASSRLS;")
                        : new Mend(
                                "If this role is meant to see every tenant's rows, run it as the table's owner.",
                                "CREATE POLICY weir_reads_all ON " + table.name() + " FOR SELECT TO " + server.role()
                                        + " USING (true);"));
    }

    private static Evidence role(ServerFacts server) {
        return Evidence.text("Role", server.role());
    }
}
