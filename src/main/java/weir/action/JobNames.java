package weir.action;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import weir.browse.Condition;
import weir.browse.Equality;
import weir.connect.Database;
import weir.connect.Secrets;
import weir.connect.Sql;
import weir.mapping.Field;
import weir.mapping.MappedQueue;

/** Jobs as people know them: by file, page and tenant. */
final class JobNames {
    private static final Sql NAMES = Sql.load(JobNames.class, "names");

    private JobNames() {}

    /** By key. Jobs that are gone are left out, as are all where the queue has no such column. */
    static Map<String, String> of(Database database, MappedQueue queue, List<String> keys) {
        if (keys.isEmpty() || !(queue.has(Field.FILE_NAME) || queue.has(Field.TENANT) || queue.has(Field.PAGE))) {
            return Map.of();
        }
        Condition jobs = Equality.of(queue.jobs(), Field.KEY, keys);
        Secrets secrets = Secrets.of(queue.mapping().secretKeys());
        return database.read(transaction -> transaction
                .query(NAMES.with(queue.fragments()).with("wanted", jobs.sql()).text())
                .bindMap(jobs.values())
                .map((row, _) -> Map.entry(row.getString("job"), secrets.mask(row.getString("name"))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
}
