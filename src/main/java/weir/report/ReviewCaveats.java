package weir.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.capacity.Burst;
import weir.capacity.CapacityReview;
import weir.capacity.Fleet;
import weir.capacity.ReviewQuestion;
import weir.capacity.ServiceRate;
import weir.capacity.Sizing;
import weir.capacity.Trace;
import weir.capacity.TraceStep;
import weir.history.HistoryOrigin;
import weir.model.Format;

/** Words the assumptions behind a capacity answer, and the warnings that it may be wrong. */
final class ReviewCaveats {
    private static final double THIN_EVIDENCE_SECONDS = 300;
    private static final double MAX_EXTRAPOLATION = 1.25;
    private static final double NOTABLE_COST = 1.25;

    private ReviewCaveats() {}

    /** Shown right beside the answer. */
    static List<String> warnings(CapacityReview review, ReviewQuestion question, @Nullable Sizing sizing) {
        Trace trace = review.trace();
        List<String> warnings = new ArrayList<>();
        double simulated = trace.seconds(step -> step.origin() == HistoryOrigin.SIMULATED);
        if (simulated > 0) {
            warnings.add(portion(simulated / trace.seconds()) + " of the record is simulated.");
        }
        long passedOver = review.passedOver();
        if (passedOver > 0) {
            warnings.add(
                    "This leaves out up to " + Format.counted(passedOver, "job")
                            + " that stood unclaimed while newer ones were served, as abandoned or retried rows do. More workers would not start them.");
        }
        ServiceRate service = review.service();
        if (sizing == null || service == null) {
            return warnings;
        }
        Fleet today = sizing.today();
        Integer named = review.workersNamed();
        String when = ReviewWording.whenMeasured(service, review.zone());
        if (!sizing.countsWorkers()) {
            warnings.add(
                    "The table shows jobs claimed, not workers, and a worker may claim a batch. An answer in workers"
                            + (question.polling() == null ? "" : ", or with polling,") + " needs the number that ran "
                            + when + ".");
        } else if (named == null) {
            warnings.add("This takes it that " + sizing.words(today.workers()) + " ran " + when
                    + ", when the service rate was measured. If more did, the answer is too low.");
        } else if (named != today.workers()) {
            warnings.add("A worker's rate, " + Format.rate(today.workerRate()) + ", is that of the "
                    + Format.count(named) + " whose names are on the jobs " + when + ".");
        }
        if (!review.bursts().isEmpty() && review.bursts().getFirst().endUnseen()) {
            warnings.add("The latest burst is still under way where the record ends.");
        }
        Burst deciding = review.burstAt(sizing.worst(sizing.best()).millis());
        if (deciding != null && sizing.replay().cost(deciding) > NOTABLE_COST) {
            warnings.add("The jobs of the hardest burst ran "
                    + ReviewWording.percent(sizing.replay().cost(deciding) - 1)
                    + " longer than usual. If a shared limit slowed them, more workers will not help.");
        }
        if (review.closingWait() > question.targetSeconds()) {
            warnings.add("The oldest job has now waited " + Format.duration(review.closingWait()) + ".");
        }
        if (trace.seconds() < Math.max(86_400, period(review) / 2)) {
            warnings.add(
                    "Only " + Format.duration(trace.seconds()) + " is on record, which may miss the busiest time.");
        }
        if (service.seconds() < THIN_EVIDENCE_SECONDS) {
            warnings.add("The service rate rests on only " + Format.duration(service.seconds()) + " of backlog.");
        }
        double seen = Double.isNaN(service.running()) ? today.workers() : service.mostRunning() / today.held();
        if (today.limit() == null && sizing.best() > MAX_EXTRAPOLATION * seen) {
            warnings.add("No more than about " + sizing.words((int) Math.round(seen))
                    + " were ever seen, so a shared limit may lie in between.");
        }
        return warnings;
    }

    static List<String> assumptions(CapacityReview review, ReviewQuestion question, @Nullable Sizing sizing) {
        List<String> all = new ArrayList<>();
        ServiceRate service = review.service();
        if (sizing != null && service != null) {
            Fleet today = sizing.today();
            all.add((sizing.countsWorkers()
                            ? "Each of the "
                                    + sizing.words(Objects.requireNonNullElse(review.workersNamed(), today.workers()))
                                    + " that ran " + ReviewWording.whenMeasured(service, review.zone()) + " finishes "
                            : "Each job running at once adds ")
                    + Format.rate(today.workerRate()) + ", and each one added does the same. Measured over "
                    + Format.duration(service.seconds()) + " of backlog, retries included.");
            if (review.workersNamed() != null) {
                all.add("Workers are counted by the names that they left on the jobs of that backlog. Each name is one"
                        + " worker, however many threads it has.");
            }
            if (today.limit() != null) {
                all.add("Together they never pass " + Format.rate(today.limit())
                        + (question.limit() == null ? ", the plateau in the record." : ", the limit given."));
            }
            if (today.polling() != null) {
                all.add("Polling lets a worker claim "
                        + Format.rate(today.polling().ceiling())
                        + " at most, and adds about "
                        + Format.duration(today.polling().meanPickupSeconds())
                        + " to the mean wait and up to "
                        + Format.duration(today.polling().seconds())
                        + " to the longest.");
            }
            all.add("Jobs are claimed oldest first and run as long as those of their burst did. The number has no"
                    + " margin for outages or chance.");
        }
        addRecordLimits(review, all);
        all.addAll(review.notes());
        return all;
    }

    private static String portion(double share) {
        if (share == 1) {
            return "All";
        }
        return share > 0.99 ? "Nearly all" : ReviewWording.percent(share);
    }

    private static double period(CapacityReview review) {
        return (review.to() - review.from()) / 1000.0;
    }

    private static void addRecordLimits(CapacityReview review, List<String> all) {
        Trace trace = review.trace();
        double period = period(review);
        if (trace.seconds() > 0 && trace.seconds() < 0.98 * period) {
            all.add("The record covers " + Format.duration(trace.seconds()) + " of the " + Format.duration(period)
                    + " asked for. A burst in a gap is not counted.");
        }
        double reconstructed = trace.seconds(step -> step.origin() == HistoryOrigin.RECONSTRUCTED);
        if (reconstructed > 0) {
            all.add(ReviewWording.percent(reconstructed / trace.seconds())
                    + " of the record is reconstructed from the table's"
                    + " timestamps, which do not show deleted rows or a job's earlier attempts.");
        }
        if (trace.seconds(step -> Double.isNaN(step.completed())) > 0) {
            all.add("Part of the record has arrivals only: the table does not say when jobs finished.");
        }
        if (trace.seconds(step -> step.origin() == HistoryOrigin.WATCHED && !step.exact()) > 0) {
            all.add("Some rates were inferred, not counted from rows.");
        }
        long cutOff = review.bursts().stream().filter(Burst::isCutOff).count();
        if (cutOff > 0) {
            all.add("The record cuts off " + Format.counted(cutOff, "burst")
                    + ", marked ≥. The rest may need more workers.");
        }
        double coarsest = review.bursts().stream()
                .flatMap(burst -> burst.steps().stream())
                .mapToDouble(TraceStep::seconds)
                .max()
                .orElse(0);
        if (coarsest > 1) {
            all.add("Some bursts are on record in steps of " + Format.duration(coarsest)
                    + ", so their times and replayed waits are only that precise.");
        }
    }
}
