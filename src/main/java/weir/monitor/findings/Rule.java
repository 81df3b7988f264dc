package weir.monitor.findings;

import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Cell;

/** One kind of trouble. It is asked of every place, and {@link Locator} picks the places to name. */
interface Rule {
    /**
     * What this reading shows at that place; null for nothing.
     *
     * @param shown the trouble is known already, which takes less evidence to keep than to raise
     */
    @Nullable
    Claim check(Site site, boolean shown);

    /** How much of the trouble lies with those jobs. */
    default long weight(Cell cell, Survey survey) {
        return cell.backlog();
    }

    /** Whether it is only a symptom where an earlier rule has found a cause. */
    default boolean isSymptom() {
        return false;
    }

    /** Whether its findings list the tenants that have the trouble. */
    default boolean listsTenants() {
        return true;
    }

    /** How long it must hold before it is shown. */
    default double raiseSeconds() {
        return 0;
    }

    /** How long it is still shown once it no longer holds. */
    default double clearSeconds() {
        return 5;
    }
}
