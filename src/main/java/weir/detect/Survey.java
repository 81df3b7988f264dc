package weir.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.connect.Database;
import weir.connect.DatabaseException;
import weir.detect.Candidate.Standing;
import weir.mapping.Catalog;
import weir.mapping.Denial;
import weir.mapping.Relation;

/** A database's tables, ranked by how much they look like queues. Only the most promising have their rows read. */
public final class Survey {
    private static final int EXAMINED = 16;
    private static final int NAMED_IN_A_MESSAGE = 10;
    private static final Comparator<Candidate> BEST_FIRST = Comparator.comparing(Candidate::standing)
            .thenComparing(Candidate::score, Comparator.reverseOrder())
            .thenComparing(candidate -> candidate.table().fullName());

    private final Database database;
    private final Tables tables;
    private final Map<Long, Examination> examined = new ConcurrentHashMap<>();
    private @Nullable List<Candidate> ranking;
    private @Nullable DatabaseException hindrance;

    /** Reads the catalog. */
    public Survey(Database database) {
        this.database = database;
        this.tables = new Tables(database);
    }

    /** Every table, the most likely queue first. */
    public synchronized List<Candidate> ranking() {
        if (ranking == null) {
            List<Candidate> all = tables.all().stream()
                    .map(this::byNames)
                    .sorted(Comparator.comparing(Candidate::score, Comparator.reverseOrder()))
                    .collect(Collectors.toCollection(ArrayList::new));
            int left = EXAMINED;
            for (int place = 0; place < all.size() && left > 0; place++) {
                if (all.get(place).table().readable() && all.get(place).score() >= 1) {
                    all.set(place, byRows(all.get(place)));
                    left--;
                }
            }
            ranking = withCompanions(all).stream().sorted(BEST_FIRST).toList();
        }
        return ranking;
    }

    private Candidate byNames(Table table) {
        // Without rows, an integer called "end" or "created" is no evidence of a time.
        Roles roles = new Roles(
                table,
                Map.of(),
                (role, column) -> role == Role.LOCKED || !role.isTime() || column.type() != Table.Type.INTEGER);
        Score score = new Score(table, roles, List.of());
        Standing promising = table.readable() ? Standing.PERHAPS : Standing.UNREADABLE;
        return new Candidate(
                table, score.points(), score.points() >= Score.POSSIBLE ? promising : Standing.UNLIKELY, score.why());
    }

    private Candidate byRows(Candidate outline) {
        try {
            Score score = examine(outline.table()).score();
            Standing lesser = score.points() >= Score.POSSIBLE ? Standing.PERHAPS : Standing.UNLIKELY;
            return new Candidate(
                    outline.table(), score.points(), score.isQueue() ? Standing.QUEUE : lesser, score.why());
        } catch (DatabaseException failure) {
            if (failure.kind() == DatabaseException.Kind.UNREACHABLE) {
                throw failure;
            }
            if (outline.standing() == Standing.PERHAPS) {
                hindrance = failure;
            }
            return new Candidate(
                    outline.table(),
                    outline.score(),
                    outline.standing(),
                    outline.why() + "; its rows could not be read");
        }
    }

    private List<Candidate> withCompanions(List<Candidate> all) {
        List<Candidate> marked = new ArrayList<>(all);
        for (Candidate queue : all) {
            if (queue.standing() == Standing.QUEUE) {
                examine(queue.table())
                        .companions()
                        .parts()
                        .forEach((part, table) ->
                                marked.replaceAll(other -> other.table().oid() == table.oid()
                                        ? new Candidate(
                                                table,
                                                other.score(),
                                                Standing.COMPANION,
                                                "the " + part + " of "
                                                        + queue.table().name())
                                        : other));
            }
        }
        return marked;
    }

    /** Reads what a proposal for that table needs, once. */
    public Examination examine(Table table) {
        if (!table.readable()) {
            throw Denial.unreadable(database.source().user(), table.schema(), table.name());
        }
        return examined.computeIfAbsent(table.oid(), _ -> new Examination(database, tables, table));
    }

    /**
     * The table of that name or, with no name, the one queue. It is empty if there is no such table.
     *
     * @throws Unsure if several would do, or none for certain
     */
    public synchronized Optional<Table> choose(@Nullable String name) {
        if (name != null) {
            List<Table> named = database.read(transaction -> Catalog.lookUp(transaction, name)).stream()
                    .map(Relation::oid)
                    .flatMap(oid -> tables.get(oid).stream())
                    .toList();
            List<Table> readable = named.stream().filter(Table::readable).toList();
            return only(readable.isEmpty() ? named : readable, "Several tables have that name: ");
        }
        List<Table> queues = standing(Standing.QUEUE);
        if (hindrance != null) {
            // The table that could not be read may be the queue, or a second one.
            throw hindrance;
        }
        if (!queues.isEmpty()) {
            return only(queues, "This database has several queues: ");
        }
        if (!standing(Standing.PERHAPS).isEmpty()) {
            throw unsure("No table is clearly a queue. These might be: ", standing(Standing.PERHAPS));
        }
        return standing(Standing.UNREADABLE).stream().findFirst();
    }

    private List<Table> standing(Standing wanted) {
        return ranking().stream()
                .filter(candidate -> candidate.standing() == wanted)
                .map(Candidate::table)
                .toList();
    }

    private static Optional<Table> only(List<Table> found, String otherwise) {
        if (found.size() > 1) {
            throw unsure(otherwise, found);
        }
        return found.stream().findFirst();
    }

    private static Unsure unsure(String opening, List<Table> found) {
        return new Unsure(opening
                + found.stream().limit(NAMED_IN_A_MESSAGE).map(Table::typedName).collect(Collectors.joining(", "))
                + (found.size() > NAMED_IN_A_MESSAGE ? " and more" : "")
                + ". Name the one to watch (--table SCHEMA.NAME); \"weir detect\" shows the evidence.");
    }
}
