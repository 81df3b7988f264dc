package weir.mapping.resolve;

import java.util.List;
import weir.db.Database;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.sql.Sql;

/**
 * Catches a mapping file that spells a state almost as the table does. A free-text column takes any value, so a retry
 * would write the file's spelling, which no worker looks for.
 */
public final class StateSpellingCheck {
    private static final Sql SAMPLE = Sql.load(StateSpellingCheck.class, "state-sample");

    private StateSpellingCheck() {}

    public static void check(Database database, MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        if (!jobs.isColumn(Field.STATE)) {
            return;
        }
        List<String> stored = database.readPiecemeal(transaction -> transaction
                .query(SAMPLE.with(queue.fragments()))
                .mapTo(String.class)
                .list());
        for (String listed : jobs.valuesOf(List.of(JobState.values()))) {
            stored.stream()
                    .filter(value -> jobs.stateOf(value) == JobState.OTHER && !stored.contains(listed))
                    .filter(value -> value.strip().equalsIgnoreCase(listed.strip()))
                    .findFirst()
                    .ifPresent(value -> {
                        throw new UsageException(
                                "The mapping lists the state \"" + listed + "\", but " + queue.name() + " spells it \""
                                        + value
                                        + "\". Use the table's spelling, or list both with the one that workers look for first.");
                    });
        }
    }
}
