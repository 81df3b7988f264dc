package weir.jobs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.scan.Condition;
import weir.secrets.Secrets;
import weir.sql.Sql;

/**
 * Names the failure group of each job. The name is the "folded" error: its first line with # for each id, count
 * and file name. It goes into filters, previews and the audit.
 * Where that would show a secret, the name is the masked error and a digest, by which SQL finds the same jobs.
 */
public final class ErrorGroups {
    public static final int MAX_GROUPS = 1000;

    private static final Pattern DIGEST = Pattern.compile(" \\[group ([0-9a-f]{12})]$");

    private record Folded(String folded, String digest) {}

    private final MappedQueue queue;
    /** By digest, so that a group has one name even if its jobs are masked differently. */
    private final Map<String, String> names = new HashMap<>();

    public ErrorGroups(MappedQueue queue) {
        this.queue = queue;
    }

    /** As people read it, with an ellipsis for each part that differs from job to job. */
    public static String title(String name) {
        return DIGEST.matcher(name).replaceFirst("").replaceAll("#+", "…");
    }

    /** Only a name that hides a secret has one, and it means nothing to another process. */
    public static Optional<String> digest(String name) {
        return DIGEST.matcher(name).results().map(found -> found.group(1)).findFirst();
    }

    /** The name of each job's group, by its key. A job that has been deleted meanwhile may be absent. */
    public Map<String, String> of(Transaction transaction, List<JobRow> jobs) {
        String[] errors = jobs.stream().map(ErrorGroups::error).distinct().toArray(String[]::new);
        Condition listed = Condition.of("unnest(CAST(:errors AS text[])) AS error", "errors", errors);
        Map<String, Folded> shown = fold(transaction, "error", "error", listed);
        Map<String, Folded> stored = foldStored(
                transaction,
                jobs.stream().filter(ErrorGroups::isMasked).map(JobRow::key).toList());
        Map<String, String> groups = new HashMap<>();
        for (JobRow job : jobs) {
            Folded masked = Objects.requireNonNull(shown.get(error(job)));
            Folded group = isMasked(job) ? stored.get(job.key()) : masked;
            if (group != null) {
                if (names.size() <= MAX_GROUPS) {
                    names.putIfAbsent(group.digest(), name(group, masked.folded()));
                }
                groups.put(job.key(), names.getOrDefault(group.digest(), name(group, masked.folded())));
            }
        }
        return groups;
    }

    /** Most secrets hold a digit, so folding has taken them out already. */
    private static String name(Folded group, String masked) {
        return group.folded().equals(masked) || group.folded().equals(masked.replace(Secrets.MASK, "#"))
                ? group.folded()
                : masked + " [group " + group.digest() + "]";
    }

    private static boolean isMasked(JobRow job) {
        return job.errorLine().contains(Secrets.MASK);
    }

    private static String error(JobRow job) {
        return Objects.requireNonNullElse(job.error(), "");
    }

    private Map<String, Folded> foldStored(Transaction transaction, List<String> keys) {
        if (keys.isEmpty()) {
            return Map.of();
        }
        Condition wanted = Condition.keys(queue, keys);
        Condition rows = new Condition(queue.jobs().from() + " WHERE " + wanted.sql(), wanted.values());
        return fold(transaction, queue.jobs().keyText(), ErrorSql.start(queue), rows);
    }

    /** Folds errors in the database, with the same SQL as a group's filter, so that the two agree. */
    private static Map<String, Folded> fold(Transaction transaction, String key, String error, Condition rows) {
        return transaction
                .query(Sql.load(ErrorGroups.class, "fold")
                        .with("key", key)
                        .with("folded", ErrorSql.fold(error))
                        .with("digest", ErrorSql.DIGEST)
                        .with("rows", rows))
                .map((row, _) ->
                        Map.entry(row.getString("key"), new Folded(row.getString("folded"), row.getString("digest"))))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, (first, _) -> first));
    }
}
