package weir.detect;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.connect.Database;
import weir.connect.JsonFiles;
import weir.connect.Sql;

/** Every table of a database, whatever the role's rights. Partitions are left to their parents. */
final class Tables {
    private static final String QUERY = Sql.load(Tables.class, "tables").text();
    /** Keeps each transaction short in a database of any size. */
    private static final int AT_ONCE = 500;

    private final Map<Long, Table> byOid = new LinkedHashMap<>();

    Tables(Database database) {
        List<Table> batch = List.of();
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
                    .map(json -> JsonFiles.MAPPER.readValue(json, Table.class))
                    .toList();
            batch.forEach(table -> byOid.put(table.oid(), table));
        } while (batch.size() == AT_ONCE);
    }

    Collection<Table> all() {
        return byOid.values();
    }

    Optional<Table> get(long oid) {
        return Optional.ofNullable(byOid.get(oid));
    }
}
