package weir.action.write;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.action.journal.ServerAccess;
import weir.action.journal.SharedAuditTable;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionType;
import weir.action.rules.WriteStatements;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.action.MappedAction;
import weir.mapping.action.MappedSwitch;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.sql.Sql;

/** The grants and policies that a role needs in order to act on a queue. */
public final class RequiredGrants {
    private static final Sql RIGHTS = Relation.overPolicies(RequiredGrants.class, "rights");

    /** With no columns, a right on the whole table. */
    private record Need(String table, String right, List<String> columns) {}

    private RequiredGrants() {}

    /**
     * What the role lacks, with the statements that grant it.
     *
     * @param action the one at hand. Only then are the columns asked for that Hold or Run next alone writes
     */
    public static Optional<String> lacking(
            Transaction transaction, WriteStatements statements, MappedAction action, ServerAccess access) {
        MappedQueue queue = statements.queue();
        // Changing a job and not its pages, or not announcing it, would only seem to revive it.
        Optional<String> withoutPages =
                queue.whyPagesAreLeftOut().map(note -> "A job cannot be changed without its pages. " + note);
        if (withoutPages.isPresent()) {
            return withoutPages;
        }
        if (queue.delivery().needsOutbox() && queue.outbox() == null) {
            return Optional.of("Workers hear of jobs only through the outbox, which is absent or closed to this role.");
        }
        boolean changesJobs =
                Stream.of(ActionType.values()).anyMatch(type -> new ActionRules(queue).refusal(type) == null);
        return lacking(transaction, changesJobs ? needs(statements, action) : List.of(), access);
    }

    /** The same for a pause or a resume. */
    public static Optional<String> lacking(Transaction transaction, MappedSwitch pauseSwitch, ServerAccess access) {
        String table = pauseSwitch.table().sql();
        List<String> written = new ArrayList<>(List.of(pauseSwitch.pausedAt().name()));
        written.addAll(pauseSwitch.touched().keySet());
        // Locking a row takes UPDATE, even to delete it.
        List<Need> needs = new ArrayList<>(List.of(new Need(table, "UPDATE", written)));
        if (pauseSwitch.mapping().rowPerPause()) {
            needs.addAll(List.of(new Need(table, "INSERT", List.of()), new Need(table, "DELETE", List.of())));
        }
        return lacking(transaction, needs, access);
    }

    private static Optional<String> lacking(Transaction transaction, List<Need> ofAction, ServerAccess access) {
        List<Need> needs = new ArrayList<>(ofAction);
        SharedAuditTable shared = access.shared();
        if (shared != null) {
            needs.add(new Need(shared.table(), "INSERT", SharedAuditTable.WRITTEN));
        }
        List<String> grants = new ArrayList<>();
        String to = " TO " + Sql.identifier(access.role());
        for (Need need : needs) {
            Map<String, Object> has = transaction
                    .query(RIGHTS)
                    .bind("table", need.table())
                    .bind("right", need.right())
                    .bindArray("columns", String.class, need.columns())
                    .mapToMap()
                    .one();
            if (!Boolean.TRUE.equals(has.get("granted"))) {
                String columns = need.columns().stream().map(Sql::identifier).collect(Collectors.joining(", "));
                grants.add("GRANT " + need.right() + (columns.isEmpty() ? "" : " (" + columns + ")") + " ON "
                        + need.table() + to + ";");
            }
            if (!Boolean.TRUE.equals(has.get("admitted"))) {
                grants.add("CREATE POLICY " + Sql.identifier("weir may " + need.right()) + " ON " + need.table()
                        + " FOR " + need.right() + to
                        + (need.right().equals("INSERT") ? " WITH CHECK (true);" : " USING (true);"));
            }
        }
        return grants.isEmpty()
                ? Optional.empty()
                : Optional.of("The role \"" + access.role() + "\" may not change this queue. Its owner can allow that"
                        + " with: " + String.join(" ", grants));
    }

    private static List<Need> needs(WriteStatements statements, MappedAction action) {
        MappedQueue queue = statements.queue();
        String jobs = queue.jobs().relation().sql();
        List<Need> needs = new ArrayList<>();
        Set<String> updated = new LinkedHashSet<>(stored(queue.jobs(), WriteStatements.WRITTEN));
        Stream.concat(
                        Stream.of(ActionType.values())
                                .filter(type -> !type.move().places())
                                .map(statements::action),
                        Stream.of(action))
                .filter(each -> !each.deletes())
                .forEach(each -> updated.addAll(names(each.kept())));
        updated.addAll(statements.actions().touch().keySet());
        needs.add(new Need(jobs, "UPDATE", List.copyOf(updated)));
        MappedAction cancel = statements.action(ActionType.CANCEL);
        if (cancel.deletes()) {
            needs.add(new Need(jobs, "DELETE", List.of()));
            needs.add(new Need(jobs, "INSERT", names(cancel.kept())));
        }
        MappedTable pages = queue.pages();
        if (pages != null) {
            needs.add(new Need(pages.relation().sql(), "UPDATE", stored(pages, WriteStatements.WRITTEN)));
        }
        MappedTable outbox = queue.deliveringOutbox();
        if (outbox != null) {
            needs.add(
                    new Need(outbox.relation().sql(), "INSERT", stored(outbox, List.of(Field.JOB, Field.CREATED_AT))));
        }
        return needs;
    }

    private static List<String> stored(MappedTable table, List<Field> fields) {
        return names(
                fields.stream().filter(table::isStored).map(table::definition).toList());
    }

    private static List<String> names(List<Relation.Column> columns) {
        return columns.stream().map(Relation.Column::name).toList();
    }
}
