package weir.action.preview;

import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionPlace;
import weir.action.journal.ActionRecord;
import weir.action.journal.IdSet;
import weir.action.journal.JobChange;
import weir.action.journal.Journal;
import weir.action.journal.ServerAccess;
import weir.action.journal.SkipReason;
import weir.action.liveness.CancelledRunGuard;
import weir.action.liveness.FirstSeenStore;
import weir.action.liveness.RunningJobTimer;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.rules.PageSelection;
import weir.action.rules.PreviewedJob;
import weir.action.rules.WriteStatements;
import weir.db.Batch;
import weir.db.Transaction;
import weir.db.catalog.Catalog;
import weir.db.catalog.Index;
import weir.db.catalog.Relation;
import weir.jobs.JobFilter;
import weir.jobs.list.JobReader;
import weir.jobs.search.ExactNameCheck;
import weir.jobs.search.StoredTexts;
import weir.mapping.QueueConnection;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Format;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.scan.PlannerEstimate;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.scan.TypedEquality;

/** Makes one preview: reads the target's jobs from the primary in short read-only transactions, and has each decided. */
public final class PreviewReader {
    public static final int MAX_JOBS = 500_000;

    private static final int JOBS_IN_READ = 2500;
    private static final int WHOLE_ROWS_IN_READ = 500;

    /**
     * Jobs, and what else was found of them.
     *
     * @param unpublished see {@link WriteStatements#unpublished}
     * @param lapsed see {@link CancelledRunGuard#lapsed}
     * @param server null unless the timer may need its clock
     */
    private record Found(
            List<PreviewedJob> jobs,
            Set<String> unpublished,
            Set<String> lapsed,
            @Nullable ServerAccess server) {}

    private final QueueConnection connection;

    private final Path folder;
    private final boolean trusted;
    private final PacedReader reader;
    private final MappedQueue queue;
    private final WriteStatements statements;
    private final RunningJobTimer timer;
    /** Of the first jobs that were read. */
    private final List<String> firstKeys = new ArrayList<>();

    public PreviewReader(
            QueueConnection connection, MappedQueue queue, Journal journal, boolean trusted, Progress progress) {
        this.trusted = trusted;
        this.folder = journal.folder();

        this.connection = connection;
        this.queue = queue.withoutSideTables();
        this.statements = WriteStatements.of(connection.primary(), queue);
        this.timer = new RunningJobTimer(new FirstSeenStore(journal), this.queue);
        this.reader = PacedReader.piecemeal(connection.primary(), progress);
    }

    public Preview action(ActionRequest request, ZoneId zone) {
        ActionType type = request.type();
        ActionTarget target = request.target();
        boolean pagesAreJobs = target instanceof ActionTarget.Document
                && queue.pages() == null
                && queue.jobs().has(Field.PAGE);
        Set<Integer> pages = pagesAreJobs ? Set.of() : target.pages();
        if (!pages.isEmpty() && queue.pages() == null) {
            throw new UsageException(queue.name()
                    + " has neither a pages table nor a column for \"page\". Act on the whole job or document.");
        }
        ActionPlan plan = new ActionPlan(statements, type, PageSelection.of(queue, type, pages), folder);
        Batch first = new Batch();
        Supplier<ServerAccess> access =
                ServerAccess.read(first, connection.primary().source(), queue);
        Supplier<PlannerEstimate> estimate = PlannerEstimate.of(
                first,
                queue,
                target instanceof ActionTarget.Matching(JobFilter filter) ? filter.on(queue) : Condition.FALSE);
        JobDecider decider = newDecider(
                first, plan, request.holdFor(), () -> access.get().now().atZone(zone));
        switch (target) {
            case ActionTarget.Jobs jobs -> byKey(jobs.keys(), plan, decider);
            case ActionTarget.Pages some -> byKey(List.of(some.jobKey()), plan, decider);
            case ActionTarget.Document document -> document(document, pagesAreJobs, plan, decider);
            case ActionTarget.Matching matching -> matching(matching.filter(), estimate.get(), plan, decider);
        }
        timer.save();
        if (plan.skips.containsKey(SkipReason.START_UNKNOWN.word())) {
            plan.remark(timer.advice(zone));
        }
        PreviewSummary summary = PreviewSummary.read(reader, plan, decider);
        List<Preview.Line> lines = summary.lines();
        boolean hasName = lines.size() == 1
                && !pagesAreJobs
                && !lines.getFirst().name().startsWith(lines.getFirst().job());
        ActionTarget masked = target instanceof ActionTarget.Matching(JobFilter filter)
                ? new ActionTarget.Matching(StoredTexts.masked(filter, firstKeys, reader, queue))
                : target;
        String described =
                inNamedQueue(masked.describe(zone, hasName ? lines.getFirst().name() : null));
        String shown = queue.secrets().mask(described) + (type == ActionType.HOLD ? "," + decider.untilHoldEnds() : "");
        return new Preview(type.word(), shown, access.get().queue(), null, plan, lines, summary.place());
    }

    /**
     * Plans to take back the changes that it is handed, a batch at a time.
     *
     * @param putBack the jobs that earlier undos have restored
     */
    public Preview undo(
            ServerAccess server, ActionRecord earlier, Consumer<Consumer<List<JobChange>>> batches, IdSet putBack) {
        ActionPlan plan = new ActionPlan(statements, null, PageSelection.writtenBy(queue, List.of()), folder);
        JobDecider decider =
                newDecider(new Batch(), plan, Duration.ZERO, () -> server.now().atZone(ZoneOffset.UTC));
        List<JobChange> waiting = new ArrayList<>();
        batches.accept(batch -> {
            waiting.addAll(batch);
            // A paced action has many small batches. Deleted rows are held whole, and may be large.
            if (waiting.size() >= (batch.stream().anyMatch(JobChange::deleted) ? WHOLE_ROWS_IN_READ : JOBS_IN_READ)) {
                undo(waiting, decider, putBack);
                waiting.clear();
            }
        });
        undo(waiting, decider, putBack);
        String named = earlier.queue().namedQueue();
        if (named == null && connection.queue().jobs().scope() != null) {
            plan.remark("An undo takes back the action's own jobs, whichever named queue they are in.");
        }
        String target = "the " + earlier.action() + " of " + earlier.target();
        ActionPlace place = server.queue().within(named);
        PreviewSummary summary = PreviewSummary.read(reader, plan, decider);
        return new Preview("undo", target, place, earlier.id(), plan, summary.lines(), summary.place());
    }

    private void undo(List<JobChange> changes, JobDecider decider, IdSet putBack) {
        reader.readInParts(changes, JOBS_IN_READ, this::readChanged, (part, found) -> {
            Map<String, PreviewedJob> jobs =
                    found.jobs().stream().collect(Collectors.toMap(PreviewedJob::key, Function.identity()));
            for (JobChange change : part) {
                String job = change.job();
                decider.decideUndo(
                        change,
                        jobs.get(job),
                        putBack.contains(job),
                        found.lapsed().contains(job),
                        found.unpublished().contains(job));
            }
            decider.flush();
        });
    }

    private Found readChanged(Transaction transaction, List<JobChange> changes) {
        List<String> keys = changes.stream().map(JobChange::job).toList();
        PageSelection pages = PageSelection.writtenBy(queue, changes);
        return new Found(
                distinct(
                        PreviewedJob.among(transaction, queue, pages, MappedAction.PLAIN, Condition.keys(queue, keys))),
                statements.unpublished(transaction, keys),
                new CancelledRunGuard(statements).lapsed(transaction, changes),
                null);
    }

    /** Takes keys as someone typed them. They may match no job, or not even be of the key's type. */
    private void byKey(List<String> keys, ActionPlan plan, JobDecider decider) {
        requireWithinLimit(keys.size());
        MappedTable jobs = queue.jobs();
        Set<String> met = new HashSet<>();
        List<String> unknown = new ArrayList<>();
        reader.readInParts(
                keys,
                JOBS_IN_READ,
                (transaction, part) -> read(transaction, plan, TypedEquality.of(jobs, Field.KEY, part)),
                (part, found) -> {
                    decideAll(found, decider, job -> met.add(TypedEquality.plainKey(jobs, job)));
                    part.stream()
                            .filter(key -> met.add(TypedEquality.plainKey(jobs, key)))
                            .forEach(unknown::add);
                });
        new ExactNameCheck(connection, reader.progress()).requireIds(Field.KEY, unknown);
        unknown.forEach(key -> plan.skip(key, SkipReason.NOT_FOUND));
    }

    private void document(ActionTarget.Document document, boolean pagesAreJobs, ActionPlan plan, JobDecider decider) {
        MappedTable jobs = queue.jobs();
        if (!jobs.has(Field.DOCUMENT)) {
            throw new UsageException(queue.name() + " has no column for \"document\". Name the job instead.");
        }
        Condition its = TypedEquality.of(jobs, Field.DOCUMENT, List.of(document.id()));
        if (!pagesAreJobs || document.pages().isEmpty()) {
            decideAll(reader.read(transaction -> read(transaction, plan, its)), decider, _ -> true);
            return;
        }
        for (int page : document.pages().stream().sorted().toList()) {
            Condition thatPage = its.and(Condition.of(jobs.sql(Field.PAGE) + " = " + page));
            Found found = reader.read(transaction -> read(transaction, plan, thatPage));
            decideAll(found, decider, _ -> true);
            if (found.jobs().isEmpty()) {
                plan.skip("page " + page, SkipReason.NO_SUCH_PAGE);
            }
        }
    }

    /** The walk may be on a standby, and takes a while, so the primary is asked whether each job still matches. */
    private void matching(JobFilter filter, PlannerEstimate estimate, ActionPlan plan, JobDecider decider) {
        if (filter.searched() != null) {
            filter.searched().missing().forEach(entry -> plan.skip(entry, SkipReason.NOT_FOUND));
        }
        Condition matches = filter.on(queue);
        if (estimate.isCheap(StepSize.USUAL) && estimate.rows() < JOBS_IN_READ) {
            Found few = reader.readIfQuick(transaction -> read(transaction, plan, matches, JOBS_IN_READ));
            if (few != null && few.jobs().size() < JOBS_IN_READ) {
                decideAll(few, decider, _ -> true);
                return;
            }
        }
        List<String> keys = new JobReader(connection)
                .keys(filter, MAX_JOBS + 1, PreviewReader::requireWithinLimit, reader.progress());
        reader.readInParts(
                keys,
                JOBS_IN_READ,
                (transaction, part) ->
                        read(transaction, plan, Condition.keys(queue, part).and(matches)),
                (_, found) -> decideAll(found, decider, _ -> true));
    }

    /** Hands the decider the jobs whose keys pass the test. */
    private void decideAll(Found found, JobDecider decider, Predicate<String> wanted) {
        ServerAccess clock = found.server();
        for (PreviewedJob job : found.jobs()) {
            PreviewedJob timed = clock == null ? job : timer.observe(job, clock);
            if (firstKeys.size() < StoredTexts.MAX_JOBS) {
                firstKeys.add(job.key());
            }
            if (wanted.test(job.key())) {
                decider.decide(timed, found.unpublished().contains(job.key()));
            }
        }
        decider.flush();
    }

    private Found read(Transaction transaction, ActionPlan plan, Condition jobs) {
        return read(transaction, plan, jobs, Integer.MAX_VALUE);
    }

    private Found read(Transaction transaction, ActionPlan plan, Condition jobs, int limit) {
        Batch batch = new Batch();
        List<PreviewedJob> found = PreviewedJob.among(batch, queue, plan.pageSelection(), plan.action(), jobs, limit);
        Supplier<ServerAccess> clock = queue.liveness().longestUnwritten() == null
                ? null
                : ServerAccess.read(batch, connection.primary().source(), queue);
        transaction.run(batch);
        List<String> revivable = plan.type().move().revives()
                ? found.stream().map(PreviewedJob::key).toList()
                : List.of();
        return new Found(
                distinct(found),
                statements.unpublished(transaction, revivable),
                Set.of(),
                clock == null ? null : clock.get());
    }

    private List<PreviewedJob> distinct(List<PreviewedJob> found) {
        Set<String> keys = new HashSet<>();
        for (PreviewedJob job : found) {
            if (!keys.add(job.key())) {
                throw new UsageException("Several rows of " + queue.name() + " have the key \""
                        + job.key()
                        + "\", so an action cannot tell them apart. Give the mapping a \"key\" that is unique.");
            }
        }
        return found;
    }

    private String inNamedQueue(String target) {
        String name = queue.jobs().scope();
        if (name == null) {
            return target;
        }
        // Without the comma, "in the error in the queue" would read as one phrase.
        String separator = target.contains(", ") || target.contains(" in the ") ? ", " : " ";
        return target + separator + "in the queue \"" + name + "\"";
    }

    private static void requireWithinLimit(int jobs) {
        if (jobs > MAX_JOBS) {
            throw new UsageException("That is more than " + Format.counted(MAX_JOBS, "job")
                    + ", the most that one action takes. Narrow it by time or " + Dimension.anyFilter()
                    + ", and act on each part.");
        }
    }

    /** Reads the table's definition, along with what is in the batch already. */
    private JobDecider newDecider(Batch batch, ActionPlan plan, Duration holdFor, Supplier<ZonedDateTime> now) {
        Relation table = queue.jobs().relation();
        Supplier<List<Relation.Column>> columns = Catalog.columns(batch, table);
        Supplier<List<Index>> btrees = Catalog.btrees(batch, table);
        Supplier<List<Index>> unique = Catalog.uniqueIndexes(batch, table);
        reader.run(batch);
        ForecastQuery forecast = new ForecastQuery(plan, trusted, columns.get());
        ColumnOrder order = ColumnOrder.of(btrees.get(), queue);
        MappedQueue line = order != null && order.acrossQueues() ? connection.whole() : queue;
        return new JobDecider(
                plan,
                new ConflictFinder(reader, forecast, UniqueIndex.of(unique.get())),
                new PlaceInLineFinder(reader, line, forecast, order),
                new PlacementFinder(reader, line, columns.get(), now.get().toInstant(), holdFor),
                now.get());
    }
}
