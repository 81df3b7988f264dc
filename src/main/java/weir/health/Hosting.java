package weir.health;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who may do what on a server. A managed service keeps the superuser to itself, and refuses ALTER SYSTEM.
 *
 * @param adminRole what a managed service gives its customers in place of a superuser; null elsewhere
 */
record Hosting(@Nullable String adminRole, boolean allowsAlterSystem) {
    /** Each service's role, and where its settings are changed. */
    static final Map<String, String> SERVICES = Map.of(
            "rds_superuser", "its parameter group",
            "alloydbsuperuser", "its database flags",
            "cloudsqlsuperuser", "its database flags",
            "azure_pg_admin", "its server parameters",
            "neon_superuser", "the service's settings");
    /** The services' own databases, to which no customer may connect. */
    private static final List<String> CLOSED_DATABASES =
            List.of("rdsadmin", "alloydbadmin", "cloudsqladmin", "azure_maintenance");

    /** Who runs a statement that takes a superuser elsewhere. */
    String administrator() {
        return adminRole == null ? "a superuser" : "a member of " + adminRole;
    }

    /** How to give each of a server's settings that value. */
    Remedy set(String server, String value, String... settings) {
        if (adminRole == null && allowsAlterSystem) {
            List<String> statements = new ArrayList<>();
            List.of(settings).forEach(name -> statements.add("ALTER SYSTEM SET " + name + " = " + value + ";"));
            statements.add("SELECT pg_reload_conf();");
            return new Remedy(
                    "Run this on " + server + " as a superuser. On a managed service, use its console instead.",
                    statements);
        }
        return new Remedy("For " + server + ", turn " + String.join(" and ", settings) + " " + value + " in "
                + (adminRole == null ? "the tool that configures it" : SERVICES.get(adminRole))
                + ": it refuses ALTER SYSTEM.");
    }

    Remedy freeze(@Nullable String database) {
        return adminRole != null && database != null && CLOSED_DATABASES.contains(database)
                ? new Remedy("That database is the service's own. Ask its support to vacuum it.")
                : new Remedy("Run it as " + administrator() + ", connected to that database.", "VACUUM (FREEZE);");
    }
}
