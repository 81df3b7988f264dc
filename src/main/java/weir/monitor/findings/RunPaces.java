package weir.monitor.findings;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Cell;
import weir.model.Breakdown.Names;
import weir.model.Breakdown.Runs;

/** How long each kind of job takes: as a rule, lately, and with each worker. Only like is compared with like. */
final class RunPaces {
    private static final int LATELY = 20;
    private static final int OF_A_WORKER = 10;
    private static final int AS_A_RULE = 5000;
    private static final int MIN_FOR_A_RULE = 40;

    /** In standard deviations. It is high, since it is asked each second of every kind and worker. */
    private static final double EVIDENCE = 4.5;

    /** How many times as long a run must be to be out of the ordinary. */
    private static final double NOTICEABLE = 1.3;

    /** Shorter runs are mostly the round trips to the database. */
    private static final double MIN_SECONDS = 0.1;

    private static final double REMEMBERED_SECONDS = 900;
    private static final double WORKER_REMEMBERED_SECONDS = 120;

    /** A moving mean of the logarithms of about the last {@code span} run times. */
    private static final class Mean {
        final int span;
        long count;
        double log;
        double logSquared;
        double seenAt;

        Mean(int span) {
            this.span = span;
        }

        void add(Runs runs, double now) {
            count += runs.count();
            double weight =
                    Math.max(runs.count() / (double) count, 1 - Math.pow(1 - 1.0 / span, (double) runs.count()));
            log += weight * (runs.logs() / runs.count() - log);
            logSquared += weight * (runs.squaredLogs() / runs.count() - logSquared);
            seenAt = now;
        }
    }

    /** Jobs take {@code seconds} where {@code usual} was expected. */
    record Slowness(double seconds, double usual) {
        double factor() {
            return seconds / usual;
        }
    }

    /** One kind in one named queue. */
    static final class Pace {
        private final Mean rule = new Mean(AS_A_RULE);
        private final Mean lately = new Mean(LATELY);
        private final Map<String, Mean> workers = new HashMap<>();

        /** Null unless its jobs have lately taken that many times as long as they did, by more than chance. */
        @Nullable
        Slowness lately(double factor) {
            return rule.count < MIN_FOR_A_RULE ? null : compare(lately, rule.log, factor);
        }

        /** The same for one worker, against the middle one of the others. */
        @Nullable
        Slowness of(String worker, double factor) {
            Mean its = workers.get(worker);
            if (its == null || its.count < OF_A_WORKER || !standsOut(its)) {
                return null;
            }
            double[] others = workers.values().stream()
                    .filter(other -> other != its && other.count >= OF_A_WORKER)
                    .mapToDouble(other -> other.log)
                    .sorted()
                    .toArray();
            return others.length == 0 ? null : compare(its, others[others.length / 2], factor);
        }

        private boolean standsOut(Mean worker) {
            return worker.log - lately.log >= Math.log(NOTICEABLE);
        }

        private @Nullable Slowness compare(Mean mean, double usualLog, double factor) {
            double chance = Math.sqrt(Math.max(0, rule.logSquared - rule.log * rule.log) / (2 * mean.span - 1));
            boolean slow = mean.log - usualLog >= Math.max(Math.log(factor), EVIDENCE * chance);
            return slow && Math.exp(mean.log) >= MIN_SECONDS
                    ? new Slowness(Math.exp(mean.log), Math.exp(usualLog))
                    : null;
        }
    }

    private final Map<Names, Pace> paces = new HashMap<>();
    private boolean anySlow;

    void observe(List<Cell> cells, double now) {
        for (Cell cell : cells) {
            if (cell.runs().count() > 0) {
                Pace pace = paces.computeIfAbsent(cell.names().queueAndKind(), _ -> new Pace());
                pace.lately.add(cell.runs(), now);
                // A slow spell is kept out of the rule, until it has lasted so long that it is the rule.
                if (pace.lately(NOTICEABLE) == null) {
                    pace.rule.add(cell.runs(), now);
                } else if (now - pace.rule.seenAt > REMEMBERED_SECONDS) {
                    paces.remove(cell.names().queueAndKind());
                }
                if (cell.names().worker() != null) {
                    pace.workers
                            .computeIfAbsent(cell.names().worker(), _ -> new Mean(OF_A_WORKER))
                            .add(cell.runs(), now);
                }
            }
        }
        paces.values().removeIf(pace -> now - pace.lately.seenAt > REMEMBERED_SECONDS);
        paces.values()
                .forEach(pace -> pace.workers.values().removeIf(mean -> now - mean.seenAt > WORKER_REMEMBERED_SECONDS));
        anySlow = paces.values().stream()
                .anyMatch(pace -> pace.lately(NOTICEABLE) != null
                        || pace.workers.values().stream().anyMatch(pace::standsOut));
    }

    /** If not, no place need be looked into. */
    boolean anySlow() {
        return anySlow;
    }

    /** Those of the kinds whose attempts ended lately in those cells, each with how many did. */
    Map<Pace, Long> of(Collection<Cell> cells) {
        Map<Pace, Long> ended = new HashMap<>();
        for (Cell cell : cells) {
            Pace pace = cell.recent().attemptsEnded() == 0
                    ? null
                    : paces.get(cell.names().queueAndKind());
            if (pace != null) {
                ended.merge(pace, cell.recent().attemptsEnded(), Long::sum);
            }
        }
        return ended;
    }
}
