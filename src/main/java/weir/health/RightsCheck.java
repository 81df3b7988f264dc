package weir.health;

import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import weir.db.Transaction;
import weir.db.catalog.AccessDenied;
import weir.db.catalog.Relation;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.Caveat;

/** Finds the tables, rows and sessions that Weir's role may not see. */
record RightsCheck(QueueConnection connection) {

    /** A table under row-level security. A restrictive policy narrows whatever the others allow. */
    public record Filtered(String name, boolean restrictive) {}

    CheckOutcome run(Transaction transaction) {
        ServerFacts server = ServerFacts.read(transaction);
        List<HealthFinding> findings = new ArrayList<>();
        try {
            connection.refit(transaction).caveats(Caveat.LeftOut.class).forEach(table -> {
                if (table.why() instanceof AccessDenied denial) {
                    findings.add(denied(table.loss(), denial, server));
                }
            });
        } catch (AccessDenied denial) {
            findings.add(denied("Weir can no longer read the queue", denial, server));
        }
        transaction
                .query(Relation.overPolicies(RightsCheck.class, "row-security"))
                .bindArray("tables", Long.class, PartitionGroup.roots(connection.queue()))
                .map(ConstructorMapper.of(Filtered.class))
                .forEach(table -> findings.add(filtered(table, server)));
        if (!server.seesSessions()) {
            findings.add(new HealthFinding(
                    Severity.NOTICE,
                    "Weir cannot see what other sessions are doing",
                    "It can name a session that blocks the queue or reaches far back, but not say how long its"
                            + " transaction has been open. One left open on a quiet queue goes unnoticed.",
                    List.of(role(server), HealthEvidence.text("Lacks", "pg_read_all_stats")),
                    new Remedy(
                            "Run it as " + server.hosting().administrator()
                                    + ". It also lets this role read other sessions' statements, of which"
                                    + " Weir fetches only the opening keyword.",
                            "GRANT pg_read_all_stats TO " + server.role() + ";")));
        }
        return CheckOutcome.of(
                findings, "The role " + server.role() + " sees every row of the queue, and the other sessions.");
    }

    private static HealthFinding denied(String loss, AccessDenied denial, ServerFacts server) {
        return new HealthFinding(
                Severity.WARNING,
                loss,
                denial.reason(),
                List.of(role(server)),
                new Remedy("Run it as the table's owner.", denial.grant()));
    }

    private static HealthFinding filtered(Filtered table, ServerFacts server) {
        return new HealthFinding(
                Severity.WARNING,
                "Row-level security may hide rows of " + table.name(),
                "Every count and search covers only the rows that the policies show to this role.",
                List.of(
                        role(server),
                        HealthEvidence.text("Policies", table.restrictive() ? "restrictive" : "permissive")),
                table.restrictive()
                        ? new Remedy(
                                "A restrictive policy outranks any that you could add. This exempts the role from all"
                                        + " policies on every table; run it as "
                                        + server.hosting().administrator() + ", and only if that is meant.",
                                "ALTER ROLE " + server.role() + " BYPASSRLS;")
                        : new Remedy(
                                "If this role is meant to see every tenant's rows, run it as the table's owner.",
                                "CREATE POLICY weir_reads_all ON " + table.name() + " FOR SELECT TO " + server.role()
                                        + " USING (true);"));
    }

    private static HealthEvidence role(ServerFacts server) {
        return HealthEvidence.text("Role", server.role());
    }
}
