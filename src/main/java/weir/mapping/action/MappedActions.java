package weir.mapping.action;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.Transaction;
import weir.db.catalog.Relation;
import weir.mapping.resolve.FragmentChecker;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.ActionsMapping.Recipe;
import weir.secrets.Secrets;

/**
 * A mapping's actions as SQL for a real table. They are fitted when they are wanted, so that a mistake in them never
 * keeps the queue from being watched.
 *
 * @param touch by column name
 * @param restorable the columns that any action sets beyond Weir's own
 * @param outbox null unless an outbox delivers the jobs
 */
public record MappedActions(
        Map<String, MappedAction> byWord,
        Map<String, String> touch,
        List<Relation.Column> restorable,
        @Nullable OutboxRules outbox) {

    public static final MappedActions PLAIN = new MappedActions(Map.of(), Map.of(), List.of(), null);

    /**
     * An action to fit.
     *
     * @param ownSkips Weir's own rules for it, which are tried after the mapping's
     * @param ownColumns those that Weir sets for this action alone, and that an undo must restore
     * @param placeholders the SQL of those that only this action's writes may use
     */
    public record Request(
            String word,
            Recipe recipe,
            List<MappedAction.Rule> ownSkips,
            List<Relation.Column> ownColumns,
            Map<String, String> placeholders) {}

    /** Throws a {@link weir.model.UsageException} that names the place of any mistake. */
    public static MappedActions fit(Database database, MappedQueue queue, List<Request> requests) {
        // A refused write may come back with the row in its error.
        Secrets.remember(queue.mapping().secretKeys());
        return database.readPiecemeal(transaction -> new ActionResolver(transaction, queue).fit(requests));
    }

    /** Has the server plan one of an action's statements, without running it, and reports a mistake in it. */
    public static void check(Transaction transaction, String word, String sql, Map<String, ?> values) {
        FragmentChecker.tried(
                "actions." + word,
                () -> transaction
                        .query("EXPLAIN " + sql)
                        .bindMap(values)
                        .mapTo(String.class)
                        .list());
    }

    public MappedAction action(String word) {
        return byWord.getOrDefault(word, MappedAction.PLAIN);
    }
}
