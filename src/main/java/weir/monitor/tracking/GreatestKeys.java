package weir.monitor.tracking;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weir.db.Batch;
import weir.db.Transaction;
import weir.mapping.resolve.MappedTable;
import weir.mapping.resolve.SideTable;
import weir.model.Field;
import weir.scan.Condition;
import weir.sql.Sql;

/**
 * How far a rising key has got. Tables that number their rows themselves each have a mark of their own.
 *
 * @param byEnding by what follows the number in a key: nothing, or a slash and a table's name
 */
record GreatestKeys(Map<String, Long> byEnding) {
    static final GreatestKeys NONE = new GreatestKeys(Map.of());

    static GreatestKeys read(Transaction transaction, MappedTable jobs) {
        Batch batch = new Batch();
        List<Sql> reads = jobs.tables().stream()
                .map(table -> Sql.of("SELECT coalesce(max(" + table.sql(Field.KEY) + "), 0) || "
                        + Sql.literal(ending(jobs, table)) + " FROM " + table.unfiltered()))
                .toList();
        List<String> keys = batch.union(reads, row -> row.getString(1)).rows();
        transaction.run(batch);
        return NONE.with(keys);
    }

    private static String ending(MappedTable jobs, MappedTable table) {
        return jobs.hasSide(SideTable.Link.RENUMBERS) ? "/" + table.relation().name() : "";
    }

    GreatestKeys with(List<String> keys) {
        Map<String, Long> all = new HashMap<>(byEnding);
        keys.forEach(key -> all.merge(key.substring(numberLength(key)), number(key), Math::max));
        return new GreatestKeys(all);
    }

    GreatestKeys less(long keys) {
        Map<String, Long> all = new HashMap<>(byEnding);
        all.replaceAll((_, greatest) -> greatest - keys);
        return new GreatestKeys(all);
    }

    boolean areBelow(String key) {
        return number(key) > byEnding.getOrDefault(key.substring(numberLength(key)), 0L);
    }

    /** True of the rows whose key is past its mark. */
    Condition passed(MappedTable jobs) {
        String number = jobs.tables().getFirst().sql(Field.KEY);
        if (!jobs.hasSide(SideTable.Link.RENUMBERS)) {
            return Condition.of(number + " > :after", "after", byEnding.getOrDefault("", 0L));
        }
        List<Condition> each = new ArrayList<>();
        for (MappedTable table : jobs.tables()) {
            long mark = byEnding.getOrDefault(ending(jobs, table), 0L);
            each.add(Condition.of(jobs.isIn(table) + " AND " + number + " > :after", "after", mark));
        }
        return Condition.anyOf(each);
    }

    private static long number(String key) {
        return Long.parseLong(key, 0, numberLength(key), 10);
    }

    private static int numberLength(String key) {
        return key.contains("/") ? key.indexOf('/') : key.length();
    }
}
