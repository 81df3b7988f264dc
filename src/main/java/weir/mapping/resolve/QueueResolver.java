package weir.mapping.resolve;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.db.catalog.AccessDenied;
import weir.db.catalog.Catalog;
import weir.db.catalog.Relation;
import weir.db.libpq.Source;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.SchemaVersion;
import weir.mapping.spec.TableMapping;
import weir.model.Capabilities;
import weir.model.DatabaseException;
import weir.model.Field;
import weir.model.JobState;
import weir.model.Retention;
import weir.model.UsageException;
import weir.sql.Sql;

/** Fits a mapping to a jobs table and to the tables beside it, as far as the role may see them. */
final class QueueResolver {
    private final Transaction transaction;
    private final Source source;
    private final Mapping mapping;
    private final Relation table;
    private final List<Caveat> caveats = new ArrayList<>();

    QueueResolver(Transaction transaction, Source source, Mapping mapping, Relation table) {
        this.transaction = transaction;
        this.source = source;
        this.mapping = mapping;
        this.table = table;
    }

    /** Reuses the jobs table of an earlier fit if it is unchanged, which saves the round trips that check its SQL. */
    MappedQueue fit(@Nullable MappedTable known) {
        Relation read = readInPlaceOf(transaction, mapping.jobs(), table);
        requireVisible(read);
        boolean unchanged = known != null
                && mapping.jobs().consumers() == null
                && known.rows().read().equals(read)
                && known.relation().equals(table.withColumns(read.columns()));
        MappedTable jobs = known != null && unchanged
                ? known
                : new TableResolver(transaction, mapping.jobs(), "jobs", table, read).fit(mapping.stuck());
        Objects.requireNonNullElse(mapping.notes(), List.<String>of())
                .forEach(note -> caveats.add(new Caveat.Remark(note)));
        String unknownVersion = unknownVersion();
        String unwritable = read.view() ? onlyAView(read) : unknownVersion;
        if (unknownVersion != null) {
            caveats.add(new Caveat.Remark(unknownVersion));
        }
        MappedTable documents = jobs.has(Field.DOCUMENT)
                ? companion(mapping.documents(), "documents", "Tenants and file names are not shown")
                : null;
        MappedTable pages = companion(mapping.pages(), "pages", "Pages are not shown");
        MappedTable outbox = companion(mapping.outbox(), "outbox", "Handoff age leaves out the outbox");
        String search = search(jobs);
        String readOnly = mapping.readOnly() != null ? mapping.readOnly() : unwritable;
        Liveness liveness = new LivenessResolver(mapping, jobs).resolve();
        Capabilities can = capabilities(jobs, documents, pages, liveness);
        return new MappedQueue(
                mapping, jobs, documents, pages, outbox, search, readOnly, List.copyOf(caveats), liveness, can);
    }

    private Capabilities capabilities(
            MappedTable jobs, @Nullable MappedTable documents, @Nullable MappedTable pages, Liveness liveness) {
        Set<Field> fields = new HashSet<>(jobs.columns().keySet());
        if (documents != null) {
            fields.addAll(documents.columns().keySet());
        }
        Set<JobState> states = new HashSet<>(jobs.states());
        if (jobs.has(Field.READY_AT)) {
            states.add(JobState.SCHEDULED);
        }
        return new Capabilities(
                fields,
                states,
                liveness.stuckBy(),
                new Retention(mapping.deletesFinished(), mapping.reinsertsOnFailure()),
                fields.contains(Field.PAYLOAD) || mapping.search() != null,
                jobs.has(Field.ERROR) || (pages != null && pages.has(Field.ERROR)));
    }

    /** The table, or its view if only that shows the role any rows. */
    static Relation readInPlaceOf(Transaction transaction, TableMapping mapping, Relation table) {
        if (mapping.view() == null || (table.readable() && table.rowSecurity() != Relation.RowSecurity.HIDES_ALL)) {
            return table;
        }
        return Catalog.lookUp(transaction, beside(table, mapping.view())).stream()
                .filter(Relation::readable)
                .findFirst()
                .orElse(table);
    }

    private String onlyAView(Relation view) {
        return view.equals(table)
                ? view.fullName() + " is a view, so Weir cannot tell whether a row has changed since it was shown."
                : "The role " + source.user() + " sees jobs only through the view " + view.fullName()
                        + ". Connect as the owner of " + table.fullName() + " to act on them.";
    }

    private @Nullable String search(MappedTable jobs) {
        if (mapping.search() == null) {
            return null;
        }
        FragmentChecker fragments = new FragmentChecker(transaction, table, jobs.alias());
        String schema = Sql.identifier(table.schema());
        fragments.condition(
                "search",
                fragments.admit(
                        "search", mapping.search(), jobs.relation(), Map.of("schema", schema, "text", "'a'::text")),
                jobs.rows());
        return "(" + mapping.search().sql(Map.of("schema", schema, "text", "CAST(:search_text AS text)")) + ")";
    }

    private @Nullable String unknownVersion() {
        SchemaVersion known = mapping.schemaVersion();
        if (known == null) {
            return null;
        }
        String sql = new FragmentChecker(transaction, table, "j").admit("schema_version.sql", known.sql(), table);
        String found;
        transaction.update("SAVEPOINT schema_version").execute();
        try {
            found = transaction
                    .query("SELECT left((" + sql + ")::text, 18)")
                    .mapTo(String.class)
                    .one();
        } catch (JdbiException unreadable) {
            transaction.update("ROLLBACK TO schema_version").execute();
            found = null;
        }
        if (found == null || !found.matches("\\d+")) {
            return "Weir could not read which version of " + mapping.name() + "'s schema this is (" + sql
                    + "), so it only reads.";
        }
        long version = Long.parseLong(found);
        if (known.from() <= version && version <= known.to()) {
            return null;
        }
        return "This is version " + version + " of " + mapping.name() + "'s schema, and Weir knows "
                + (known.from() == known.to() ? known.from() : known.from() + " to " + known.to())
                + ", so it only reads.";
    }

    /** A table beside the jobs table. An optional one is left out if it is absent, unrelated or closed to the role. */
    private @Nullable MappedTable companion(@Nullable TableMapping wanted, String part, String loss) {
        if (wanted == null) {
            return null;
        }
        Relation relation = Catalog.lookUp(transaction, beside(table, wanted.table())).stream()
                .findFirst()
                .orElse(null);
        if (wanted.optional() && (relation == null || !wanted.fits(relation, part.substring(0, 1)))) {
            return null;
        }
        if (relation == null) {
            throw Catalog.noTable(transaction, source, wanted.table());
        }
        try {
            requireVisible(relation);
            return new TableResolver(transaction, wanted, part, relation, relation).fit(null);
        } catch (DatabaseException | UsageException unusable) {
            if (!wanted.optional() || unusable instanceof FragmentChecker.Mistake) {
                throw unusable;
            }
            caveats.add(new Caveat.LeftOut(part, loss, unusable));
            return null;
        }
    }

    private static String beside(Relation table, String name) {
        return name.contains(".") ? name : Sql.identifier(table.schema()) + "." + name;
    }

    private void requireVisible(Relation relation) {
        if (!relation.readable()) {
            throw AccessDenied.unreadable(source.user(), relation.schema(), relation.name());
        }
        switch (relation.rowSecurity()) {
            case HIDES_ALL -> throw AccessDenied.hidden(source.user(), relation);
            case FILTERS -> caveats.add(new Caveat.Filtered(relation.fullName(), Sql.identifier(source.user())));
            case OFF -> {}
        }
    }
}
