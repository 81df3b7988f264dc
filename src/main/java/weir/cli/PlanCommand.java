package weir.cli;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.capacity.Fleet;
import weir.capacity.NumberParser;
import weir.capacity.Polling;
import weir.capacity.WhatIfPlan;
import weir.model.Format;

@Command(name = "plan", description = "Works out how fast some workers clear a backlog. Needs no database.")
final class PlanCommand extends BaseCommand implements Runnable {

    @Option(names = "--backlog", paramLabel = "N", description = "Jobs waiting now. Default: 0.")
    private String backlog = "0";

    @Option(names = "--arrivals", paramLabel = "R", required = true, description = "New jobs a second.")
    private String arrivals = "";

    @Option(names = "--workers", paramLabel = "N", required = true, description = "How many workers.")
    private String workers = "";

    @Option(names = "--worker-rate", paramLabel = "R", required = true, description = "Jobs a second for one worker.")
    private String workerRate = "";

    @Mixin
    private final FleetOptions fleetOptions = new FleetOptions();

    @Option(names = "--json", description = "Print one line of JSON.")
    private boolean json;

    @Override
    public void run() {
        WhatIfPlan plan = new WhatIfPlan(
                FleetOptions.number("The backlog", backlog, ""),
                FleetOptions.number("Arrivals", arrivals, "/s"),
                new Fleet(
                        NumberParser.parseWhole("Workers", workers),
                        FleetOptions.number("A worker's rate", workerRate, "/s"),
                        0,
                        fleetOptions.limit(),
                        fleetOptions.polling()));

        if (json) {
            out().println(Json.of(json(plan)));
        } else {
            describe(plan);
        }
    }

    record PlanJson(
            double completionsPerS,
            @Nullable Double drainS,
            String limitedBy,
            @Nullable Integer workersToKeepUp,
            @Nullable Double pickupDelayS) {}

    private static PlanJson json(WhatIfPlan plan) {
        Fleet fleet = plan.fleet();
        Double drain = plan.drainSeconds();
        OptionalInt needed = plan.workersToKeepUp();
        return new PlanJson(
                tidy(fleet.rate()),
                drain == null ? null : tidy(drain),
                fleet.isLimited() ? "limit" : "workers",
                needed.isPresent() ? needed.getAsInt() : null,
                fleet.polling() == null ? null : fleet.polling().meanPickupSeconds());
    }

    /** Drops the noise of binary fractions, as in 0.30000000000000004. */
    private static double tidy(double value) {
        return Double.isFinite(value) ? new BigDecimal(value, new MathContext(12)).doubleValue() : value;
    }

    private void describe(WhatIfPlan plan) {
        Fleet fleet = plan.fleet();
        out().println(Format.counted(fleet.workers(), "worker") + " can finish " + Format.rate(fleet.rate())
                + (fleet.isLimited() ? ", which is the limit: more workers would not help." : "."));
        out().println(outcome(plan));
        OptionalInt needed = plan.workersToKeepUp();
        out().println(
                        needed.isPresent()
                                ? "Matching the arrivals takes " + Format.counted(needed.getAsInt(), "worker") + "."
                                : "No number of workers, up to a million, matches the arrivals.");
        Polling polling = fleet.polling();
        if (polling != null) {
            out().println("Polling lets a worker claim " + Format.rate(polling.ceiling())
                    + ", and delays a job by about " + Format.duration(polling.meanPickupSeconds()) + " on average.");
        }
    }

    private String outcome(WhatIfPlan plan) {
        Double drain = plan.drainSeconds();
        String arriving = "With " + Format.rate(plan.arrivals()) + " arriving, ";
        if (drain == null) {
            return arriving + "the backlog "
                    + (plan.spare() == 0 ? "stays as it is" : "grows by " + Format.rate(-plan.spare()))
                    + " and never clears.";
        }
        return plan.backlog() == 0
                ? arriving + "they keep up, with " + Format.rate(plan.spare()) + " to spare."
                : arriving + "the backlog of " + Format.count(Math.round(plan.backlog())) + " clears in "
                        + Format.duration(drain) + ".";
    }
}
