package weir.report;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.capacity.Interval;
import weir.capacity.Review;
import weir.capacity.ServiceRate;
import weir.capacity.Trace;
import weir.queue.Format;
import weir.scale.Unit;

/** One measured figure, and what it rests on. */
public record Fact(String name, String value, String basis) {
    static List<Fact> of(Review review) {
        Trace trace = review.trace();
        ServiceRate service = review.service();
        double retries = trace.retryShare();
        return List.of(
                new Fact(
                        "Arrivals",
                        Unit.RATE.format(trace.rate(Interval::arrived)),
                        Format.counted(Math.round(trace.total(Interval::arrived)), "job") + " in "
                                + Format.duration(trace.seconds())),
                service == null
                        ? unknown("Service rate", "no backlog to measure by")
                        : new Fact(
                                "Service rate",
                                Format.rate(service.rate()),
                                Double.isNaN(service.running())
                                        ? "while a backlog stood"
                                        : "under a backlog, " + Format.count(Math.round(service.running()))
                                                + " running"),
                service == null
                        ? unknown("Utilisation", "needs the service rate")
                        : new Fact(
                                "Utilisation",
                                Words.percent(trace.rate(Interval::arrived) / service.rate()),
                                trace.isShort()
                                        ? "arrivals over the service rate"
                                        : Words.percent(trace.busiestHourRate() / service.rate())
                                                + " in the busiest hour"),
                Double.isNaN(retries)
                        ? unknown("Spent on retries", "no attempts on record")
                        : new Fact("Spent on retries", Words.percent(retries), "of all runs were not a first try"),
                plateau(service));
    }

    private static Fact plateau(@Nullable ServiceRate service) {
        if (service == null || Double.isNaN(service.running())) {
            return unknown("Shared limit", "needs running jobs under a backlog");
        }
        return service.plateau() == null
                ? new Fact(
                        "Shared limit",
                        "None seen",
                        "with up to " + Format.count(Math.round(service.mostRunning())) + " running")
                : new Fact("Shared limit", Format.rate(service.plateau()), "more running finished no more");
    }

    private static Fact unknown(String name, String why) {
        return new Fact(name, Unit.UNKNOWN, why);
    }
}
