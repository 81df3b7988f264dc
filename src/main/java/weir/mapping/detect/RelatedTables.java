package weir.mapping.detect;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.db.catalog.Relation.Category;
import weir.db.catalog.Relation.Column;
import weir.mapping.detect.words.ColumnRole;
import weir.mapping.detect.words.ColumnRoles;
import weir.mapping.detect.words.NameWords;
import weir.mapping.detect.words.Vocabulary;
import weir.mapping.spec.FieldExpression;
import weir.mapping.spec.TableMapping;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;

/** The documents, pages and outbox of a jobs table, found through foreign keys or the names that stand for them. */
final class RelatedTables {
    /**
     * A table that is joined to the jobs table.
     *
     * @param own its column in the join
     * @param ofJobs the jobs table's column in the join
     * @param declared the join is a foreign key
     */
    record Link(Relation table, ColumnRoles roles, Column own, Column ofJobs, boolean declared) {
        Link(Relation table, Column own, Column ofJobs, boolean declared) {
            this(table, new ColumnRoles(table), own, ofJobs, declared);
        }

        Guess<String> finding() {
            return declared
                    ? Guess.sure(
                            table.fullName(), "A foreign key ties its " + own.name() + " to " + ofJobs.name() + ".")
                    : Guess.likely(table.fullName(), "Its " + own.name() + " is named after the jobs' key.");
        }

        /** Its first timestamp in that role. Names such as sent_at suit several roles. */
        Optional<Column> time(ColumnRole role) {
            return roles.named(role).filter(Column::isTimestamp).findFirst();
        }
    }

    private final TableEvidence jobs;
    private final Map<Long, Relation> tables;
    private final List<Link> children;
    private final Map<Long, TableEvidence> examined = new LinkedHashMap<>();

    RelatedTables(TableEvidence jobs, Map<Long, Relation> tables) {
        this.jobs = jobs;
        this.tables = tables;
        this.children = tables.values().stream()
                .filter(table -> table.oid() != jobs.table().oid())
                .flatMap(table -> child(table).stream())
                .toList();
    }

    private Optional<Link> child(Relation table) {
        Relation parent = jobs.table();
        for (Relation.Reference reference : table.references()) {
            if (reference.table() == parent.oid()) {
                return Optional.of(new Link(
                        table, table.requireColumn(reference.column()), parent.requireColumn(reference.key()), true));
            }
        }
        List<List<String>> keys = jobs.definition().uniqueKeys();
        if (!table.schema().equals(parent.schema())
                || keys.isEmpty()
                || keys.getFirst().size() > 1) {
            return Optional.empty();
        }
        Column key = parent.requireColumn(keys.getFirst().getFirst());
        List<String> names = Stream.of(
                        NameWords.joined(parent.name()),
                        NameWords.of("a " + parent.name()).getLast())
                .flatMap(name -> NameWords.singulars(name).stream())
                .map(name -> name + "id")
                .toList();
        return table.columns().stream()
                .filter(column -> column.category() == key.category()
                        && table.referenceFrom(column).isEmpty())
                .filter(column -> names.contains(NameWords.joined(column.name())))
                .findFirst()
                .map(column -> new Link(table, column, key, false));
    }

    Optional<Link> documents() {
        for (Relation.Reference reference : jobs.table().references()) {
            Optional<Link> link = Optional.ofNullable(tables.get(reference.table()))
                    .filter(table -> table.oid() != jobs.table().oid())
                    .map(table -> new Link(
                            table,
                            table.requireColumn(reference.key()),
                            jobs.table().requireColumn(reference.column()),
                            true))
                    .filter(found -> Vocabulary.names("document", found.table())
                            || found.roles().has(ColumnRole.FILE_NAME));
            if (link.isPresent()) {
                return link;
            }
        }
        return Optional.empty();
    }

    Optional<Link> pages() {
        return children.stream()
                .filter(link ->
                        link.roles().has(ColumnRole.PAGE) && link.roles().has(ColumnRole.STATE))
                .findFirst();
    }

    Optional<Link> outbox() {
        return Stream.concat(
                        children.stream().filter(link -> Vocabulary.names("outbox", link.table())),
                        children.stream()
                                .filter(link -> !link.roles().has(ColumnRole.PAGE)
                                        && !link.roles().has(ColumnRole.STATE))
                                .filter(link -> link.time(ColumnRole.PUBLISHED_AT)
                                        .filter(published -> !published.required())
                                        .isPresent()))
                .findFirst();
    }

    /** The tables with rows for a job that are neither its pages nor its outbox. */
    List<Link> sideTables() {
        Collection<Relation> parts = parts().values();
        return children.stream().filter(link -> !parts.contains(link.table())).toList();
    }

    /** An outbox beside the jobs that nothing ties to them, such as one for every kind of event. */
    Optional<Relation> untiedOutbox() {
        return tables.values().stream()
                .filter(table -> table.schema().equals(jobs.table().schema())
                        && table.oid() != jobs.table().oid()
                        && table.references().isEmpty()
                        && NameWords.joined(table.name()).contains("outbox"))
                .findFirst();
    }

    /** The tables that belong to this queue, and so are no queues of their own. */
    Map<String, Relation> parts() {
        Map<String, Relation> parts = new LinkedHashMap<>();
        documents().ifPresent(link -> parts.put("documents", link.table()));
        pages().ifPresent(link -> parts.put("pages", link.table()));
        outbox().ifPresent(link -> parts.put("outbox", link.table()));
        return parts;
    }

    TableEvidence examine(Link link) {
        return examined.computeIfAbsent(link.table().oid(), _ -> jobs.of(link.table()));
    }

    static TableMapping documentsMapping(Link link) {
        Field[] fields = Stream.concat(
                        Dimension.ofDocuments().stream().map(Dimension::field), Stream.of(Field.FILE_NAME))
                .toArray(Field[]::new);
        return TableMapping.of(link.table().typedName(), columns(link, Field.KEY, fields), null, null);
    }

    /** Empty unless the role may read the pages and each of their states is understood. */
    Optional<TableMapping> pagesMapping(Link link) {
        if (!link.table().readable()) {
            return Optional.empty();
        }
        TableEvidence pages = examine(link);
        Column state = link.roles().get(ColumnRole.STATE).orElseThrow();
        StateGroups states = new StateGroups(pages.meaningsOf(state, link.roles()), Map.of());
        return states.areSure() && states.seen(JobState.QUEUED).size() == 1
                ? Optional.of(TableMapping.of(
                        link.table().typedName(),
                        columns(link, Field.JOB, Field.PAGE, Field.STATE, Field.ATTEMPT, Field.ERROR),
                        states.byWord(""),
                        null))
                : Optional.empty();
    }

    /** Empty unless the role may read the outbox, and it says when each row was written and published. */
    static Optional<TableMapping> outboxMapping(Link link, @Nullable String zone) {
        Optional<Column> created = link.time(ColumnRole.ENQUEUED_AT);
        Optional<Column> published = link.time(ColumnRole.PUBLISHED_AT);
        if (!link.table().readable() || created.isEmpty() || published.isEmpty()) {
            return Optional.empty();
        }
        boolean zoneless =
                created.get().category() == Category.ZONELESS || published.get().category() == Category.ZONELESS;
        Map<Field, FieldExpression> columns = columns(link, Field.JOB, Field.KEY);
        columns.put(Field.CREATED_AT, FieldExpression.column(created.get().name()));
        columns.put(Field.PUBLISHED_AT, FieldExpression.column(published.get().name()));
        return zoneless && zone == null
                ? Optional.empty()
                : Optional.of(TableMapping.of(link.table().typedName(), columns, null, zoneless ? zone : null));
    }

    private static Map<Field, FieldExpression> columns(Link link, Field tie, Field... others) {
        Map<Field, FieldExpression> columns = new EnumMap<>(Field.class);
        columns.put(tie, FieldExpression.column(link.own().name()));
        for (Field field : others) {
            link.roles()
                    .get(ColumnRole.of(field))
                    .ifPresent(column -> columns.put(field, FieldExpression.column(column.name())));
        }
        return columns;
    }
}
