package weir.mapping.detect.words;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Column;

/** Which column of a table plays each role, by its name and type. No column plays two. */
public final class ColumnRoles {
    private final Relation table;
    private final Map<ColumnRole, Column> chosen = new EnumMap<>(ColumnRole.class);

    public ColumnRoles(Relation table) {
        this(table, Map.of(), (_, _) -> true);
    }

    /**
     * Gives out the roles that are still open.
     *
     * @param given what is settled already, with nothing for a role that no column is to play
     * @param plausible whether a column's values suit a role
     */
    public ColumnRoles(
            Relation table, Map<ColumnRole, Optional<Column>> given, BiPredicate<ColumnRole, Column> plausible) {
        this.table = table;
        given.forEach((role, column) -> column.ifPresent(found -> chosen.put(role, found)));
        for (ColumnRole role : ColumnRole.values()) {
            if (!given.containsKey(role)) {
                named(role)
                        .filter(column -> !chosen.containsValue(column) && plausible.test(role, column))
                        .findFirst()
                        .ifPresent(column -> chosen.put(role, column));
            }
        }
    }

    /** Every column whose name and type suit a role, the best first. */
    public Stream<Column> named(ColumnRole role) {
        return table.columns().stream()
                .filter(column -> role.takes(column.category()) && rank(role, column) < Integer.MAX_VALUE)
                .sorted(Comparator.comparingInt(column -> rank(role, column)));
    }

    public int rank(ColumnRole role, Column column) {
        return Vocabulary.roles(column.name()).getOrDefault(role, Integer.MAX_VALUE);
    }

    public Optional<Column> get(ColumnRole role) {
        return Optional.ofNullable(chosen.get(role));
    }

    public boolean has(ColumnRole role) {
        return chosen.containsKey(role);
    }

    /** The columns that play those roles, in that order. */
    public List<Column> all(ColumnRole... roles) {
        return Stream.of(roles).flatMap(role -> get(role).stream()).toList();
    }
}
