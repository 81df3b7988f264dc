package weir.mapping.resolve;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Transaction;
import weir.db.catalog.AccessDenied;
import weir.db.catalog.Catalog;
import weir.db.catalog.Relation;
import weir.db.catalog.TableName;
import weir.db.libpq.Source;
import weir.mapping.resolve.SideTable.Link;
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
    /** An earlier fit. What is unchanged since is reused, which saves the round trips that check its SQL. */
    private final @Nullable MappedQueue known;
    /** The tables that have any of the mapping's names. */
    private final List<Relation> tables;

    private final List<Caveat> caveats = new ArrayList<>();
    private @Nullable String version;

    QueueResolver(Transaction transaction, Source source, Mapping mapping, Relation table) {
        this(transaction, source, mapping, table, null);
    }

    QueueResolver(Transaction transaction, Source source, MappedQueue known) {
        this(transaction, source, known.mapping(), known.jobs().relation(), known);
    }

    /** Reads the catalog and the schema's version, in one round trip. */
    private QueueResolver(
            Transaction transaction, Source source, Mapping mapping, Relation seen, @Nullable MappedQueue known) {
        this.transaction = transaction;
        this.source = source;
        this.mapping = mapping;
        this.known = known;
        List<String> names = Stream.concat(
                        Stream.of(seen.sql(), mapping.jobs().view()),
                        Stream.concat(
                                        Stream.of(mapping.documents(), mapping.pages(), mapping.outbox()),
                                        sideTables().stream())
                                .filter(Objects::nonNull)
                                .map(other -> other.nameBeside(mapping.jobs(), seen)))
                .filter(Objects::nonNull)
                .map(name -> TableName.parse(name).table())
                .toList();
        SchemaVersion versioned = mapping.schemaVersion();
        List<Relation> found = null;
        if (versioned != null) {
            FragmentChecker fragments = new FragmentChecker(transaction, seen, "j");
            String sql = known == null
                    ? fragments.admit("schema_version.sql", versioned.sql(), seen)
                    : versioned.sql().sql(fragments.placeholders());
            Batch batch = new Batch();
            Supplier<List<Relation>> named = Catalog.named(batch, names);
            List<String> versions = batch.query(
                            Sql.of("SELECT left((" + sql + ")::text, 18)"), row -> String.valueOf(row.getString(1)))
                    .rows();
            if (transaction.tryRun(batch)) {
                found = named.get();
                version = versions.getFirst();
            }
        }
        tables = found == null ? Catalog.named(transaction, names) : found;
        table = lookUp(seen.sql()).stream()
                .findFirst()
                .orElseThrow(() -> Catalog.noTable(transaction, source, seen.sql()));
    }

    private List<Relation> lookUp(String name) {
        return TableName.parse(name).among(tables);
    }

    MappedQueue fit() {
        Relation read = readInPlaceOf(mapping.jobs(), table, this::lookUp);
        requireVisible(read);
        MappedTable main = new TableResolver(
                        transaction,
                        mapping.jobs(),
                        "jobs",
                        table,
                        read,
                        earlier(queue -> queue.jobs().tables().getFirst()))
                .fit(mapping.stuck());
        List<SideTable> sides = read.view() ? List.of() : sides(main);
        MappedTable jobs = sides.isEmpty() ? main : UnionResolver.join(main, sides);
        Objects.requireNonNullElse(mapping.notes(), List.<String>of())
                .forEach(note -> caveats.add(new Caveat.Remark(note)));
        String unknownVersion = unknownVersion();
        String unwritable = read.view() ? onlyAView(read) : unknownVersion;
        if (jobs.hasSide(Link.POINTS) || jobs.hasSide(Link.RENUMBERS)) {
            unwritable = "These jobs change state by moving between tables, which Weir's actions do not do.";
        }
        if (unknownVersion != null) {
            caveats.add(new Caveat.Remark(unknownVersion));
        }
        MappedTable documents = jobs.has(Field.DOCUMENT)
                ? companion(
                        mapping.documents(),
                        earlier(MappedQueue::documents),
                        "documents",
                        "Tenants and file names are not shown")
                : null;
        MappedTable pages = companion(mapping.pages(), earlier(MappedQueue::pages), "pages", "Pages are not shown");
        MappedTable outbox = companion(
                mapping.outbox(), earlier(MappedQueue::outbox), "outbox", "Handoff age leaves out the outbox");
        String search =
                known != null && jobs.equals(known.jobs()) ? known.search() : transaction.piecemeal(() -> search(jobs));
        String readOnly = mapping.readOnly() != null ? mapping.readOnly() : unwritable;
        Liveness liveness = new LivenessResolver(mapping, main).resolve();
        Capabilities can = capabilities(jobs, documents, pages, liveness);
        return new MappedQueue(
                mapping,
                jobs,
                documents,
                pages,
                outbox,
                search,
                readOnly,
                List.copyOf(caveats),
                liveness,
                can,
                List.of());
    }

    private List<TableMapping> sideTables() {
        return Objects.requireNonNullElse(mapping.sideTables(), List.of());
    }

    private List<SideTable> sides(MappedTable main) {
        List<SideTable> sides = new ArrayList<>();
        for (TableMapping wanted : sideTables()) {
            List<Relation> found = lookUp(beside(table, wanted.nameBeside(mapping.jobs(), table)));
            // Someone who opens an archive by itself wants only that.
            if (found.contains(table)) {
                continue;
            }
            Link link = wanted.columns().containsKey(Field.JOB)
                    ? Link.POINTS
                    : wanted.allColumns().containsKey(Field.LINEAGE) ? Link.RENUMBERS : Link.MOVES;
            boolean hidesFailures =
                    mapping.deletesFinished() && wanted.allStates().containsKey(JobState.FAILED);
            String loss = "The jobs in " + wanted.table() + " are not counted"
                    + (hidesFailures ? ", so one that fails for good looks like one that succeeded" : "");
            MappedTable earlier = earlier(queue -> queue.jobs().tables().stream()
                    .filter(each -> each.alias().equals("s") && found.contains(each.source()))
                    .findFirst()
                    .orElse(null));
            int before = caveats.size();
            MappedTable side = companion(
                    wanted,
                    earlier,
                    "side_tables." + sideTables().indexOf(wanted),
                    loss,
                    link == Link.POINTS ? main : null);
            if (side == null && hidesFailures && caveats.size() == before) {
                caveats.add(new Caveat.Remark(loss + ". Weir found no such table."));
            } else if (side != null && side.isView()) {
                throw new FragmentChecker.Mistake(
                        "side_tables", side.relation().fullName() + " is a view, whose rows Weir cannot follow.");
            } else if (side != null) {
                sides.add(new SideTable(side, link));
            }
        }
        return sides;
    }

    private @Nullable MappedTable earlier(Function<MappedQueue, @Nullable MappedTable> part) {
        return known == null ? null : part.apply(known);
    }

    private Capabilities capabilities(
            MappedTable jobs, @Nullable MappedTable documents, @Nullable MappedTable pages, Liveness liveness) {
        Set<Field> fields = new HashSet<>(jobs.columns().keySet());
        if (documents != null) {
            fields.addAll(documents.columns().keySet());
        }
        Set<JobState> states = new HashSet<>(jobs.states());
        if (jobs.has(Field.READY_AT) || jobs.has(Field.HELD_BY)) {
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
    static Relation readInPlaceOf(TableMapping mapping, Relation table, Function<String, List<Relation>> lookUp) {
        if (mapping.view() == null || (table.readable() && table.rowSecurity() != Relation.RowSecurity.HIDES_ALL)) {
            return table;
        }
        return lookUp.apply(beside(table, mapping.view())).stream()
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
        SchemaVersion range = mapping.schemaVersion();
        if (range == null) {
            return null;
        }
        if (version == null || !version.matches("\\d+")) {
            return "Weir could not read which version of " + mapping.name() + "'s schema this is ("
                    + range.sql().sql(new FragmentChecker(transaction, table, "j").placeholders())
                    + "), so it only reads.";
        }
        long number = Long.parseLong(version);
        if (range.from() <= number && number <= range.to()) {
            return null;
        }
        return "This is version " + number + " of " + mapping.name() + "'s schema, and Weir knows "
                + (range.from() == range.to() ? range.from() : range.from() + " to " + range.to())
                + ", so it only reads.";
    }

    /** A table beside the jobs table. An optional one is left out if it is absent, unrelated or closed to the role. */
    private @Nullable MappedTable companion(
            @Nullable TableMapping wanted, @Nullable MappedTable earlier, String part, String loss) {
        return companion(wanted, earlier, part, loss, null);
    }

    /** With {@code pointedTo}, its SQL may also name that table's columns. */
    private @Nullable MappedTable companion(
            @Nullable TableMapping wanted,
            @Nullable MappedTable earlier,
            String part,
            String loss,
            @Nullable MappedTable pointedTo) {
        if (wanted == null) {
            return null;
        }
        Relation relation = lookUp(beside(table, wanted.nameBeside(mapping.jobs(), table))).stream()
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
            TableResolver resolver = new TableResolver(transaction, wanted, part, relation, relation, earlier);
            return (pointedTo == null ? resolver : resolver.pointingTo(pointedTo)).fit(null);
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
