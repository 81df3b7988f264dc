package weir.monitor.findings;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Severity;
import weir.monitor.findings.RunPaces.Pace;
import weir.monitor.findings.RunPaces.Slowness;

/** Most jobs of a place take far longer than they did (Slower), or than with other workers (Slow worker). */
record SlownessRule(What what, RunPaces paces) implements Rule {
    private static final double SLOWER_FACTOR = 1.8;
    private static final double SLOW_WORKER_FACTOR = 3;

    /** Slower jobs are no trouble while the workers still have time for all. */
    private static final double MIN_WAIT_SECONDS = 3;

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        boolean ofWorker = what == What.SLOW_WORKER;
        if (!paces.anySlow()
                || site.is(Dimension.WORKER) != ofWorker
                || site.is(Dimension.TENANT)
                || (!ofWorker && site.oldestWait() < MIN_WAIT_SECONDS)) {
            return null;
        }
        double factor = (ofWorker ? SLOW_WORKER_FACTOR : SLOWER_FACTOR) * (shown ? 0.75 : 1);
        Slowness worst = null;
        long balance = 0;
        for (Map.Entry<Pace, Long> kind : paces.of(site.cells()).entrySet()) {
            Slowness slowness = ofWorker
                    ? kind.getKey().of(String.valueOf(site.place().name()), factor)
                    : kind.getKey().lately(factor);
            balance += slowness == null ? -kind.getValue() : kind.getValue();
            worst = slowness != null && (worst == null || slowness.factor() > worst.factor()) ? slowness : worst;
        }
        if (worst == null || balance <= 0) {
            return null;
        }
        String evidence = String.format(
                "jobs take %.1f times as long as %s: %s in place of %s.",
                worst.factor(),
                ofWorker ? "with the other workers" : "they did",
                Format.runTime(worst.seconds()),
                Format.runTime(worst.usual()));
        return new Claim(
                site,
                what,
                Severity.WARNING,
                site.now(),
                !ofWorker,
                () -> ofWorker ? evidence : evidence + " " + site.describeBacklog() + ".",
                ofWorker
                        ? "Look at that worker's machine, or restart it."
                        : "Look for a shared limit or a slow service first: more workers would not help with those.");
    }

    @Override
    public long weight(Cell cell, Survey survey) {
        return what == What.SLOWER ? cell.backlog() : cell.recent().attemptsEnded();
    }

    @Override
    public double raiseSeconds() {
        return 2.5;
    }

    /** A slow place can go some seconds with no attempt ending. */
    @Override
    public double clearSeconds() {
        return 30;
    }
}
