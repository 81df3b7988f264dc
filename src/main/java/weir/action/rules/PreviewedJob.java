package weir.action.rules;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Transaction;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.ClaimDeadline;
import weir.mapping.resolve.Liveness.Hold;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.scan.Condition;
import weir.sql.Sql;

/**
 * A job as a preview read it: its row, its worker's hold on it, its pages and what the mapping's rules say of it.
 */
public record PreviewedJob(
        RowVersion row,
        @Nullable String document,
        JobState state,
        Hold hold,
        PageCounts pages,
        Ruling ruling,
        Line line) {

    private static final Sql JOBS = Sql.load(PreviewedJob.class, "seen");
    private static final Sql PAGES = Sql.load(PreviewedJob.class, "page-counts");
    private static final String NO_PAGES = "SELECT '{0,0,0,0,0,0,0,0}'::int[] AS counts, 0 AS versions";

    /** The named queue that a job is in, and its priority there. */
    public record Line(@Nullable String queue, @Nullable Long priority) {}

    /**
     * A job's pages, as an action bears on them.
     *
     * @param chosen those that the target names, or all
     * @param eligible the chosen ones that the action applies to
     * @param changing the eligible ones, and any that a dead worker left running
     * @param redone the changing ones that are done
     * @param leased under a live lease of their own: running, or cancelled as they ran
     * @param versions the sum of the changing ones' row versions, which a write to any of them moves
     */
    public record PageCounts(
            int chosen,
            int eligible,
            int changing,
            int redone,
            int cancelledLeft,
            int failedLeft,
            int runningLeft,
            int leased,
            long versions) {
        public static final PageCounts NONE = new PageCounts(0, 0, 0, 0, 0, 0, 0, 0, 0);

        static PageCounts read(ResultSet row) throws SQLException {
            Integer[] n = (Integer[]) row.getArray("counts").getArray();
            return new PageCounts(n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], row.getLong("page_versions"));
        }
    }

    /**
     * What the mapping says of the action on this job.
     *
     * @param early if it is scheduled, it may be made due now
     */
    public record Ruling(boolean early, MappedAction.@Nullable Rule skip, List<MappedAction.Rule> notes) {
        static Ruling read(ResultSet row, MappedAction action) throws SQLException {
            Integer skip = row.getObject("first_skip", Integer.class);
            Boolean[] noted = (Boolean[]) row.getArray("noted").getArray();
            return new Ruling(
                    row.getBoolean("early"),
                    skip == null ? null : action.skips().get(skip),
                    IntStream.range(0, noted.length)
                            .filter(i -> noted[i])
                            .mapToObj(action.notes()::get)
                            .toList());
        }
    }

    public static List<PreviewedJob> among(
            Transaction transaction, MappedQueue queue, PageSelection selection, MappedAction action, Condition jobs) {
        Batch batch = new Batch();
        List<PreviewedJob> found = among(batch, queue, selection, action, jobs, Integer.MAX_VALUE);
        transaction.run(batch);
        return found;
    }

    /** The list is filled when the batch runs. */
    public static List<PreviewedJob> among(
            Batch batch, MappedQueue queue, PageSelection selection, MappedAction action, Condition jobs, int limit) {
        ClaimDeadline claim = queue.liveness().claim();
        Sql sql = JOBS.with(RowVersion.fragments(queue.jobs()))
                .with("document_join", queue.documentJoin())
                .with("page_counts", pageCounts(queue, selection))
                .with("deadline", Objects.requireNonNullElse(claim.deadline(), "NULL::timestamptz"))
                .with("unclaimed", claim.unclaimed())
                .with(Map.of("early", action.early(), "first_skip", action.firstSkip(), "noted", action.noted()))
                .with("wanted", jobs);
        return batch.query(sql.bind("limit", limit), row -> read(row, queue.jobs(), action))
                .rows();
    }

    private static String pageCounts(MappedQueue queue, PageSelection selection) {
        MappedTable pages = queue.pages();
        if (pages == null) {
            return NO_PAGES;
        }
        Map<String, String> slots = RowVersion.fragments(pages);
        for (JobState state : List.of(JobState.DONE, JobState.CANCELLED, JobState.RUNNING, JobState.FAILED)) {
            slots.put(state.word(), pages.inStates(List.of(state)));
        }
        List<JobState> held = queue.mapping().workersHonourCancel()
                ? List.of(JobState.RUNNING, pages.stateAfterCancel())
                : List.of(JobState.RUNNING);
        return PAGES.with(slots)
                .with("held", pages.inStates(held))
                .with("key", queue.jobs().sql(Field.KEY))
                .with("chosen", selection.chosen())
                .with("eligible", selection.eligible())
                .with("changing", selection.changing())
                .text();
    }

    private static PreviewedJob read(ResultSet result, MappedTable table, MappedAction action) throws SQLException {
        RowVersion row = RowVersion.read(result);
        JobState state = table.stateOf(row.values().state());
        return new PreviewedJob(
                row,
                result.getString("document"),
                state == JobState.QUEUED && result.getBoolean("ready_ahead") ? JobState.SCHEDULED : state,
                new Hold(
                        result.getBoolean("overdue"),
                        result.getObject("before_deadline") != null,
                        result.getBoolean("before_deadline"),
                        result.getBoolean("unclaimed")),
                PageCounts.read(result),
                Ruling.read(result, action),
                new Line(result.getString("named_queue"), result.getObject("priority", Long.class)));
    }

    public String key() {
        return row.job();
    }

    public boolean workerIsDead() {
        return state == JobState.RUNNING && hold.workerIsDead();
    }

    public boolean startUnknown() {
        return state == JobState.RUNNING && hold.startUnknown();
    }

    /** It is running, and its row does not tell since when. */
    public boolean runsUntimed() {
        return state == JobState.RUNNING && !hold.hasDeadline();
    }

    /** The same job, once Weir has itself seen it run for a whole timeout. */
    public PreviewedJob timedOut() {
        return new PreviewedJob(row, document, state, Hold.TIMED_OUT, pages, ruling, line);
    }
}
