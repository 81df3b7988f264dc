package weir.action;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import weir.browse.JobFilter;
import weir.browse.Progress;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.Source;
import weir.mapping.Attachment;
import weir.queue.JobState;
import weir.testing.TestDatabase;

/** One Weir with actions enabled and its mapping trusted, and the fixtures' ids. */
public final class Operator implements AutoCloseable {
    public static final String UPDATES = "SELECT, UPDATE ON ALL TABLES IN SCHEMA public";

    public final Actions actions;
    public final Attachment attachment;

    public Operator(Path home, Source source) {
        this(home, Profile.of(source).withActions(true));
    }

    public Operator(Path home, Profile profile) {
        attachment = Attachment.open(profile);
        Trust trust =
                new Trust(Home.in(home), Trust.fingerprint(attachment.queue().mapping()));
        actions = new Actions(attachment, () -> profile, new Journal(Home.in(home)), trust);
    }

    /** As {@code md5(seed)::uuid}. */
    public static String id(TestDatabase database, String seed) {
        return ((UUID) database.rows("SELECT md5('" + seed + "')::uuid AS id")
                        .getFirst()
                        .get("id"))
                .toString();
    }

    /** The pipeline's jobs: 1 partial, 2 running, 3 with an expired lease, 4 failed, 5 done, 6 queued. */
    public static Target jobs(TestDatabase database, int... numbers) {
        return new Target.Jobs(
                Arrays.stream(numbers).mapToObj(n -> id(database, "job" + n)).toList());
    }

    public static Target pagesOfFirst(TestDatabase database, Integer... pages) {
        return new Target.Document(id(database, "doc1"), Set.of(pages));
    }

    public static Target all(JobState... states) {
        return new Target.Matching(JobFilter.ALL.withStates(states));
    }

    public static String state(TestDatabase database, int job) {
        return text(database, "SELECT state FROM parse_jobs WHERE id = md5('job" + job + "')::uuid");
    }

    /** Such as "done 33, failed 1, queued 178". */
    public static String pageStates(TestDatabase database) {
        return text(database, "SELECT state || ' ' || count(*) FROM parse_pages GROUP BY state ORDER BY 1");
    }

    /** Every value of every job and page. */
    public static String contents(TestDatabase database) {
        return text(
                database, "SELECT j::text FROM parse_jobs j UNION ALL SELECT p::text FROM parse_pages p ORDER BY 1");
    }

    public static String text(TestDatabase database, String sql) {
        return database.rows(sql).stream()
                .flatMap(row -> row.values().stream())
                .map(String::valueOf)
                .collect(Collectors.joining(", "));
    }

    /** The six-column table with nothing in it but that many failed jobs, numbered from 1. */
    public static TestDatabase failedJobs(int count) {
        return TestDatabase.empty()
                .withParseJobs(0, 0, TestDatabase.Index.COMPOSITE)
                .execute("TRUNCATE parse_jobs; INSERT INTO parse_jobs SELECT md5('job' || n)::uuid,"
                        + " md5('doc' || n)::uuid, 'failed', 1, NULL, now() - interval '1 day' + n * interval '1 ms'"
                        + " FROM generate_series(1, " + count + ") n; ANALYZE parse_jobs");
    }

    public Preview preview(ActionKind kind, Target target) {
        return actions.preview(kind, target, ZoneOffset.UTC, Progress.NONE);
    }

    public Result apply(Preview preview) {
        return actions.apply(preview, "a test", Control.unattended());
    }

    public Result act(ActionKind kind, Target target) {
        return apply(preview(kind, target));
    }

    public Result undo(Result earlier) {
        return apply(actions.previewUndo(earlier.entry().id(), Progress.NONE));
    }

    public List<JournalEntry> journal() {
        return actions.audit().search("", Integer.MAX_VALUE).entries();
    }

    @Override
    public void close() {
        attachment.close();
    }
}
