package weir.monitor.findings;

import org.jspecify.annotations.Nullable;
import weir.model.EpochSeconds;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.OutboxBacklog;
import weir.model.Rates;
import weir.model.Severity;

/** Follows the oldest unpublished outbox row, to tell a dispatcher that has stopped from one that is only behind. */
final class HandoffRule implements Rule {
    private static final double STUCK_SECONDS = 10;

    private double createdAt = Double.NaN;
    private double oldestSince;

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        OutboxBacklog outbox = site.survey().reading().unpublished();
        if (outbox == null || !site.isWhole()) {
            return null;
        }
        long rows = outbox.size().value();
        double age = outbox.ages().oldest();
        double head = EpochSeconds.seconds(outbox.size().asOf()) - age;
        if (Double.isNaN(createdAt) || Math.abs(head - createdAt) > 0.01) {
            // One that is very old at the first reading is taken to have been the oldest all along.
            oldestSince = Double.isNaN(createdAt) && age > 3 * STUCK_SECONDS ? head : site.now();
            createdAt = head;
        }
        // New rows must pile up too: one row that the dispatcher skips is not a stuck dispatcher.
        Rates rates = site.rates();
        if (age < STUCK_SECONDS
                || site.now() - oldestSince < STUCK_SECONDS / 2
                || (!shown && rates != null && rows < rates.arrivals() * STUCK_SECONDS / 2)) {
            return null;
        }
        return new Claim(
                site,
                What.HANDOFF_STUCK,
                Severity.CRITICAL,
                head,
                site.waiting() <= 2 * rows,
                () -> Format.counted(rows, "outbox row") + " unpublished, the oldest for " + Format.duration(age) + ".",
                "Check the dispatcher, and the broker that it publishes to.");
    }

    @Override
    public double clearSeconds() {
        return 0;
    }
}
