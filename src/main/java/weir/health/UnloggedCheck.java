package weir.health;

import java.util.List;

/** Whether the queue's rows outlast a crash. */
final class UnloggedCheck {
    private UnloggedCheck() {}

    static Outcome run(Tables tables) {
        // A table can be made logged only after those that it refers to, and the tables come in that order.
        return Outcome.of(
                tables.where(Heap::unlogged).findings(UnloggedCheck::finding), "No table of the queue is unlogged.");
    }

    private static Finding finding(Tables unlogged) {
        return new Finding(
                Severity.CRITICAL,
                "A crash would empty " + unlogged.name(),
                "PostgreSQL empties an unlogged table after any crash, and no standby or base backup has its rows."
                        + " Accepted work would be lost without a trace.",
                List.of(Evidence.text("Persistence", "unlogged"), unlogged.size()),
                new Mend(
                        "This rewrites the table and stops the workers until it is done, so choose a quiet time.",
                        unlogged.statements("ALTER TABLE %s SET LOGGED;")));
    }
}
