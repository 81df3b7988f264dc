package weir.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.capacity.Interval;
import weir.capacity.Review;
import weir.capacity.ServiceRate;
import weir.capacity.Trace;
import weir.queue.Format;
import weir.scale.Unit;

/** One measured figure, what it rests on, and what it means. */
public record Fact(String name, String value, String basis, String definition) {
    static List<Fact> of(Review review) {
        Trace trace = review.trace();
        ServiceRate service = review.service();
        return List.of(
                arrivals(trace), serviceRate(service), utilisation(trace, service), retries(trace), plateau(service));
    }

    private static Fact arrivals(Trace trace) {
        return new Fact(
                "Arrivals",
                Unit.RATE.format(trace.rate(Interval::arrived)),
                Format.counted(Math.round(trace.total(Interval::arrived)), "job") + " in "
                        + Format.duration(trace.seconds()),
                "New jobs a second, as a mean over the whole record.");
    }

    private static Fact serviceRate(@Nullable ServiceRate service) {
        Fact fact = unknown(
                "Service rate",
                "no backlog to measure by",
                "The jobs a second that today's workers finish while none of them lacks work.");
        return service == null
                ? fact
                : fact.is(
                        Format.rate(service.rate()),
                        Double.isNaN(service.running())
                                ? "while a backlog stood"
                                : "with " + Format.counted(Math.round(service.running()), "job") + " running");
    }

    private static Fact utilisation(Trace trace, @Nullable ServiceRate service) {
        Fact fact = unknown(
                "Utilisation",
                "needs the service rate",
                "Mean arrivals over the service rate. Above 100%, the backlog grows.");
        return service == null
                ? fact
                : fact.is(
                        Words.percent(trace.rate(Interval::arrived) / service.rate()),
                        trace.isShort()
                                ? "arrivals over the service rate"
                                : Words.percent(trace.busiestHourRate() / service.rate()) + " in the busiest hour");
    }

    private static Fact retries(Trace trace) {
        Fact fact = unknown(
                "Spent on retries",
                "no attempts on record",
                "Attempts after the first, over all attempts of finished jobs.");
        double share = trace.retryShare();
        return Double.isNaN(share) ? fact : fact.is(Words.percent(share), "of all attempts");
    }

    private static Fact plateau(@Nullable ServiceRate service) {
        Fact fact = unknown(
                "Shared limit",
                "needs running jobs under a backlog",
                "A rate at which throughput levelled off while more jobs ran at once, as when all wait for one dependency.");
        if (service == null || Double.isNaN(service.running())) {
            return fact;
        }
        return service.plateau() == null
                ? fact.is(
                        "None seen",
                        "with up to " + Format.counted(Math.round(service.mostRunning()), "job") + " running")
                : fact.is(Format.rate(service.plateau()), "more workers added nothing");
    }

    private static Fact unknown(String name, String why, String definition) {
        return new Fact(name, Unit.UNKNOWN, why, definition);
    }

    private Fact is(String measured, String restingOn) {
        return new Fact(name, measured, restingOn, definition);
    }
}
