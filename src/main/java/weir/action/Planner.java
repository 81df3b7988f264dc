package weir.action;

import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.browse.Condition;
import weir.browse.Equality;
import weir.browse.JobFilter;
import weir.browse.Jobs;
import weir.browse.Progress;
import weir.browse.Steps;
import weir.connect.Database;
import weir.connect.Secrets;
import weir.connect.Transaction;
import weir.mapping.Attachment;
import weir.mapping.Field;
import weir.mapping.MappedAction;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.Format;
import weir.queue.UsageException;

/** Reads from the primary what one preview needs, in short read-only transactions. */
final class Planner {
    static final int MOST_JOBS = 500_000;

    private static final int JOBS_IN_READ = 2500;
    private static final int WHOLE_ROWS_IN_READ = 500;

    /**
     * Jobs, and what else was found of them in the same transaction.
     *
     * @param unpublished see {@link Statements#unpublished}
     * @param lapsed see {@link CancelledRuns#lapsed}
     * @param server null unless one of the jobs concerns the vigil
     */
    private record Found(
            List<Seen> jobs,
            Set<String> unpublished,
            Set<String> lapsed,
            @Nullable Access server) {
        void forEach(Vigil vigil, Decider decide) {
            jobs.forEach(job -> decide.each()
                    .accept(
                            server == null ? job : vigil.judge(job, server),
                            unpublished.contains(job.row().job())));
            decide.decisions().flush();
        }
    }

    /** What hears of each job that is found, and of whether it is unpublished. */
    private record Decider(BiConsumer<Seen, Boolean> each, Decisions decisions) {}

    private final Attachment attachment;
    private final Access server;
    private final Path folder;
    private final boolean trusted;
    private final Database primary;
    private final Steps steps;
    private final MappedQueue queue;
    private final Statements statements;
    private final CancelledRuns cancelledRuns;
    private final Vigil vigil;
    private final Progress progress;

    Planner(
            Attachment attachment,
            MappedQueue queue,
            Access server,
            Journal journal,
            boolean trusted,
            Progress progress) {
        this.trusted = trusted;
        this.folder = journal.folder();
        this.server = server;
        this.attachment = attachment;
        this.primary = attachment.primary();
        this.queue = queue;
        this.statements = new Statements(queue, Rules.fit(primary, queue));
        this.cancelledRuns = new CancelledRuns(statements);
        this.vigil = new Vigil(new Sightings(journal), queue);
        this.progress = progress;
        this.steps = new Steps(primary, progress);
    }

    Preview action(ActionKind kind, Target target, ZoneId zone) {
        boolean pagesAreJobs = target instanceof Target.Document
                && queue.pages() == null
                && queue.jobs().has(Field.PAGE);
        Set<Integer> pages = pagesAreJobs ? Set.of() : target.pages();
        if (!pages.isEmpty() && queue.pages() == null) {
            throw new UsageException(queue.name()
                    + " has neither a pages table nor a column for \"page\". Act on the whole job or document.");
        }
        Plan plan = new Plan(statements, kind, PageChoice.of(queue, kind, pages), new StepList(folder));
        Decisions decisions = decisions(plan, zone);
        Decider decide = new Decider((job, unpublished) -> decisions.decide(kind, job, pages, unpublished), decisions);
        switch (target) {
            case Target.Jobs jobs -> typed(jobs.keys(), plan, decide);
            case Target.Pages some -> typed(List.of(some.jobKey()), plan, decide);
            case Target.Document document -> document(document, pagesAreJobs, plan, decide);
            case Target.Matching matching -> matching(matching.filter(), plan, decide);
        }
        vigil.end();
        if (plan.skips().containsKey(Skip.START_UNKNOWN.word())) {
            plan.remark(vigil.advice(zone));
        }
        List<Preview.Line> lines = named(plan.lines());
        boolean hasName = lines.size() == 1
                && !pagesAreJobs
                && !lines.getFirst().name().startsWith(lines.getFirst().job());
        String named = queue.jobs().scope();
        String described = target.describe(zone, hasName ? lines.getFirst().name() : null)
                + (named == null ? "" : " in the queue \"" + named + "\"");
        return new Preview(
                new Preview.Request(
                        kind.word(),
                        Secrets.of(queue.mapping().secretKeys()).mask(described),
                        server.queue(),
                        null,
                        !pages.isEmpty()),
                plan,
                lines,
                decisions.overtaking());
    }

    /**
     * Plans to take back the changes that it is handed, a batch at a time.
     *
     * @param putBack the jobs that earlier undos have restored
     */
    Preview undo(Intent earlier, Consumer<Consumer<List<JobChange>>> batches, IdSet putBack) {
        Plan plan = new Plan(statements, null, PageChoice.writtenBy(queue, List.of()), new StepList(folder));
        Decisions decisions = decisions(plan, ZoneOffset.UTC);
        List<JobChange> waiting = new ArrayList<>();
        batches.accept(batch -> {
            waiting.addAll(batch);
            // A paced action has many small batches. Deleted rows are held whole, and may be large.
            if (waiting.size() >= (batch.stream().anyMatch(JobChange::deleted) ? WHOLE_ROWS_IN_READ : JOBS_IN_READ)) {
                undo(waiting, decisions, putBack);
                waiting.clear();
            }
        });
        undo(waiting, decisions, putBack);
        String named = earlier.queue().namedQueue();
        if (named == null && attachment.queue().jobs().scope() != null) {
            plan.remark("An undo takes back the action's own jobs, whichever named queue they are in.");
        }
        String target = "the " + earlier.action() + " of " + earlier.target();
        return new Preview(
                new Preview.Request("undo", target, server.queue().within(named), earlier.id(), false),
                plan,
                named(plan.lines()),
                decisions.overtaking());
    }

    private void undo(List<JobChange> changes, Decisions decisions, IdSet putBack) {
        steps.readInParts(
                changes,
                JOBS_IN_READ,
                (transaction, part) -> {
                    List<String> keys = part.stream().map(JobChange::job).toList();
                    return new Found(
                            seen(
                                    transaction,
                                    PageChoice.writtenBy(queue, part),
                                    MappedAction.PLAIN,
                                    Condition.keys(queue, keys)),
                            statements.unpublished(transaction, keys),
                            cancelledRuns.lapsed(transaction, part),
                            null);
                },
                (part, found) -> {
                    Map<String, Seen> jobs = found.jobs().stream()
                            .collect(Collectors.toMap(job -> job.row().job(), Function.identity()));
                    for (JobChange change : part) {
                        String job = change.job();
                        decisions.decideUndo(
                                change,
                                jobs.get(job),
                                putBack.contains(job),
                                found.lapsed().contains(job),
                                found.unpublished().contains(job));
                    }
                    decisions.flush();
                });
    }

    /** Keys as someone gave them, which need be neither there nor of the key's type. */
    private void typed(List<String> keys, Plan plan, Decider decide) {
        requireFew(keys.size());
        MappedTable jobs = queue.jobs();
        Set<String> met = new HashSet<>();
        inParts(plan, keys, part -> Equality.of(jobs, Field.KEY, part), (part, found) -> {
            found.forEach(
                    vigil,
                    new Decider(
                            (job, unpublished) -> {
                                if (met.add(Equality.plainKey(jobs, job.row().job()))) {
                                    decide.each().accept(job, unpublished);
                                }
                            },
                            decide.decisions()));
            part.stream()
                    .filter(key -> met.add(Equality.plainKey(jobs, key)))
                    .forEach(key -> plan.skip(key, Skip.NOT_FOUND));
        });
    }

    private void document(Target.Document document, boolean pagesAreJobs, Plan plan, Decider decide) {
        MappedTable jobs = queue.jobs();
        if (!jobs.has(Field.DOCUMENT)) {
            throw new UsageException(queue.name() + " has no column for \"document\". Name the job instead.");
        }
        Condition its = Equality.of(jobs, Field.DOCUMENT, List.of(document.id()));
        if (!pagesAreJobs || document.pages().isEmpty()) {
            steps.read(transaction -> read(transaction, plan, its)).forEach(vigil, decide);
            return;
        }
        for (int page : document.pages().stream().sorted().toList()) {
            Condition thatPage = its.and(Condition.of(jobs.sql(Field.PAGE) + " = " + page));
            Found found = steps.read(transaction -> read(transaction, plan, thatPage));
            found.forEach(vigil, decide);
            if (found.jobs().isEmpty()) {
                plan.skip("page " + page, Skip.NO_SUCH_PAGE);
            }
        }
    }

    /** The walk may be on a standby, and takes a while, so the primary is asked whether each job matches still. */
    private void matching(JobFilter filter, Plan plan, Decider decide) {
        if (filter.searched() != null) {
            filter.searched().missing().forEach(entry -> plan.skip(entry, Skip.NOT_FOUND));
        }
        Condition matches = filter.on(queue);
        List<String> keys = new ArrayList<>();
        new Jobs(attachment).walk(filter, progress, batch -> {
            batch.forEach(job -> keys.add(job.key()));
            requireFew(keys.size());
        });
        inParts(
                plan,
                keys,
                part -> Condition.keys(queue, part).and(matches),
                (_, found) -> found.forEach(vigil, decide));
    }

    private Found read(Transaction transaction, Plan plan, Condition jobs) {
        List<Seen> found = seen(transaction, plan.pageChoice(), plan.action(), jobs);
        List<String> revivable = plan.isCancel()
                ? List.of()
                : found.stream().map(job -> job.row().job()).toList();
        Access clock =
                found.stream().anyMatch(vigil::concerns) ? Access.read(transaction, primary.source(), queue) : null;
        return new Found(found, statements.unpublished(transaction, revivable), Set.of(), clock);
    }

    private List<Seen> seen(Transaction transaction, PageChoice pages, MappedAction action, Condition jobs) {
        List<Seen> found = Seen.among(transaction, queue, pages, action, jobs);
        Set<String> keys = new HashSet<>();
        for (Seen job : found) {
            if (!keys.add(job.row().job())) {
                throw new UsageException("Several rows of " + queue.name() + " have the key \""
                        + job.row().job()
                        + "\", so an action cannot tell them apart. Give the mapping a \"key\" that is unique.");
            }
        }
        return found;
    }

    private <T> void inParts(
            Plan plan, List<T> all, Function<List<T>, Condition> jobs, BiConsumer<List<T>, Found> take) {
        steps.readInParts(all, JOBS_IN_READ, (transaction, part) -> read(transaction, plan, jobs.apply(part)), take);
    }

    private static void requireFew(int jobs) {
        if (jobs > MOST_JOBS) {
            throw new UsageException("That is more than " + Format.counted(MOST_JOBS, "job")
                    + ", the most that one action takes. Narrow it by time or tenant, and act on each part.");
        }
    }

    private List<Preview.Line> named(List<Preview.Line> lines) {
        Map<String, String> names = JobNames.of(
                primary, queue, lines.stream().map(Preview.Line::job).toList());
        return lines.stream()
                .map(line -> new Preview.Line(
                        line.job(), names.getOrDefault(line.job(), line.job()), line.change(), line.skipped()))
                .toList();
    }

    private Decisions decisions(Plan plan, ZoneId zone) {
        return steps.read(transaction -> {
            Forecast forecast = new Forecast(transaction, plan, trusted);
            ClaimOrder order =
                    ClaimOrder.of(transaction, queue.jobs(), attachment.origin() == Attachment.Origin.PRESET);
            return new Decisions(
                    plan,
                    cancelledRuns,
                    new Conflicts(steps, plan, forecast, UniqueIndex.of(transaction, queue.jobs())),
                    new Places(steps, queue, forecast, order),
                    server.now().atZone(zone));
        });
    }
}
