package weir.jobs.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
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
import weir.model.Field;
import weir.scan.Condition;
import weir.scan.FullScan;
import weir.secrets.Secrets;

/** Collects what one search finds: each job under its surest match, and the terms that no job has answered yet. */
final class SearchHits {
    static final int MAX_BY_NAME = 200;
    private static final int MAX_BY_ID = 10_000;

    private static final Comparator<Hit> BEST_FIRST = Comparator.comparing(Hit::match)
            .thenComparing(hit -> !hit.job().stopped())
            .thenComparing(hit -> hit.job().enqueuedAt(), Comparator.nullsLast(Comparator.reverseOrder()))
            .thenComparing(hit -> hit.job().page(), Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(hit -> hit.job().key());

    private final MappedQueue queue;
    private final SearchText text;
    private final List<String> sought;
    private final Set<SearchTerm> unanswered;
    /** The unanswered terms, and the entries of a list that were found only as part of a file name. */
    private final Set<SearchTerm> notFoundWhole;

    private final Map<String, Hit> byKey = new HashMap<>();
    private final List<SearchLookup> matched = new ArrayList<>();
    private final List<Dimension.Value> names = new ArrayList<>();
    private boolean more;

    SearchHits(MappedQueue queue, String typed, SearchText text, List<SearchTerm> sought) {
        this.text = text;
        this.queue = queue;
        this.sought =
                sought.size() > 1 ? sought.stream().map(SearchTerm::text).toList() : List.of(SearchText.clean(typed));
        this.unanswered = new LinkedHashSet<>(sought);
        this.notFoundWhole = new LinkedHashSet<>(sought);
    }

    static int limit(Match match) {
        return match.isWholeId() ? MAX_BY_ID : MAX_BY_NAME;
    }

    /** Takes what a query with that limit found. Names that were listed each have the limit to themselves. */
    void add(SearchLookup lookup, List<JobRow> found, int limit) {
        Match match = lookup.match();
        if (!found.isEmpty() && !matched.contains(lookup)) {
            matched.add(lookup);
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

    List<SearchTerm> unanswered() {
        return List.copyOf(unanswered);
    }

    List<SearchTerm> notFoundWhole() {
        return List.copyOf(notFoundWhole);
    }

    void answer(Match match, Collection<SearchTerm> answered) {
        answered.forEach(unanswered::remove);
        if (isInFilter(match)) {
            answered.forEach(notFoundWhole::remove);
        }
    }

    /** Results show partial matches for a list's entries, but in a filter, and so in a write, each means a whole name. */
    private boolean isInFilter(Match match) {
        return sought.size() == 1 || !match.equals(Match.PART_OF_NAME);
    }

    boolean hasMatched(SearchLookup lookup) {
        return matched.contains(lookup);
    }

    /**
     * For a search that is under way or has skipped a scan, and so cannot call anything missing.
     *
     * @param untried what the scan would look for
     */
    SearchResult soFar(@Nullable FullScan skipped, List<SearchLookup> untried) {
        List<SearchLookup> lookups =
                Stream.concat(matched.stream(), untried.stream()).distinct().toList();
        return new SearchResult(
                best(), List.copyOf(names), List.of(), List.of(), more, skipped, searched(lookups, false, List.of()));
    }

    /** For a search that is over. */
    SearchResult finished() {
        Map<Boolean, List<String>> files = missing(unanswered)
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
                searched(
                        matched,
                        !more,
                        missing(notFoundWhole).map(SearchTerm::text).toList()));
    }

    /** A single term is reported as missing only if it is an id or a file name and nothing was found. */
    private Stream<SearchTerm> missing(Set<SearchTerm> terms) {
        return terms.stream().filter(each -> sought.size() > 1 || (isEmpty() && each.kind() != SearchTerm.Kind.OTHER));
    }

    private SearchFilter searched(List<SearchLookup> tried, boolean complete, List<String> missing) {
        List<SearchLookup> lookups =
                tried.stream().filter(lookup -> isInFilter(lookup.match())).toList();
        List<String> keys = byKey.values().stream()
                .filter(hit -> isInFilter(hit.match()))
                .map(hit -> hit.job().key())
                .toList();
        Map<Field, Condition> inexact = new EnumMap<>(Field.class);
        lookups.forEach(lookup -> inexact.merge(lookup.field(), lookup.inexact(text), Condition::or));
        inexact.values().removeIf(Condition.FALSE::equals);
        return new SearchFilter(
                sought,
                lookups.stream()
                        .sorted(Comparator.comparing(SearchLookup::match))
                        .map(SearchLookup::describe)
                        .distinct()
                        .toList(),
                complete ? keys.size() : null,
                complete
                        ? Condition.keys(queue, "found_keys", keys)
                        : Condition.anyOf(
                                lookups.stream().map(SearchLookup::where).toList()),
                missing,
                inexact,
                lookups.stream().allMatch(lookup -> lookup.whole().equals(lookup.where()))
                        ? Condition.TRUE
                        : Condition.anyOf(
                                lookups.stream().map(SearchLookup::whole).toList()),
                best().stream()
                        .filter(hit -> hit.match().equals(Match.PAYLOAD))
                        .limit(StoredTexts.MAX_JOBS)
                        .map(hit -> hit.job().key())
                        .toList());
    }

    private List<Hit> best() {
        return byKey.values().stream().sorted(BEST_FIRST).toList();
    }

    private long count(Match match) {
        return byKey.values().stream().filter(hit -> hit.match().equals(match)).count();
    }
}
