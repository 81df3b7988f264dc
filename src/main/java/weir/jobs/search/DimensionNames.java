package weir.jobs.search;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.QueueConnection;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.scan.DistinctValues;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.scan.TableSearch;
import weir.scan.TypedEquality;

/** Finds how a typed name, such as a tenant's, is stored, so that filters can compare it exactly and use its index. */
public record DimensionNames(QueueConnection connection, Dimension dimension) {
    static final int MAX_LISTED = 20_000;
    private static final int MAX_SUGGESTED = 10;

    /**
     * For a list: the stored name that differs from the typed one only in letter case and in the separators between its words. A
     * name that is like no stored one comes back as typed, and matches no job.
     *
     * @throws UsageException if several fit and none is spelled exactly so, or if others only come close
     */
    public String resolve(String typed, Progress progress) {
        String name = SearchText.clean(typed);
        List<String> near = near(typed, true, progress);
        if (near.contains(typed)) {
            return typed;
        }
        if (near.isEmpty() || near.contains(name)) {
            return name;
        }
        List<String> fitting = near.stream().filter(name::equalsIgnoreCase).toList();
        if (fitting.isEmpty()) {
            fitting = near.stream()
                    .filter(stored -> folded(stored).equals(folded(name)))
                    .toList();
        }
        if (fitting.size() > 1) {
            throw new UsageException("The " + dimension.word() + " " + Spelling.quoted(name) + " could be "
                    + either(fitting) + ". Write it exactly as one of those.");
        }
        if (fitting.isEmpty()) {
            throw new UsageException(nearMiss("No " + dimension.word() + " is named", name, near));
        }
        return fitting.getFirst();
    }

    /**
     * The typed name alone if it is stored. Otherwise the names that look like it or, failing those, that contain it or
     * differ by a typo. None where the column holds numbers or UUIDs.
     */
    private List<String> near(String typed, boolean mayBeIndexed, Progress progress) {
        // A name is right even if it has no jobs in the chosen named queue.
        MappedQueue queue = connection.whole();
        MappedTable table = queue.tableOf(dimension.field());
        if (!table.has(dimension.field()) || !TypedEquality.isText(table, dimension.field())) {
            return List.of();
        }
        String plain = Spelling.plain(SearchText.clean(typed));
        Predicate<String> close = Spelling.closeTo(plain)
                .or(stored -> stored.equals(typed)
                        || (!plain.isEmpty() && Spelling.plain(stored).contains(plain)));
        Set<String> near = new TreeSet<>();
        Predicate<List<String>> take = names -> {
            names.stream().filter(close).forEach(near::add);
            return !near.contains(typed);
        };
        PacedReader reader = PacedReader.piecemeal(connection.database(), progress);
        List<String> all = mayBeIndexed
                ? reader.read(transaction -> listed(transaction, table, dimension.field(), MAX_LISTED))
                : null;
        if (all != null) {
            all.stream().filter(close).forEach(near::add);
        } else {
            new TableSearch(reader, queue, table, StepSize.USUAL)
                    .run(
                            true,
                            (transaction, blocks) ->
                                    DistinctValues.among(transaction, table, dimension.field(), blocks),
                            take);
        }
        if (near.contains(typed)) {
            return List.of(typed);
        }
        return Stream.<Predicate<String>>of(plain::equals, name -> name.contains(plain), _ -> true)
                .map(fits -> near.stream()
                        .filter(stored -> fits.test(Spelling.plain(stored)))
                        .limit(MAX_SUGGESTED)
                        .toList())
                .filter(names -> !names.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** For a write, which refuses a name that only resembles a stored one. */
    void requireExact(String typed, Progress progress) {
        List<String> near = near(typed, true, progress);
        if (!near.isEmpty() && !near.contains(typed)) {
            throw new UsageException(nearMiss("No " + dimension.word() + " is named", typed, near));
        }
    }

    /** Those that hold the text, whatever their accents, where no index lists the names. */
    List<String> alike(String typed, Progress progress) {
        return near(typed, false, progress).stream()
                .filter(name -> Spelling.plain(name).contains(Spelling.plain(typed)))
                .toList();
    }

    /** The refusal of a name or id that only resembles stored ones. */
    static String nearMiss(String start, String typed, List<String> stored) {
        return start + " " + Spelling.quoted(typed) + ". Did you mean " + either(stored) + "?";
    }

    /** The first few, such as "a" or "b". */
    static String either(List<String> names) {
        return names.stream().limit(MAX_SUGGESTED).map(Spelling::quoted).collect(Collectors.joining(" or "));
    }

    /** Every name, or null where that would take a scan or there are too many. */
    static @Nullable List<String> listed(Transaction transaction, MappedTable table, Field field, int limit) {
        if (!Indexes.of(transaction, table).leadWith(field)) {
            return null;
        }
        List<String> names = DistinctValues.of(transaction, table, field, limit);
        return names.size() < limit ? names : null;
    }

    /** Those that one of the texts names in full. */
    static List<String> named(List<String> names, List<String> texts) {
        Set<String> typed = texts.stream().map(DimensionNames::folded).collect(Collectors.toSet());
        return names.stream().filter(name -> typed.contains(folded(name))).toList();
    }

    /** Those whose name holds one of the text's. */
    static List<String> resembling(List<String> names, SearchText text) {
        List<String> parts = text.names().stream()
                .map(Spelling::plain)
                .filter(part -> !part.isEmpty())
                .toList();
        return names.stream()
                .filter(name -> parts.stream().anyMatch(Spelling.plain(name)::contains))
                .limit(MAX_SUGGESTED)
                .toList();
    }

    /** What two spellings of one name have in common. */
    private static String folded(String name) {
        return SearchText.clean(name.replaceAll("[._-]", " ")).toLowerCase(Locale.ROOT);
    }
}
