package weir.jobs.search;

import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.scan.Progress;

/** {@link DimensionNames} for tenants. */
public record TenantNames(QueueConnection connection) {
    public String resolve(String typed, Progress progress) {
        return new DimensionNames(connection, Dimension.TENANT).resolve(typed, progress);
    }
}
