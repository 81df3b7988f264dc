package weir.mapping.detect;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.db.Database;
import weir.db.catalog.Relation;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.Mapping;
import weir.model.Delivery;

/** Finds a home-made queue and maps it without asking the user, provided that no doubt could make a number wrong. */
public final class MappingDetector {
    private MappingDetector() {}

    /**
     * The mapping that it is sure of, or nothing if no table looks like a queue.
     *
     * @param table the table that the user named, if any
     * @param answer what the user said of the delivery, if anything
     * @throws AnswerNeededException saying what is ambiguous
     */
    public static Optional<Mapping> detect(Database database, @Nullable String table, @Nullable Delivery answer) {
        TableRanking ranking = new TableRanking(database);
        return ranking.choose(table)
                .map(found -> ranking.examine(found)
                        .propose(Answers.NONE.with(answer))
                        .settled());
    }

    /** What is still to be settled before a mapping that does not state its delivery may write; empty if nothing is. */
    public static Optional<String> whyReadOnly(Database database, MappedQueue queue, @Nullable Delivery answer) {
        TableRanking ranking = new TableRanking(database);
        Relation table = ranking.choose(queue.jobs().relation().sql()).orElseThrow();
        return new MappingFileCheck(ranking.examine(table), queue).whyReadOnly(answer);
    }
}
