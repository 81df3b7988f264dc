package weir.browse;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
    private static final int MOST_FOUND = 10;

    private final Attachment attachment;

    public TenantNames(Attachment attachment) {
        this.attachment = attachment;
    }

    /**
     * The stored name that differs from the typed one only in letter case and in what parts its words: a space, a dash,
     * an underscore or a dot. A name that no tenant has comes back as typed, and matches no job.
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
            all.stream().filter(stored -> folded(stored).equals(folded(name))).forEach(fitting::add);
        } else {

            new BlockScan(steps, queue, table, Effort.USUAL)
                    .run(true, (transaction, blocks) -> like(transaction, table, blocks, name), found -> {
                        fitting.addAll(found);
                        return !fitting.contains(typed);
                    });
        }
        if (fitting.contains(typed)) {
            return typed;
        }
        if (fitting.stream().anyMatch(name::equalsIgnoreCase)) {
            fitting.removeIf(stored -> !stored.equalsIgnoreCase(name));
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

    /** Those that the text names in full. */
    static List<String> named(List<String> tenants, SearchText text) {
        Set<String> typed = Stream.concat(text.names().stream(), text.uuids().stream())
                .map(TenantNames::folded)
                .collect(Collectors.toSet());
        return tenants.stream()
                .filter(tenant -> typed.contains(folded(tenant)))
                .limit(MOST_FOUND)
                .toList();
    }

    /** Those whose name holds one of the text's. */
    static List<String> resembling(List<String> tenants, SearchText text) {
        List<String> parts = text.names().stream()
                .map(TenantNames::folded)
                .filter(part -> !part.isEmpty())
                .toList();
        return tenants.stream()
                .filter(tenant -> parts.stream().anyMatch(folded(tenant)::contains))
                .limit(MOST_FOUND)
                .toList();
    }

    private static String folded(String name) {
        return SearchText.folded(name.replaceAll("[._-]", " "));
    }

    private static List<String> like(Transaction transaction, MappedTable table, Condition blocks, String name) {
        return transaction
                .query(Sql.load(TenantNames.class, "tenants-like")
                        .with("tenant", table.sql(Field.TENANT))
                        .with("table", table.from())
                        .with("blocks", blocks.sql())
                        .text())
                .bind("name", name)
                .mapTo(String.class)
                .list();
    }
}
