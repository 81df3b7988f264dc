package weir.mapping.spec;

import weir.model.UsageException;

/**
 * How to ask a library which version of its schema is installed.
 *
 * @param sql a query for one whole number
 * @param from the oldest version that the mapping is known to be right for
 * @param to the newest
 */
public record SchemaVersion(SqlFragment sql, long from, long to) {
    public SchemaVersion {
        if (sql == null || to < from || to == 0) {
            throw new UsageException("\"schema_version\" needs \"sql\", and the known versions \"from\" and \"to\".");
        }
    }
}
