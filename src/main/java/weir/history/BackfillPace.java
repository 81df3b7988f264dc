package weir.history;

import weir.scan.Pace;
import weir.scan.QueryBudget;

/** Who waits for a backfill, which decides how hard it may work the database. */
enum BackfillPace {
    /** Nobody: it takes what the polls leave of the connection's budget. */
    UNASKED,
    /** Someone in the window: up to 5% of a core. */
    ON_SCREEN,
    /** Someone who ran a command: up to half of a core, as a search takes. */
    COMMANDED;

    Pace within(QueryBudget budget) {
        return switch (this) {
            case UNASKED -> budget.pace(QueryBudget.Work.BACKFILL);
            case ON_SCREEN -> new Pace.FixedShare(100, 0.05, 0);
            case COMMANDED -> new Pace.FixedShare(100, 1, 0);
        };
    }
}
