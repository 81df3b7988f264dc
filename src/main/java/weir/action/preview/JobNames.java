package weir.action.preview;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import weir.db.Batch;
import weir.db.Database;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.Field;
import weir.scan.Condition;
import weir.scan.TypedEquality;
import weir.secrets.Secrets;
import weir.sql.Sql;

/** Jobs as people know them: by file, page and whose they are. */
public final class JobNames {
    private static final Sql NAMES = Sql.load(JobNames.class, "names");

    private JobNames() {}

    /** By key. Jobs that are gone are left out, as are all where the queue has no such column. */
    public static Map<String, String> of(Database database, MappedQueue queue, List<String> keys) {
        return database.readPiecemeal(transaction -> transaction.run(batch -> of(batch, queue, keys)));
    }

    static Supplier<Map<String, String>> of(Batch batch, MappedQueue queue, List<String> keys) {
        if (keys.isEmpty()
                || !(queue.capabilities().hasFileNames()
                        || !Dimension.ofDocuments(queue.capabilities()).isEmpty()
                        || queue.capabilities().hasPageNumbers())) {
            return Map::of;
        }
        Condition jobs = TypedEquality.of(queue.jobs(), Field.KEY, keys);
        String names = Dimension.ofDocuments().stream()
                .map(Dimension::field)
                .map(field -> "left(" + queue.tableOf(field).sql(field) + "::text, 60)")
                .collect(Collectors.joining(", "));
        Secrets secrets = queue.secrets();
        List<Map.Entry<String, String>> found = batch.query(
                        NAMES.with(queue.fragments()).with("names", names).with("wanted", jobs),
                        row -> Map.entry(row.getString("job"), secrets.mask(row.getString("name"))))
                .rows();
        return () -> found.stream().collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
