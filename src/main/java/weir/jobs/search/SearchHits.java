package weir.jobs.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.jobs.SearchFilter;
import weir.jobs.search.SearchResult.Hit;
import weir.jobs.search.SearchResult.Match;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.scan.Condition;
import weir.scan.FullScan;
import weir.secrets.Secrets;

/** What one search has found, each job under its surest match, and what of its text that leaves unanswered. */
final class SearchHits {
    static final int MAX_BY_NAME = 200;
    private static final int MAX_BY_ID = 10_000;

    private static final Comparator<Hit> BEST_FIRST = Comparator.comparing(Hit::match)
            .thenComparing(hit -> !hit.job().stopped())
            .thenComparing(hit -> hit.job().enqueuedAt(), Comparator.nullsLast(Comparator.reverseOrder()))
            .thenComparing(hit -> hit.job().page(), Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(hit -> hit.job().key());

    private final MappedQueue queue;
    private final List<String> sought;
    private final Set<SearchTerm> open;
    private final Map<String, Hit> byKey = new HashMap<>();
    private final List<SearchLookup> matched = new ArrayList<>();
    private final List<Dimension.Value> names = new ArrayList<>();
    private boolean more;

    SearchHits(MappedQueue queue, String typed, List<SearchTerm> sought) {
        this.queue = queue;
        this.sought =
                sought.size() > 1 ? sought.stream().map(SearchTerm::text).toList() : List.of(SearchText.clean(typed));
        this.open = new LinkedHashSet<>(sought);
    }

    static int limit(Match match) {
        return match.isWholeId() ? MAX_BY_ID : MAX_BY_NAME;
    }

    /** Takes what a query with that limit found. Names that were listed each have the limit to themselves. */
    void add(SearchLookup probe, List<JobRow> found, int limit) {
        Match match = probe.match();
        if (!found.isEmpty() && !matched.contains(probe)) {
            matched.add(probe);
        }
        more |= found.size() >= limit;
        long room = names.stream().anyMatch(name -> match.equals(Match.of(name.dimension())))
                ? limit
                : limit - count(match);
        for (JobRow job : found) {
            Hit known = byKey.get(job.key());
            if (known == null || match.compareTo(known.match()) < 0) {
                if (room-- <= 0) {
                    more = true;
                    break;
                }
                byKey.put(job.key(), new Hit(job, match));
            }
        }
        more |= !hasRoomFor(match);
    }

    void addNames(Dimension dimension, List<String> fitting) {
        fitting.forEach(name -> names.add(new Dimension.Value(dimension, name)));
    }

    boolean hasRoomFor(Match match) {
        return count(match) < limit(match);
    }

    boolean hasJob(String key) {
        return byKey.containsKey(key);
    }

    boolean hasJobs() {
        return !byKey.isEmpty();
    }

    /** Neither a job nor a name was found. */
    boolean isEmpty() {
        return byKey.isEmpty() && names.isEmpty();
    }

    /** What has no answer yet. */
    List<SearchTerm> open() {
        return List.copyOf(open);
    }

    void answer(Collection<SearchTerm> answered) {
        answered.forEach(open::remove);
    }

    boolean hasMatched(SearchLookup probe) {
        return matched.contains(probe);
    }

    /**
     * For a search that is under way or has skipped a scan, and so cannot call anything missing.
     *
     * @param untried what the scan would look for
     */
    SearchResult soFar(@Nullable FullScan skipped, List<SearchLookup> untried) {
        List<SearchLookup> probes =
                Stream.concat(matched.stream(), untried.stream()).distinct().toList();
        return new SearchResult(
                best(), List.copyOf(names), List.of(), List.of(), more, skipped, searched(probes, false, List.of()));
    }

    /** For a search that is over. A text that asks for one thing only needs no word beyond its results. */
    SearchResult all() {
        List<SearchTerm> missing = open.stream()
                .filter(each -> sought.size() > 1 || (isEmpty() && each.kind() != SearchTerm.Kind.OTHER))
                .toList();
        Map<Boolean, List<String>> files = missing.stream()
                .collect(Collectors.partitioningBy(
                        each -> each.kind() == SearchTerm.Kind.FILE,
                        Collectors.mapping(each -> Secrets.known().mask(each.text()), Collectors.toList())));
        return new SearchResult(
                best(),
                List.copyOf(names),
                files.getOrDefault(false, List.of()),
                files.getOrDefault(true, List.of()),
                more,
                null,
                searched(matched, !more, missing.stream().map(SearchTerm::text).toList()));
    }

    private SearchFilter searched(List<SearchLookup> probes, boolean complete, List<String> missing) {
        return new SearchFilter(
                sought,
                probes.stream()
                        .map(SearchLookup::match)
                        .distinct()
                        .sorted()
                        .map(SearchResult.Match::words)
                        .toList(),
                complete ? byKey.size() : null,
                complete
                        ? Condition.keys(queue, "found_keys", byKey.keySet())
                        : Condition.anyOf(
                                probes.stream().map(SearchLookup::where).toList()),
                missing);
    }

    private List<Hit> best() {
        return byKey.values().stream().sorted(BEST_FIRST).toList();
    }

    private long count(Match match) {
        return byKey.values().stream().filter(hit -> hit.match().equals(match)).count();
    }
}
