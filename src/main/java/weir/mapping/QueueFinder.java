package weir.mapping;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.connect.DatabaseException;
import weir.connect.Source;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.queue.UsageException;

/** Finds the queue in a database by fitting mappings to its catalog. It never guesses among several. */
final class QueueFinder {
    private record Candidate(Mapping mapping, Relation table) {}

    private final Transaction transaction;
    private final Source source;
    private final List<String> notes = new ArrayList<>();

    QueueFinder(Transaction transaction, Source source) {
        this.transaction = transaction;
        this.source = source;
    }

    /** Finds the one table that a mapping fits, among those of that name if a name is given. */
    MappedQueue find(List<Mapping> mappings, @Nullable String table) {
        List<Candidate> named = new ArrayList<>();
        List<Candidate> fitting = new ArrayList<>();
        for (Mapping mapping : mappings) {
            lookUp(table == null ? mapping.jobs().table() : table)
                    .forEach(found -> named.add(new Candidate(mapping, found)));
            if (table == null) {
                Catalog.withColumns(transaction, mapping.jobs().columns().values())
                        .forEach(found -> fitting.add(new Candidate(mapping, found)));
            }
        }
        // A table that has the mapping's own name comes before its look-alikes, such as an archive.
        List<Candidate> namedAndFitting =
                named.stream().filter(QueueFinder::hasColumns).toList();
        List<Candidate> best = !namedAndFitting.isEmpty() ? namedAndFitting : !fitting.isEmpty() ? fitting : named;
        if (best.isEmpty()) {
            throw new UsageException(table == null ? noQueue(mappings) : noTable(table));
        }
        List<Candidate> readable =
                best.stream().filter(candidate -> candidate.table().readable()).toList();
        if (readable.size() > 1) {
            throw new UsageException("This database has several queues: "
                    + readable.stream()
                            .map(candidate -> candidate.table().fullName())
                            .limit(20)
                            .collect(Collectors.joining(", "))
                    + ". Name the one to watch (--table SCHEMA.NAME).");
        }
        return fit(readable.isEmpty() ? best.getFirst() : readable.getFirst());
    }

    private MappedQueue fit(Candidate candidate) {
        Mapping mapping = candidate.mapping();
        MappedTable jobs = MappedTable.fit(mapping.jobs(), candidate.table(), "j");
        requireVisible(jobs.relation());
        return new MappedQueue(
                mapping,
                jobs,
                jobs.has(Field.DOCUMENT)
                        ? companion(mapping.documents(), jobs, "d", "Tenants and file names are not shown")
                        : null,
                companion(mapping.pages(), jobs, "p", "Pages are not shown"),
                companion(mapping.outbox(), jobs, "o", "Handoff age leaves out the outbox"),
                List.copyOf(notes));
    }

    /** A table beside the jobs table. An optional one is left out if it is absent, unrelated or closed to the role. */
    private @Nullable MappedTable companion(
            @Nullable TableMapping mapping, MappedTable jobs, String alias, String loss) {
        if (mapping == null) {
            return null;
        }
        String name = mapping.table().contains(".")
                ? mapping.table()
                : Sql.identifier(jobs.relation().schema()) + "." + mapping.table();
        Relation relation = lookUp(name).stream().findFirst().orElse(null);
        if (mapping.optional() && (relation == null || !hasColumns(mapping, relation))) {
            return null;
        }
        if (relation == null) {
            throw new UsageException(noTable(mapping.table()));
        }
        try {
            MappedTable table = MappedTable.fit(mapping, relation, alias);
            requireVisible(relation);
            return table;
        } catch (DatabaseException | UsageException unusable) {
            if (!mapping.optional()) {
                throw unusable;
            }
            notes.add(loss + ". " + unusable.getMessage());
            return null;
        }
    }

    private void requireVisible(Relation table) {
        String role = Sql.identifier(source.user());
        if (!table.readable()) {
            throw new DatabaseException(
                    DatabaseException.Kind.NO_RIGHT,
                    "The role " + role + " may not read " + table.fullName()
                            + ". Its owner can allow that with: GRANT USAGE ON SCHEMA " + Sql.identifier(table.schema())
                            + " TO " + role + "; GRANT SELECT ON " + table.sql() + " TO " + role + ";",
                    null);
        }
        switch (table.rowSecurity()) {
            case HIDES_ALL ->
                throw new DatabaseException(
                        DatabaseException.Kind.NO_RIGHT,
                        "Row-level security hides every row of " + table.fullName() + " from " + role
                                + ". Its owner can show them with: CREATE POLICY weir_reads ON " + table.sql()
                                + " FOR SELECT TO " + role + " USING (true);",
                        null);
            case FILTERS ->
                notes.add("Row-level security applies to " + table.fullName() + ": Weir counts only the rows that "
                        + role + " may see.");
            case OFF -> {}
        }
    }

    private List<Relation> lookUp(String text) {
        TableName name = TableName.parse(text);
        return name.among(Catalog.named(transaction, List.of(name.table())));
    }

    private static boolean hasColumns(Candidate candidate) {
        return hasColumns(candidate.mapping().jobs(), candidate.table());
    }

    private static boolean hasColumns(TableMapping mapping, Relation table) {
        return mapping.columns().values().stream()
                .allMatch(column -> table.column(column).isPresent());
    }

    private String noTable(String table) {
        return "The database \"" + source.database() + "\" has no table \"" + table.strip()
                + "\". Check its name and schema, and that this is the right database.";
    }

    private String noQueue(List<Mapping> mappings) {
        return "Weir found no queue in the database \"" + source.database()
                + "\". It looked for a table with the columns "
                + mappings.stream()
                        .map(mapping ->
                                String.join(", ", mapping.jobs().columns().values()))
                        .collect(Collectors.joining("; or "))
                + ". Check that this is the right database, or describe your table in a mapping file (--mapping FILE).";
    }
}
