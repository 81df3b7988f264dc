package weir.health;

import java.util.Collection;
import java.util.List;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.sql.Sql;

/**
 * One of the queue's tables or one of their partitions, with what vacuum knows of it.
 *
 * @param root the mapped table that it is, or is a part of
 * @param name quoted for SQL where it has to be
 * @param stored it holds rows itself, which a partitioned table does not
 * @param rows an estimate
 * @param countersLost its counters were reset and nothing has counted it since
 * @param vacuumAt the number of dead rows at which autovacuum starts
 * @param vacuumedSeconds how long ago a vacuum last finished
 * @param idAge in transactions or multixacts, whichever is older
 */
public record TableStatistics(
        long oid,
        long root,
        String rootName,
        String name,
        boolean stored,
        boolean unlogged,
        long rows,
        long deadRows,
        boolean countersLost,
        boolean autovacuum,
        long vacuumAt,
        @Nullable Double vacuumedSeconds,
        boolean beingVacuumed,
        long idAge) {

    /** Takes no lock on the tables. */
    static List<TableStatistics> under(Transaction transaction, Collection<Long> roots) {
        return transaction
                .query(Sql.load(TableStatistics.class, "heaps"))
                .bindArray("roots", Long.class, roots)
                .map(ConstructorMapper.of(TableStatistics.class))
                .list();
    }
}
