package weir.monitor.findings;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.model.Dimension;
import weir.model.EpochSeconds;
import weir.model.Finding;
import weir.model.Format;
import weir.model.Rates;

/** The findings of one rule over time. Each is shown once it has held a while, and outlasts a short lull. */
final class RuleFindings {
    /** The tenants are named afresh only this often, so that the sentence can be read. */
    private static final double HIT_SECONDS = 10;

    /** A finding outlasts a gap in the readings that is shorter than this, until the rates are known again. */
    private static final double MAX_GAP_SECONDS = 60;

    private static final class Entry {
        final double raisedAt;
        double heldAt;
        Claim claim;
        String hit = "";
        double hitAt;

        @Nullable
        Finding shown;

        Entry(Claim claim, double now) {
            this.claim = claim;
            raisedAt = now;
        }

        /** The finding keeps its start and its worst severity for as long as it is shown. */
        void show(Locator locator, double now) {
            Finding before = shown;
            if (hit.isEmpty() || now - hitAt >= HIT_SECONDS) {
                hit = Format.printable(locator.hit(claim.site()));
                hitAt = now;
            }
            shown = new Finding(
                    claim.what(),
                    before != null && before.severity().compareTo(claim.severity()) > 0
                            ? before.severity()
                            : claim.severity(),
                    locator.place(claim.site()),
                    before != null ? before.since() : EpochSeconds.instant(Math.min(now, claim.since())),
                    Format.printable(claim.evidence().get()),
                    hit,
                    claim.advice());
        }
    }

    private final Rule rule;
    private boolean first = true;
    private boolean afterGap;
    private final Map<Dimension.@Nullable Value, Entry> entries = new HashMap<>();

    RuleFindings(Rule rule) {
        this.rule = rule;
    }

    void sawGap() {
        afterGap = true;
    }

    /** Returns those to show now, and adds to {@code causes} the claims that account for waiting jobs. */
    List<Finding> next(Survey survey, List<Claim> causes) {
        double now = survey.now();
        if (afterGap) {
            entries.values()
                    .removeIf(entry -> entry.shown == null
                            || rule.clearSeconds() == 0
                            || Math.abs(now - entry.heldAt) > MAX_GAP_SECONDS + rule.clearSeconds());
            entries.values().forEach(entry -> entry.heldAt = now + Rates.MEAN_SECONDS);
            afterGap = false;
        }
        Locator locator = new Locator(rule, survey, this::isShown);
        Area explaining = new Area(rule.isSymptom() ? causes : List.of());
        List<Claim> claims = locator.claims();
        claims.removeIf(claim -> locator.isWithin(claim.site(), explaining));
        claims.stream().filter(Claim::isCause).forEach(causes::add);
        List<Claim> current = new ArrayList<>();
        for (Claim claim : locator.folded(claims)) {
            Entry entry = entries.computeIfAbsent(claim.site().id(), _ -> new Entry(claim, now));
            entry.claim = claim;
            entry.heldAt = now;
            if (first || entry.shown != null || now - entry.raisedAt >= rule.raiseSeconds()) {
                entry.show(locator, now);
                current.add(claim);
            }
        }

        first = false;
        // One that another has taken over goes at once.
        entries.values()
                .removeIf(entry -> entry.heldAt != now
                        && (entry.shown == null
                                || now - entry.heldAt >= rule.clearSeconds()
                                || locator.isWithin(entry.claim.site(), explaining)
                                || current.stream().anyMatch(claim -> overlap(locator, claim, entry.claim))));
        List<Finding> findings = new ArrayList<>();
        for (Entry entry : entries.values()) {
            if (entry.shown != null) {
                findings.add(entry.shown);
            }
        }
        return findings;
    }

    private static boolean overlap(Locator locator, Claim one, Claim other) {
        return locator.isWithin(one.site(), new Area(List.of(other)))
                || locator.isWithin(other.site(), new Area(List.of(one)));
    }

    private boolean isShown(Site site) {
        Entry entry = entries.get(site.id());
        return entry != null && entry.shown != null;
    }
}
