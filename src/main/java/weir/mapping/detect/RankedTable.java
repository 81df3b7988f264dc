package weir.mapping.detect;

import weir.db.catalog.Relation;
import weir.model.Worded;

/** A table in the ranking. */
public record RankedTable(Relation table, double score, Standing standing, String why) {
    RankedTable judged(Standing newStanding, String reason) {
        return new RankedTable(table, score, newStanding, reason);
    }

    /** What the table seems to be, the most promising first. */
    public enum Standing implements Worded {
        QUEUE,
        /** It looks like a queue by its names, but the role may not read it. */
        UNREADABLE,
        PERHAPS,
        /** The pages or the outbox of a queue. */
        COMPANION,
        UNLIKELY
    }
}
