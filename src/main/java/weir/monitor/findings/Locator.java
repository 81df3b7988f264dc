package weir.monitor.findings;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import weir.model.Breakdown.Cell;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.Rates;

/**
 * Picks the places to name for one rule. Trouble in one kind also shows in its queue, its tenants and the whole table,
 * and is told once: at the narrowest place that holds nearly all of it while the jobs beside it do well.
 */
record Locator(Rule rule, Survey survey, Predicate<Site> shown) {
    /** More places than this have a cause in common, and are told as one. */
    private static final int MAX_PLACES = 5;

    private static final int MAX_TENANTS_NAMED = 3;
    private static final long MIN_SUCCESSES_BESIDE = 5;

    List<Claim> claims() {
        List<Claim> chosen = inQueues();
        for (Dimension dimension : List.of(Dimension.KIND, Dimension.TENANT, Dimension.WORKER)) {
            List<Claim> narrower = claimsIn(dimension);
            narrower.sort(Comparator.comparingLong(claim -> -weight(claim.site())));
            // Only the heaviest can hold nearly all of a wider place's trouble.
            for (Claim claim : narrower.subList(0, Math.min(narrower.size(), 4 * MAX_PLACES))) {
                chosen.removeIf(wider -> accountsFor(claim.site(), wider.site()));
                if (!isWithin(claim.site(), new Area(chosen))) {
                    chosen.add(claim);
                }
            }
        }
        return chosen;
    }

    /** The whole if its trouble spares no named queue that is at work, and otherwise the queues that have it. */
    private List<Claim> inQueues() {
        Claim whole = rule.check(survey.whole(), shown.test(survey.whole()));
        List<Claim> queues = claimsIn(Dimension.QUEUE);
        if (whole == null) {
            return queues;
        }
        List<Claim> affected = new ArrayList<>();
        boolean spared = false;
        for (Site queue : survey.by(Dimension.QUEUE)) {
            Claim claim = rule.check(queue, true);
            Rates rates = queue.place().rates();
            if (claim != null) {
                affected.add(claim);
            }
            spared |= claim == null && rates != null && rates.outflow() > 0;
        }
        if (!spared && (affected.size() > 1 || shown.test(survey.whole()))) {
            return new ArrayList<>(List.of(whole));
        }
        // The whole has more evidence than one queue, which would otherwise take the finding over a little later.
        if (queues.isEmpty()) {
            return affected.size() == 1 ? affected : new ArrayList<>(List.of(whole));
        }
        return queues;
    }

    private List<Claim> claimsIn(Dimension dimension) {
        List<Claim> claims = new ArrayList<>();
        for (Site site : survey.by(dimension)) {
            Claim claim = rule.check(site, shown.test(site));
            if (claim != null) {
                claims.add(claim);
            }
        }
        return claims;
    }

    private boolean accountsFor(Site narrower, Site wider) {
        long inside = 0;
        long beside = 0;
        long successes = 0;
        for (Cell cell : wider.cells()) {
            if (narrower.contains(cell)) {
                inside += rule.weight(cell, survey);
            } else {
                beside += rule.weight(cell, survey);
                successes += cell.recent().succeeded();
            }
        }
        if (shown.test(narrower)) {
            return beside <= inside && wider.cells().stream().anyMatch(narrower::contains) && 4 * beside <= successes;
        }
        return (narrower.is(Dimension.TENANT) ? 9 : 3) * beside < inside
                && successes >= Math.max(MIN_SUCCESSES_BESIDE, 9 * beside);
    }

    /** Whether most of the trouble at a place lies in that area. In a lull, whether most of its jobs do. */
    boolean isWithin(Site site, Area area) {
        if (area.isEmpty() || area.has(site)) {
            return area.has(site);
        }
        long trouble = 0;
        long cells = 0;
        for (Cell cell : site.cells()) {
            int side = area.contains(cell) ? 1 : -1;
            trouble += side * rule.weight(cell, survey);
            cells += side;
        }
        return weight(site) > 0 ? trouble > 0 : cells > 0;
    }

    /** One claim for the whole, in the words of the heaviest, if there are too many to tell each. */
    List<Claim> folded(List<Claim> claims) {
        if (claims.size() <= (shown.test(survey.whole()) ? MAX_PLACES - 2 : MAX_PLACES)) {
            return claims;
        }
        Claim worst = claims.stream()
                .max(Comparator.comparing(Claim::severity).thenComparingLong(claim -> weight(claim.site())))
                .orElseThrow();
        Dimension.Value place = worst.site().id();
        return List.of(new Claim(
                survey.whole(),
                worst.what(),
                worst.severity(),
                worst.since(),
                false,
                () -> Format.count(claims.size()) + " places have this. The worst is "
                        + (place == null ? "the table" : place.label()) + ": "
                        + worst.evidence().get(),
                worst.advice()));
    }

    /** The site's own name, and that of the named queue which has all its trouble, if one does. */
    Map<Dimension, String> place(Site site) {
        Map<Dimension, String> place = new EnumMap<>(Dimension.class);
        String queue = survey.setting().scope();
        if (queue == null && site.is(Dimension.KIND)) {
            List<Cell> cells = site.cells();
            String first = cells.isEmpty() ? null : cells.getFirst().names().queue();
            queue = cells.stream()
                            .allMatch(cell -> Objects.equals(first, cell.names().queue()))
                    ? first
                    : null;
        }
        if (queue != null) {
            place.put(Dimension.QUEUE, queue);
        }
        if (site.id() != null) {
            place.put(site.id().dimension(), site.id().name());
        }
        return Map.copyOf(place);
    }

    /** A sentence on the tenants whose jobs are in the trouble, the most hit first; empty if none is known. */
    String hit(Site site) {
        Map<String, Long> tenants = new HashMap<>();
        for (Cell cell : site.cells()) {
            long weight = rule.weight(cell, survey);
            if (weight > 0 && cell.names().tenant() != null) {
                tenants.merge(cell.names().tenant(), weight, Long::sum);
            }
        }
        if (tenants.isEmpty() || !rule.listsTenants() || site.is(Dimension.TENANT)) {
            return "";
        }
        List<String> most = tenants.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MAX_TENANTS_NAMED)
                .map(Map.Entry::getKey)
                .toList();
        int others = tenants.size() - most.size();
        return "It hits " + String.join(", ", most)
                + (others == 0 ? "" : " and " + Format.counted(others, "more tenant")) + ".";
    }

    private long weight(Site site) {
        return site.cells().stream()
                .mapToLong(cell -> rule.weight(cell, survey))
                .sum();
    }
}
