package weir.jobs;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Condition;
import weir.sql.Sql;

/** A job's error as SQL: its own or, where it has none, that of its first failed page. Always cut short. */
public final class ErrorSql {
    /** How far into an error a filter looks. */
    private static final int SEARCHED_LENGTH = 10_000;

    private static final int SHOWN_LENGTH = 300;

    /** A digest of the column "folded". Its salt is random and never stored, so no password can be guessed from an audit entry. */
    static final String DIGEST =
            "left(encode(sha256(convert_to('" + UUID.randomUUID() + "' || folded, 'UTF8')), 'hex'), 12)";

    private ErrorSql() {}

    public static String start(MappedQueue queue) {
        return start(queue, SHOWN_LENGTH);
    }

    private static String start(MappedQueue queue, int characters) {
        String own = "left(" + queue.jobs().sql(Field.ERROR) + "::text, " + characters + ")";
        MappedTable pages = queue.pages();
        if (pages == null || !pages.has(Field.ERROR)) {
            return own;
        }
        return Sql.load(ErrorSql.class, "error")
                .with("own", own)
                .with("characters", String.valueOf(characters))
                .with("stopped", queue.jobs().inStates(JobRow.STOPPED))
                .with("key", queue.jobs().sql(Field.KEY))
                .with("pages", pages.from())
                .with("page", pages.sql(Field.PAGE))
                .with("page_job", pages.sql(Field.JOB))
                .with("page_error", pages.sql(Field.ERROR))
                .with("page_failed", pages.inStates(List.of(JobState.FAILED)))
                .text();
    }

    static Condition contains(MappedQueue queue, String text) {
        return Condition.of(
                "strpos(lower(" + start(queue, SEARCHED_LENGTH) + "), lower(:error_text)) > 0", "error_text", text);
    }

    /**
     * True of the errors of those {@link ErrorGroups groups}. Lists and actions share it, so "retry this group" means
     * what was shown.
     */
    static Condition inGroups(MappedQueue queue, Set<String> names) {
        String sql = Sql.load(ErrorSql.class, "in-groups")
                .with("digest", DIGEST)
                .with("folded", fold(start(queue)))
                .text();
        String[] digests = names.stream()
                .flatMap(name -> ErrorGroups.digest(name).stream())
                .toArray(String[]::new);
        return new Condition(sql, Map.of("failure_groups", names.toArray(String[]::new), "group_digests", digests));
    }

    /** The error's first line, with # for each id, count and file name. */
    static String fold(String start) {
        return Sql.load(ErrorSql.class, "folded-error").with("error", start).text();
    }
}
