package weir.detect;

import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.detect.Table.Column;
import weir.mapping.Expression;
import weir.mapping.Field;
import weir.mapping.TableMapping;
import weir.queue.JobState;

/** The documents, pages and outbox of a jobs table, found through foreign keys or the names that stand for them. */
final class Companions {
    /**
     * A table that is tied to the jobs table.
     *
     * @param own its column in the tie
     * @param ofJobs the jobs table's column in the tie
     * @param declared the tie is a foreign key
     */
    record Link(Table table, Roles roles, Column own, Column ofJobs, boolean declared) {
        Finding<String> finding() {
            return declared
                    ? Finding.sure(
                            table.fullName(), "A foreign key ties its " + own.name() + " to " + ofJobs.name() + ".")
                    : Finding.likely(table.fullName(), "Its " + own.name() + " is named after the jobs' key.");
        }

        /** Its first timestamp in that role. Names such as sent_at suit several roles. */
        Optional<Column> time(Role role) {
            return roles.named(role).filter(Column::isTimestamp).findFirst();
        }
    }

    private final Examination jobs;
    private final Tables tables;
    private final List<Link> children;
    private final Map<Long, Examination> examined = new LinkedHashMap<>();

    Companions(Examination jobs, Tables tables) {
        this.jobs = jobs;
        this.tables = tables;
        this.children = tables.all().stream()
                .filter(table -> table.oid() != jobs.table().oid())
                .flatMap(table -> child(table).stream())
                .toList();
    }

    private Optional<Link> child(Table table) {
        Table parent = jobs.table();
        Supplier<Roles> roles = () -> new Roles(table);
        for (Table.Reference reference : table.references()) {
            if (reference.table() == parent.oid()) {
                return Optional.of(new Link(
                        table, roles.get(), table.column(reference.column()), parent.column(reference.key()), true));
            }
        }
        List<List<String>> keys = jobs.definition().uniqueKeys();
        if (!table.schema().equals(parent.schema())
                || keys.isEmpty()
                || keys.getFirst().size() > 1) {
            return Optional.empty();
        }
        Column key = parent.column(keys.getFirst().getFirst());
        List<String> names = Stream.of(
                        Words.joined(parent.name()),
                        Words.of("a " + parent.name()).getLast())
                .flatMap(name -> Words.singulars(name).stream())
                .map(name -> name + "id")
                .toList();
        return table.columns().stream()
                .filter(column -> column.type() == key.type()
                        && table.referenceFrom(column).isEmpty())
                .filter(column -> names.contains(Words.joined(column.name())))
                .findFirst()
                .map(column -> new Link(table, roles.get(), column, key, false));
    }

    Optional<Link> documents() {
        for (Table.Reference reference : jobs.table().references()) {
            Optional<Link> link = tables.get(reference.table())
                    .filter(table -> table.oid() != jobs.table().oid())
                    .map(table -> new Link(
                            table,
                            new Roles(table),
                            table.column(reference.key()),
                            jobs.table().column(reference.column()),
                            true))
                    .filter(found -> Vocabulary.names("document", found.table())
                            || found.roles().has(Role.FILE_NAME));
            if (link.isPresent()) {
                return link;
            }
        }
        return Optional.empty();
    }

    Optional<Link> pages() {
        return children.stream()
                .filter(link -> link.roles().has(Role.PAGE) && link.roles().has(Role.STATE))
                .findFirst();
    }

    Optional<Link> outbox() {
        return Stream.concat(
                        children.stream().filter(link -> Vocabulary.names("outbox", link.table())),
                        children.stream()
                                .filter(link -> !link.roles().has(Role.PAGE)
                                        && !link.roles().has(Role.STATE))
                                .filter(link -> link.time(Role.PUBLISHED_AT)
                                        .filter(published -> !published.required())
                                        .isPresent()))
                .findFirst();
    }

    /** The tables with rows for a job that are neither its pages nor its outbox. */
    List<Link> sideTables() {
        Collection<Table> parts = parts().values();
        return children.stream().filter(link -> !parts.contains(link.table())).toList();
    }

    /** An outbox beside the jobs that nothing ties to them, such as one for every kind of event. */
    Optional<Table> untiedOutbox() {
        return tables.all().stream()
                .filter(table -> table.schema().equals(jobs.table().schema())
                        && table.oid() != jobs.table().oid()
                        && table.references().isEmpty()
                        && Words.joined(table.name()).contains("outbox"))
                .findFirst();
    }

    /** The tables that belong to this queue, and so are no queues of their own. */
    Map<String, Table> parts() {
        Map<String, Table> parts = new LinkedHashMap<>();
        documents().ifPresent(link -> parts.put("documents", link.table()));
        pages().ifPresent(link -> parts.put("pages", link.table()));
        outbox().ifPresent(link -> parts.put("outbox", link.table()));
        return parts;
    }

    Examination examine(Link link) {
        return examined.computeIfAbsent(link.table().oid(), _ -> jobs.of(link.table()));
    }

    static TableMapping documentsMapping(Link link) {
        return TableMapping.of(
                link.table().typedName(), columns(link, Field.KEY, Field.TENANT, Field.FILE_NAME), null, null);
    }

    /** Empty unless the role may read the pages and each of their states is understood. */
    Optional<TableMapping> pagesMapping(Link link) {
        if (!link.table().readable()) {
            return Optional.empty();
        }
        Examination pages = examine(link);
        Column state = link.roles().get(Role.STATE).orElseThrow();
        States states = new States(pages.meaningsOf(state, link.roles()), Map.of());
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
        Optional<Column> created = link.time(Role.ENQUEUED_AT);
        Optional<Column> published = link.time(Role.PUBLISHED_AT);
        if (!link.table().readable() || created.isEmpty() || published.isEmpty()) {
            return Optional.empty();
        }
        boolean zoneless =
                created.get().type() == Table.Type.ZONELESS || published.get().type() == Table.Type.ZONELESS;
        Map<Field, Expression> columns = columns(link, Field.JOB, Field.KEY);
        columns.put(Field.CREATED_AT, Expression.column(created.get().name()));
        columns.put(Field.PUBLISHED_AT, Expression.column(published.get().name()));
        return zoneless && zone == null
                ? Optional.empty()
                : Optional.of(TableMapping.of(link.table().typedName(), columns, null, zoneless ? zone : null));
    }

    private static Map<Field, Expression> columns(Link link, Field tie, Field... others) {
        Map<Field, Expression> columns = new EnumMap<>(Field.class);
        columns.put(tie, Expression.column(link.own().name()));
        for (Field field : others) {
            link.roles().get(Role.of(field)).ifPresent(column -> columns.put(field, Expression.column(column.name())));
        }
        return columns;
    }
}
