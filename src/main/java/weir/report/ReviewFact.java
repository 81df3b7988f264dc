package weir.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.capacity.CapacityReview;
import weir.capacity.ServiceRate;
import weir.capacity.Trace;
import weir.capacity.TraceStep;
import weir.model.Format;
import weir.scale.ChartUnit;

/** One headline figure of a review, such as the service rate, with a line on its basis and its definition. */
public record ReviewFact(String name, String value, String basis, String definition) {
    static List<ReviewFact> of(CapacityReview review) {
        Trace trace = review.trace();
        ServiceRate service = review.service();
        return List.of(
                arrivals(trace), serviceRate(service), utilisation(trace, service), retries(trace), plateau(service));
    }

    private static ReviewFact arrivals(Trace trace) {
        return new ReviewFact(
                "Arrivals",
                ChartUnit.RATE.format(trace.rate(TraceStep::arrived)),
                Format.counted(Math.round(trace.total(TraceStep::arrived)), "job") + " in "
                        + Format.duration(trace.seconds()),
                "New jobs a second, as a mean over the whole record.");
    }

    private static ReviewFact serviceRate(@Nullable ServiceRate service) {
        ReviewFact fact = unknown(
                "Service rate",
                "no backlog to measure by",
                "The jobs a second that today's workers finish while none of them lacks work.");
        if (service == null) {
            return fact;
        }
        String basis = Double.isNaN(service.running()) ? "during a backlog" : "with " + running(service.running());
        return fact.withValue(Format.rate(service.rate()), basis);
    }

    private static ReviewFact utilisation(Trace trace, @Nullable ServiceRate service) {
        ReviewFact fact = unknown(
                "Utilisation",
                "needs the service rate",
                "Mean arrivals over the service rate. Above 100%, the backlog grows.");
        if (service == null) {
            return fact;
        }
        String busiest = ReviewWording.percent(trace.busiestHourRate() / service.rate()) + " in the busiest hour";
        return fact.withValue(
                ReviewWording.percent(trace.rate(TraceStep::arrived) / service.rate()),
                trace.isShort() ? "arrivals over the service rate" : busiest);
    }

    private static ReviewFact retries(Trace trace) {
        ReviewFact fact = unknown(
                "Spent on retries",
                "no attempts on record",
                "Attempts after the first, over all attempts of finished jobs.");
        double share = trace.retryShare();
        return Double.isNaN(share) ? fact : fact.withValue(ReviewWording.percent(share), "of all attempts");
    }

    private static ReviewFact plateau(@Nullable ServiceRate service) {
        ReviewFact fact = unknown(
                "Shared limit",
                "needs running jobs under a backlog",
                "A rate at which throughput levelled off while more jobs ran at once, as when all wait for one dependency.");
        if (service == null || Double.isNaN(service.running())) {
            return fact;
        }
        return service.plateau() == null
                ? fact.withValue("None seen", "with up to " + running(service.mostRunning()))
                : fact.withValue(Format.rate(service.plateau()), "more workers added nothing");
    }

    private static String running(double jobs) {
        return Format.counted(Math.round(jobs), "job") + " running";
    }

    boolean isKnown() {
        return !value.equals(ChartUnit.UNKNOWN);
    }

    static ReviewFact unknown(String name, String why, String definition) {
        return new ReviewFact(name, ChartUnit.UNKNOWN, why, definition);
    }

    ReviewFact withValue(String measured, String newBasis) {
        return new ReviewFact(name, measured, newBasis, definition);
    }
}
