package weir.detect;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import weir.detect.Table.Column;

/** Which column of a table plays each role, by its name and type. No column plays two. */
final class Roles {
    private final Table table;
    private final Map<Role, Column> chosen = new EnumMap<>(Role.class);

    Roles(Table table) {
        this(table, Map.of(), (_, _) -> true);
    }

    /**
     * Gives out the roles that are still open.
     *
     * @param given what is settled already, with nothing for a role that no column is to play
     * @param plausible whether a column's values suit a role
     */
    Roles(Table table, Map<Role, Optional<Column>> given, BiPredicate<Role, Column> plausible) {
        this.table = table;
        given.forEach((role, column) -> column.ifPresent(found -> chosen.put(role, found)));
        for (Role role : Role.values()) {
            if (!given.containsKey(role)) {
                named(role)
                        .filter(column -> !chosen.containsValue(column) && plausible.test(role, column))
                        .findFirst()
                        .ifPresent(column -> chosen.put(role, column));
            }
        }
    }

    /** Every column whose name and type suit a role, the best first. */
    Stream<Column> named(Role role) {
        return table.columns().stream()
                .filter(column -> role.takes(column.type()) && rank(role, column) < Integer.MAX_VALUE)
                .sorted(Comparator.comparingInt(column -> rank(role, column)));
    }

    int rank(Role role, Column column) {
        return Vocabulary.roles(column.name()).getOrDefault(role, Integer.MAX_VALUE);
    }

    Optional<Column> get(Role role) {
        return Optional.ofNullable(chosen.get(role));
    }

    boolean has(Role role) {
        return chosen.containsKey(role);
    }

    /** The columns that play those roles, in that order. */
    List<Column> all(Role... roles) {
        return Stream.of(roles).flatMap(role -> get(role).stream()).toList();
    }
}
