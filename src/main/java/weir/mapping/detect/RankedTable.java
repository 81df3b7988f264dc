package weir.mapping.detect;

import java.util.Locale;
import weir.db.catalog.Relation;

/** A table in the ranking. */
public record RankedTable(Relation table, double score, Standing standing, String why) {
    RankedTable judged(Standing newStanding, String reason) {
        return new RankedTable(table, score, newStanding, reason);
    }

    /** What the table seems to be, the most promising first. */
    public enum Standing {
        QUEUE,
        /** It looks like a queue by its names, but the role may not read it. */
        UNREADABLE,
        PERHAPS,
        /** The pages or the outbox of a queue. */
        COMPANION,
        UNLIKELY;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
