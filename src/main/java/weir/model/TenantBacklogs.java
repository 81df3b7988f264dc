package weir.model;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The backlog, split by tenant.
 *
 * @param top the largest backlogs, largest first
 * @param otherTenants how many more tenants have a backlog
 * @param otherBacklog what those have between them
 */
public record TenantBacklogs(List<Share> top, long otherTenants, long otherBacklog, Instant asOf) {
    /** One tenant's backlog. Jobs that name no tenant have a null one. */
    public record Share(@Nullable String tenant, long backlog) {}
}
