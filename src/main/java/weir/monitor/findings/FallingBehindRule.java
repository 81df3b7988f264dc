package weir.monitor.findings;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.Finding.What;
import weir.model.Format;
import weir.model.Rates;
import weir.model.Severity;
import weir.model.Verdict;

/** The backlog keeps growing. That of a burst grows only while the burst arrives. */
final class FallingBehindRule implements Rule {
    /** Longer than the period of the rates, in which a burst shows after it has ended. */
    private static final double MIN_SECONDS = 14;

    private static final double LATELY_SECONDS = 3;

    @Override
    public @Nullable Claim check(Site site, boolean shown) {
        Direction direction = site.activity().direction();
        Rates rates = site.rates();
        if (direction.verdict() != Verdict.FALLING_BEHIND
                || rates == null
                || (site.is(Dimension.KIND) && !isInAGrowingLine(site))
                || site.is(Dimension.TENANT)
                || site.is(Dimension.WORKER)) {
            return null;
        }
        boolean lasts = direction.grewAt() - direction.since() >= MIN_SECONDS
                && site.now() - direction.grewAt() <= LATELY_SECONDS
                && Direction.isGrowing(site, false);
        if (!(shown ? Direction.isGrowing(site, true) : lasts)) {
            return null;
        }
        return new Claim(
                site,
                What.FALLING_BEHIND,
                Severity.WARNING,
                direction.since(),
                false,
                () -> site.describeBacklog() + ". " + rates.describeGrowth() + ".",
                advice(site));
    }

    /** Kinds share a line. One that is new to a long backlog piles up while it waits its turn, and the line is no longer. */
    private static boolean isInAGrowingLine(Site kind) {
        List<Site> queues = kind.survey().by(Dimension.QUEUE);
        return (queues.isEmpty() ? Stream.of(kind.survey().whole()) : queues.stream())
                .anyMatch(line -> line.activity().direction().verdict() == Verdict.FALLING_BEHIND
                        && kind.cells().stream().anyMatch(line::contains));
    }

    static String advice(Site site) {
        Rates rates = site.rates();
        long workers = site.activity().direction().mostAtWork();
        if (rates == null || rates.outflow() == 0 || rates.net() >= 0) {
            return "Add workers, or check that those there are still take jobs.";
        }
        double factor = rates.inflow() / rates.outflow();
        return workers == 0
                ? String.format("About %.1f times today's workers would keep up.", Math.max(1.1, factor))
                : "About " + Format.counted((long) Math.ceil(workers * factor), "worker")
                        + " would keep up, in place of " + Format.count(workers) + ".";
    }

    /** Time for a place that no worker serves to be found as such. */
    @Override
    public double raiseSeconds() {
        return 2.5;
    }

    @Override
    public boolean isSymptom() {
        return true;
    }
}
