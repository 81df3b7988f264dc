package weir.browse;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Attachment;
import weir.mapping.Field;
import weir.mapping.Indexes;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.UsageException;

/** Finds how a tenant's name is stored, so that filters can compare it exactly and use its index. */
public final class TenantNames {
    private static final int MOST_LISTED = 20_000;

    private final Attachment attachment;

    public TenantNames(Attachment attachment) {
        this.attachment = attachment;
    }

    /**
     * The stored name that differs from the typed one only in letter case and outer spaces. A name that no tenant has
     * comes back as typed, and matches no job.
     *
     * @throws UsageException if several fit and none is spelled exactly so
     */
    public String resolve(String typed, Progress progress) {
        MappedQueue queue = attachment.queue();
        MappedTable table = queue.tableOf(Field.TENANT);
        String name = SearchText.clean(typed);
        if (!table.has(Field.TENANT) || !Equality.isText(table, Field.TENANT)) {
            return name;
        }
        Steps steps = new Steps(attachment.database(), progress);
        Set<String> fitting = new TreeSet<>();
        List<String> all = steps.read(transaction -> listed(transaction, table));
        if (all != null) {
            all.stream().filter(stored -> same(stored, name)).forEach(fitting::add);
        } else {
            Condition alike =
                    Condition.of("lower(btrim(" + table.sql(Field.TENANT) + "::text)) = lower(:name)", "name", name);
            new BlockScan(steps, queue, table, Effort.USUAL)
                    .run(true, (transaction, blocks) -> like(transaction, table, blocks.and(alike)), found -> {
                        fitting.addAll(found);
                        return !fitting.contains(typed);
                    });
        }
        if (fitting.contains(typed)) {
            return typed;
        }
        if (fitting.size() > 1 && !fitting.contains(name)) {
            throw new UsageException("The tenant \"" + name + "\" could be \"" + String.join("\" or \"", fitting)
                    + "\". Write it exactly as one of those.");
        }
        return fitting.size() == 1 ? fitting.iterator().next() : name;
    }

    /** Every tenant, or null where that would take a scan. */
    static @Nullable List<String> listed(Transaction transaction, MappedTable table) {
        if (!Indexes.of(transaction, table).leadWith(Field.TENANT)) {
            return null;
        }
        List<String> names = DistinctValues.of(transaction, table, Field.TENANT, MOST_LISTED);
        return names.size() < MOST_LISTED ? names : null;
    }

    static boolean same(String stored, String typed) {
        return folded(stored).equals(folded(typed));
    }

    static String folded(String name) {
        return SearchText.clean(name).toLowerCase(Locale.ROOT);
    }

    private static List<String> like(Transaction transaction, MappedTable table, Condition where) {
        return transaction
                .query(Sql.load(TenantNames.class, "tenants-like")
                        .with("tenant", table.sql(Field.TENANT))
                        .with("table", table.from())
                        .with("where", where.sql())
                        .text())
                .bindMap(where.values())
                .mapTo(String.class)
                .list();
    }
}
