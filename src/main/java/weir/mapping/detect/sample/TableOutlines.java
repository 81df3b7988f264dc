package weir.mapping.detect.sample;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.db.Database;
import weir.sql.Sql;
import weir.store.JsonFiles;

/** Every table of a database, whatever the role's rights. Partitions are left to their parents. */
public final class TableOutlines {
    private static final String QUERY = Sql.load(TableOutlines.class, "tables").text();
    /** Keeps each transaction short in a database of any size. */
    private static final int AT_ONCE = 500;

    private final Map<Long, TableOutline> byOid = new LinkedHashMap<>();

    public TableOutlines(Database database) {
        List<TableOutline> batch = List.of();
        do {
            long after = batch.isEmpty() ? 0 : batch.getLast().oid();
            batch = database
                    .read(transaction -> transaction
                            .query(QUERY)
                            .bind("after", after)
                            .bind("limit", AT_ONCE)
                            .mapTo(String.class)
                            .list())
                    .stream()
                    .map(json -> JsonFiles.MAPPER.readValue(json, TableOutline.class))
                    .toList();
            batch.forEach(table -> byOid.put(table.oid(), table));
        } while (batch.size() == AT_ONCE);
    }

    public Collection<TableOutline> all() {
        return byOid.values();
    }

    public Optional<TableOutline> get(long oid) {
        return Optional.ofNullable(byOid.get(oid));
    }
}
