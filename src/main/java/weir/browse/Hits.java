package weir.browse;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.browse.Found.Hit;
import weir.browse.Found.Match;
import weir.mapping.Field;
import weir.mapping.MappedQueue;

/** What one search has found, each job under its surest match, and what of its text that leaves unanswered. */
final class Hits {
    static final int MOST_BY_NAME = 200;
    private static final int MOST_BY_ID = 10_000;

    private static final Comparator<Hit> BEST_FIRST = Comparator.comparing(Hit::match)
            .thenComparing(hit -> !hit.job().stopped())
            .thenComparing(hit -> hit.job().enqueuedAt(), Comparator.nullsLast(Comparator.reverseOrder()))
            .thenComparing(hit -> hit.job().page(), Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparing(hit -> hit.job().key());

    private final MappedQueue queue;
    private final SearchText text;
    private final Map<String, Hit> byKey = new HashMap<>();
    private List<String> tenants = List.of();
    private boolean more;

    Hits(MappedQueue queue, SearchText text) {
        this.queue = queue;
        this.text = text;
    }

    static int limit(Match match) {
        return match == Match.JOB_ID || match == Match.DOCUMENT_ID ? MOST_BY_ID : MOST_BY_NAME;
    }

    /** Takes what a query with that limit found. Listed tenants each have the limit to themselves. */
    void add(Match match, List<JobRow> found, int limit) {
        more |= found.size() >= limit;
        long room = match == Match.TENANT && !tenants.isEmpty() ? limit : limit - count(match);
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

    void setTenants(List<String> fitting) {
        tenants = fitting;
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

    /** Neither a job nor a tenant was found. */
    boolean isEmpty() {
        return byKey.isEmpty() && tenants.isEmpty();
    }

    List<String> missingIds() {
        if (count(Match.PAYLOAD) > 0) {
            return List.of();
        }
        Set<String> known = new HashSet<>(tenants);
        byKey.values().stream()
                .map(Hit::job)
                .flatMap(job -> Stream.concat(
                        Stream.of(job.key(), job.document(), job.tenant()),
                        Stream.of(job.key().split("/", -1))))
                .forEach(id -> known.add(String.valueOf(id).toLowerCase(Locale.ROOT)));
        boolean numbered = Stream.of(Field.KEY, Field.DOCUMENT)
                .anyMatch(field -> queue.jobs().has(field)
                        && queue.jobs().definition(field).type().matches("smallint|integer|bigint"));
        // What looks like an id may be part of a name that was found.
        String names = byKey.values().stream()
                .filter(hit -> hit.match().compareTo(Match.FILE_NAME) >= 0)
                .map(hit -> hit.job().fileName() + " " + hit.job().tenant())
                .collect(Collectors.joining(" "))
                .toLowerCase(Locale.ROOT);
        return Stream.concat(text.uuids().stream(), numbered ? text.numbers().stream() : Stream.empty())
                .filter(id -> !known.contains(id.replaceFirst("^0+(?=\\d+$)", "")) && !names.contains(id))
                .toList();
    }

    List<String> missingFiles() {
        if (count(Match.PAYLOAD) > 0) {
            return List.of();
        }
        // A tenant may be called "acme.com".
        return FileNames.missing(text, byKey.values()).stream()
                .filter(file -> tenants.stream().noneMatch(file::equalsIgnoreCase))
                .toList();
    }

    /** For a search that is under way or has skipped a scan, and so cannot call anything missing. */
    Found soFar(@Nullable Scan skipped) {
        return new Found(best(), tenants, List.of(), List.of(), more, skipped);
    }

    /** For a search that is over. If a limit cut it short, what it did not find may still be there. */
    Found all() {
        return more ? soFar(null) : new Found(best(), tenants, missingIds(), missingFiles(), false, null);
    }

    private List<Hit> best() {
        return byKey.values().stream().sorted(BEST_FIRST).toList();
    }

    private long count(Match match) {
        return byKey.values().stream().filter(hit -> hit.match() == match).count();
    }
}
