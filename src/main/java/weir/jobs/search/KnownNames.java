package weir.jobs.search;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weir.mapping.QueueConnection;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.Spelling;
import weir.scan.Condition;
import weir.scan.DistinctValues;
import weir.scan.PacedReader;
import weir.scan.Progress;

/** Names to suggest as someone types. They cost one short read, so a name that is not among them may still be stored. */
public final class KnownNames {
    private static final int NEWEST_BLOCKS = 500;
    private static final int MAX_SUGGESTED = 12;
    private static final int MAX_LENGTH = 200;

    private final Map<String, String> plainByName = new TreeMap<>();

    public KnownNames(Collection<String> names) {
        for (String name : names) {
            // A URL may hold a password or a signature.
            if (name.length() <= MAX_LENGTH && !name.contains("://")) {
                plainByName.put(name, Spelling.plain(name));
            }
        }
    }

    /** Every name where an index lists them, and otherwise those in the table's last blocks. */
    public static List<String> read(QueueConnection connection, Field field, Progress progress) {
        MappedTable table = connection.queue().tableOf(field);
        List<String> names = PacedReader.piecemeal(connection.database(), progress)
                .readIfQuick(transaction -> {
                    List<String> all = field == Field.FILE_NAME
                            ? null
                            : DimensionNames.listed(transaction, table, field, DimensionNames.MAX_LISTED);
                    if (all != null || table.isView()) {
                        return all;
                    }
                    return DistinctValues.among(
                            transaction,
                            table,
                            field,
                            Condition.of(TableBlocks.of(transaction, table).last(NEWEST_BLOCKS)));
                });
        return names == null ? List.of() : names;
    }

    /** Those that hold the text, whatever their letter case, accents and separators. Those that start so come first. */
    public List<String> holding(String typed) {
        String part = Spelling.plain(typed);
        return plainByName.entrySet().stream()
                .filter(name -> name.getValue().contains(part))
                .sorted(Comparator.comparing((Map.Entry<String, String> name) ->
                                !name.getValue().startsWith(part))
                        .thenComparingInt(name -> name.getValue().length()))
                .limit(MAX_SUGGESTED)
                .map(Map.Entry::getKey)
                .toList();
    }
}
