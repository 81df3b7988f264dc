package weir.mapping.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.catalog.AccessDenied;
import weir.db.catalog.Catalog;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.mapping.detect.RankedTable.Standing;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.model.DatabaseException;

/** A database's tables, ranked by how much they look like queues. Only the most promising have their rows read. */
public final class TableRanking {
    private static final int MAX_EXAMINED = 16;
    private static final int NAMED_IN_A_MESSAGE = 10;
    private static final Comparator<RankedTable> BEST_FIRST = Comparator.comparing(RankedTable::standing)
            .thenComparing(RankedTable::score, Comparator.reverseOrder())
            .thenComparing(candidate -> candidate.table().fullName());

    private final Database database;
    private final Map<Long, Relation> tables;
    private final Map<Long, TableEvidence> examined = new ConcurrentHashMap<>();
    private @Nullable List<RankedTable> ranking;
    private @Nullable DatabaseException readFailure;

    /** Reads the catalog. */
    public TableRanking(Database database) {
        this.database = database;
        this.tables = Catalog.allTables(database);
    }

    /** Every table, the most likely queue first. */
    public synchronized List<RankedTable> ranking() {
        if (ranking == null) {
            List<RankedTable> all = tables.values().stream()
                    .map(this::byNames)
                    .sorted(Comparator.comparing(RankedTable::score, Comparator.reverseOrder()))
                    .collect(Collectors.toCollection(ArrayList::new));
            int left = MAX_EXAMINED;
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

    private RankedTable byNames(Relation table) {
        // Without rows, an integer called "end" or "created" is no evidence of a time.
        ColumnRoles roles = new ColumnRoles(
                table,
                Map.of(),
                (role, column) -> role == ColumnRole.LOCKED || !role.isTime() || column.category() != Category.INTEGER);
        QueueScore score = new QueueScore(table, roles, List.of());
        Standing promising = table.readable() ? Standing.PERHAPS : Standing.UNREADABLE;
        return new RankedTable(
                table,
                score.points(),
                score.points() >= QueueScore.POSSIBLE ? promising : Standing.UNLIKELY,
                score.why());
    }

    private RankedTable byRows(RankedTable outline) {
        try {
            QueueScore score = examine(outline.table()).score();
            Standing lesser = score.points() >= QueueScore.POSSIBLE ? Standing.PERHAPS : Standing.UNLIKELY;
            return new RankedTable(
                    outline.table(), score.points(), score.isQueue() ? Standing.QUEUE : lesser, score.why());
        } catch (DatabaseException failure) {
            if (failure.kind() == DatabaseException.Kind.UNREACHABLE) {
                throw failure;
            }
            if (outline.standing() == Standing.PERHAPS) {
                readFailure = failure;
            }
            return outline.judged(outline.standing(), outline.why() + "; its rows could not be read");
        }
    }

    private List<RankedTable> withCompanions(List<RankedTable> all) {
        List<RankedTable> marked = new ArrayList<>(all);
        for (RankedTable queue : all) {
            if (queue.standing() == Standing.QUEUE) {
                examine(queue.table()).relatedTables().parts().forEach((part, table) -> {
                    String why = "the " + part + " of " + queue.table().name();
                    marked.replaceAll(other ->
                            other.table().oid() == table.oid() ? other.judged(Standing.COMPANION, why) : other);
                });
            }
        }
        return marked;
    }

    /** Reads what a proposal for that table needs, once. */
    public TableEvidence examine(Relation table) {
        if (!table.readable()) {
            throw AccessDenied.unreadable(database.source().user(), table.schema(), table.name());
        }
        return examined.computeIfAbsent(table.oid(), _ -> new TableEvidence(database, tables, table));
    }

    /**
     * The table of that name or, with no name, the one queue. It is empty if there is no such table.
     *
     * @throws AnswerNeededException if several would do, or none for certain
     */
    public synchronized Optional<Relation> choose(@Nullable String name) {
        if (name != null) {
            List<Relation> named = database.read(transaction -> Catalog.lookUp(transaction, name)).stream()
                    .map(Relation::oid)
                    .flatMap(oid -> Optional.ofNullable(tables.get(oid)).stream())
                    .toList();
            List<Relation> readable = named.stream().filter(Relation::readable).toList();
            return only(readable.isEmpty() ? named : readable, "Several tables have that name: ");
        }
        List<Relation> queues = standing(Standing.QUEUE);
        if (readFailure != null) {
            // The table that could not be read may be the queue, or a second one.
            throw readFailure;
        }
        if (!queues.isEmpty()) {
            return only(queues, "This database has several queues: ");
        }
        if (standing(Standing.PERHAPS).size() == 1
                && !examine(standing(Standing.PERHAPS).getFirst()).score().isRecord()) {
            return Optional.of(standing(Standing.PERHAPS).getFirst());
        }
        if (!standing(Standing.PERHAPS).isEmpty()) {
            throw unsure("No table is clearly a queue. These might be: ", standing(Standing.PERHAPS));
        }
        return standing(Standing.UNREADABLE).stream().findFirst();
    }

    private List<Relation> standing(Standing wanted) {
        return ranking().stream()
                .filter(candidate -> candidate.standing() == wanted)
                .map(RankedTable::table)
                .toList();
    }

    private static Optional<Relation> only(List<Relation> found, String otherwise) {
        if (found.size() > 1) {
            throw unsure(otherwise, found);
        }
        return found.stream().findFirst();
    }

    private static AnswerNeededException unsure(String opening, List<Relation> found) {
        return new AnswerNeededException(opening
                + found.stream()
                        .limit(NAMED_IN_A_MESSAGE)
                        .map(Relation::typedName)
                        .collect(Collectors.joining(", "))
                + (found.size() > NAMED_IN_A_MESSAGE ? " and more" : "")
                + ". Name the one to watch (--table SCHEMA.NAME); \"weir detect\" shows the evidence.");
    }
}
