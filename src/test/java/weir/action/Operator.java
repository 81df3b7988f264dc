package weir.action;

import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionControl;
import weir.action.write.ActionResult;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.jobs.JobFilter;
import weir.mapping.QueueConnection;
import weir.model.JobState;
import weir.scan.Progress;
import weir.store.AppFolders;
import weir.testing.TestDatabase;

/** One Weir with actions enabled and its mapping trusted, and the fixtures' ids. */
public final class Operator implements AutoCloseable {
    public static final String UPDATES = "SELECT, UPDATE ON ALL TABLES IN SCHEMA public";

    public final ActionService actions;
    public final QueueConnection connection;

    public Operator(Path home, Source source) {
        this(home, Profile.of(source).withActions(true));
    }

    public Operator(Path home, Profile profile) {
        connection = QueueConnection.open(profile);
        TrustedMappings trust = new TrustedMappings(
                AppFolders.in(home),
                TrustedMappings.fingerprint(connection.queue().mapping()));
        actions = new ActionService(connection, () -> profile, new Journal(AppFolders.in(home)), trust);
    }

    /** As {@code md5(seed)::uuid}. */
    public static String id(TestDatabase database, String seed) {
        return ((UUID) database.rows("SELECT md5('" + seed + "')::uuid AS id")
                        .getFirst()
                        .get("id"))
                .toString();
    }

    /** The pipeline's jobs: 1 partial, 2 running, 3 with an expired lease, 4 failed, 5 done, 6 queued. */
    public static ActionTarget jobs(TestDatabase database, int... numbers) {
        return new ActionTarget.Jobs(
                Arrays.stream(numbers).mapToObj(n -> id(database, "job" + n)).toList());
    }

    public static ActionTarget pagesOfFirst(TestDatabase database, Integer... pages) {
        return new ActionTarget.Document(id(database, "doc1"), Set.of(pages));
    }

    public static ActionTarget all(JobState... states) {
        return new ActionTarget.Matching(JobFilter.ALL.withStates(states));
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

    /** Those that the mapping allows. */
    public List<ActionType> possibleActions() {
        ActionRules rules = new ActionRules(connection.checkDelivery());
        return Arrays.stream(ActionType.values())
                .filter(type -> rules.refusal(type) == null)
                .toList();
    }

    public Preview preview(ActionType kind, ActionTarget target) {
        return actions.preview(new ActionRequest(kind, target), ZoneOffset.UTC, Progress.NONE);
    }

    public ActionResult apply(Preview preview) {
        return actions.apply(preview, "a test", unattended());
    }

    public ActionResult act(ActionType kind, ActionTarget target) {
        return apply(preview(kind, target));
    }

    public ActionResult undo(ActionResult earlier) {
        return apply(actions.previewUndo(earlier.entry().id(), Progress.NONE));
    }

    public List<JournalEntry> journal() {
        return actions.audit().search("", Integer.MAX_VALUE).entries();
    }

    @Override
    public void close() {
        connection.close();
    }

    /** Runs an action at full speed, with no one watching. */
    public static ActionControl unattended() {
        return new ActionControl(Double.POSITIVE_INFINITY, _ -> {});
    }
}
