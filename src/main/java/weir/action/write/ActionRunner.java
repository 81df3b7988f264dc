package weir.action.write;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.action.journal.ActionLog;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionOutcome.Status;
import weir.action.journal.ActionRecord;
import weir.action.journal.BatchCommit;
import weir.action.journal.BatchCommit.Fate;
import weir.action.journal.CommitWatermark;
import weir.action.journal.IdSet;
import weir.action.journal.IgnoredWriteException;
import weir.action.journal.JobChange;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.action.journal.JournalLock;
import weir.action.journal.ServerAccess;
import weir.action.journal.SharedAuditTable;
import weir.action.journal.SkipReason;
import weir.action.preview.Preview;
import weir.action.rules.PlannedChange;
import weir.action.rules.SwitchChange;
import weir.db.Database;
import weir.db.Transaction;
import weir.model.DatabaseException;
import weir.model.UsageException;

/** Carries out one preview in short transactions, each of them in the journal before it commits. */
public final class ActionRunner {
    private static final int FIRST_BATCH_ROWS = 1000;
    private static final int MAX_BATCH_ROWS = 2500;
    /** Unlike row locks, advisory ones fill a table of fixed size that the workers need too. */
    private static final int MAX_ADVISORY_LOCKS = 200;
    /** The database time that a batch should stay under, since it holds its rows' locks for that long. */
    private static final double BATCH_MILLIS = 300;

    /** After this many refused jobs in a row, the role's rights are checked again, in case one was revoked. */
    private static final int REFUSALS_BETWEEN_CHECKS = 20;

    /** A copy of the server made between a watermark and a commit passes for the original, so that gap is kept short. */
    private static final Duration WATERMARK_LIFE = Duration.ofSeconds(1);

    /** Bad data, a constraint, a deadlock, a policy's check, a view's check, and an error that a trigger raised. */
    private static final String SQL_STATES_OF_ROWS = "(22|23|40|44|P0)...|42501";

    private static final int MAX_TIMEOUTS_IN_A_ROW = 5;
    private static final int MAX_SKIPS_NAMED = 100;

    private final Database primary;
    private final Preview preview;
    private final ActionRecord intent;
    private final Journal journal;
    private final ActionLog log;
    private final ServerAccess access;
    private final Runnable checkRights;
    private final Map<String, Integer> skips;
    private final Map<String, SkipReason> skippedLate = new LinkedHashMap<>();
    private final IdSet changedIds = new IdSet();
    private @Nullable CommitWatermark watermark;
    private long watermarkNanos;

    private int batchRows = FIRST_BATCH_ROWS;
    private int commits;
    private int refusals;
    private int timeouts;
    private int changed;
    private long pages;
    private int inDoubt;
    private boolean recorded = true;
    private @Nullable String problem;

    /** One transaction, as far as it got. */
    private static final class Attempt {
        Map<String, SkipReason> skipped = Map.of();
        List<JobChange> changes = List.of();

        @Nullable
        BatchCommit commit;

        double millis;
    }

    public ActionRunner(
            Database primary,
            Preview preview,
            ActionRecord intent,
            Journal journal,
            ServerAccess access,
            Runnable checkRights) {
        this.primary = primary;
        this.preview = preview;
        this.intent = intent;
        this.journal = journal;
        this.log = journal.log(intent.id());
        this.access = access;
        this.checkRights = checkRights;
        this.skips = new HashMap<>(preview.skips());
    }

    public ActionResult run(ActionControl control) {
        try (JournalLock lock = journal.begin(entry(Status.RUNNING))) {
            Status status;
            try {
                status = batches(control);
            } catch (DatabaseException | UsageException | IgnoredWriteException failure) {
                problem = failure.getMessage();
                status = Status.INTERRUPTED;
            } catch (RuntimeException unforeseen) {
                // Earlier batches have committed, so the caller must still get an outcome.
                LoggerFactory.getLogger(ActionRunner.class).error("Action {} failed", intent.id(), unforeseen);
                problem = "Weir failed unexpectedly. Its log has the details.";
                status = Status.INTERRUPTED;
            }
            int rest = intent.previewed() - changed - inDoubt - outcome(status).skipped();
            if (rest > 0) {
                skips.put((status == Status.STOPPED ? SkipReason.STOPPED : SkipReason.INTERRUPTED).word(), rest);
            }
            JournalEntry entry = entry(status);
            close(lock, entry);
            return new ActionResult(entry, skippedLate);
        }
    }

    private Status batches(ActionControl control) {
        Iterator<PlannedChange> unread = preview.changes().iterator();
        List<PlannedChange> ahead = new ArrayList<>();
        long began = System.nanoTime();
        int changedBefore = 0;
        int maxJobs = Math.min(
                control.maxJobsInBatch(),
                preview.plan().action().takesAdvisoryLocks() ? MAX_ADVISORY_LOCKS : Integer.MAX_VALUE);
        while (!ahead.isEmpty() || unread.hasNext()) {
            if (!control.awaitTurn(changed - changedBefore, Duration.ofNanos(System.nanoTime() - began))) {
                return Status.STOPPED;
            }
            began = System.nanoTime();
            changedBefore = changed;
            List<PlannedChange> batch = nextBatch(ahead, unread, maxJobs);
            if (apply(batch)) {
                batch.clear();
                control.report(outcome(Status.RUNNING));
            }
        }
        return Status.FINISHED;
    }

    /** A view of the first changes ahead: at least one job, which is never parted from its pages. */
    private List<PlannedChange> nextBatch(List<PlannedChange> ahead, Iterator<PlannedChange> unread, int maxJobs) {
        int jobs = 0;
        long rows = 0;
        while (jobs < maxJobs && (jobs < ahead.size() || unread.hasNext())) {
            if (jobs == ahead.size()) {
                ahead.add(unread.next());
            }
            rows += ahead.get(jobs).weight();
            if (jobs > 0 && rows > batchRows) {
                break;
            }
            jobs++;
        }
        return ahead.subList(0, jobs);
    }

    /** False if the batch is known to have changed nothing, and a smaller one should be tried. */
    private boolean apply(List<PlannedChange> batch) {
        if (watermark == null || System.nanoTime() - watermarkNanos > WATERMARK_LIFE.toNanos()) {
            watermark = CommitWatermark.leave(primary);
            watermarkNanos = System.nanoTime();
        }
        Attempt attempt = new Attempt();
        try {
            primary.write(transaction -> write(transaction, batch, attempt));
        } catch (RuntimeException failure) {
            if (!committedAfterAll(attempt, failure)) {
                return shrinkOrSkip(batch, failure);
            }
        }
        attempt.skipped.forEach(this::skip);
        refusals = 0;
        timeouts = 0;
        if (attempt.millis < BATCH_MILLIS / 2) {
            batchRows = Math.min(MAX_BATCH_ROWS, batchRows * 2);
        } else if (attempt.millis > BATCH_MILLIS) {
            batchRows = Math.max(1, batchRows / 2);
        }
        BatchCommit commit = attempt.commit;
        if (commit != null) {
            changed += commit.jobs();
            pages += commit.pages();
            changedIds.addSearchKeys(attempt.changes);
            record(commit.ended(Fate.COMMITTED));
        }
        return true;
    }

    private Attempt write(Transaction transaction, List<PlannedChange> batch, Attempt attempt) {
        SwitchChange ofQueue = preview.plan().switchChange();
        WrittenBatch written = ofQueue == null
                ? writeJobs(transaction, batch)
                : new SwitchWrite(transaction, preview.queue(), ofQueue).write(intent.queue());
        attempt.skipped = written.skipped();
        List<JobChange> changes = written.changes();
        if (!changes.isEmpty()) {
            long pageCount = changes.stream().mapToLong(JobChange::pageCount).sum();
            BatchCommit commit = new BatchCommit(
                    ++commits, written.transaction(), changes.size(), pageCount, Fate.PENDING, watermark);
            SharedAuditTable shared = access.shared();
            if (shared != null) {
                shared.add(transaction, intent, commit, changes);
            }
            log.write(commit, changes);
            attempt.changes = changes;
            attempt.commit = commit;
        }
        attempt.millis = transaction.spentMillis();
        return attempt;
    }

    private WrittenBatch writeJobs(Transaction transaction, List<PlannedChange> batch) {
        BatchLocks locks = BatchLocks.take(transaction, preview.plan(), intent.queue(), batch);
        RowWriter writes = new RowWriter(transaction, preview.plan().statements());
        List<JobChange> changes = locks.held().isEmpty()
                ? List.of()
                : new BatchWrite(writes, preview.plan(), locks, access.triggers()).write();
        return new WrittenBatch(locks.transaction(), changes, locks.skipped());
    }

    /** Asks the server, if the failure came after COMMIT may have been sent. Throws if it cannot say. */
    private boolean committedAfterAll(Attempt attempt, RuntimeException failure) {
        BatchCommit commit = attempt.commit;
        if (commit == null) {
            return false;
        }
        Fate fate = new CommitRecovery(primary, preview.queue()).fate(intent, commit, attempt.changes);
        if (fate == Fate.ROLLED_BACK) {
            record(commit.ended(fate));
        } else if (fate != Fate.COMMITTED) {
            inDoubt += commit.jobs();
            attempt.skipped.forEach(this::skip);
            throw failure;
        }
        return fate == Fate.COMMITTED;
    }

    /** Shrinks a failed batch until the job that the database refuses is alone, then skips it. Returns as {@link #apply}. */
    private boolean shrinkOrSkip(List<PlannedChange> batch, RuntimeException failure) {
        boolean ofRows = failure instanceof IgnoredWriteException
                || (failure instanceof DatabaseException refused
                        && refused.sqlState().matches(SQL_STATES_OF_ROWS));
        // A smaller batch may fit in the time, or avoid the row for which a trigger or a unique index would wait.
        boolean ofSize = failure instanceof DatabaseException ended
                && (ended.kind() == DatabaseException.Kind.TOO_SLOW || ended.kind() == DatabaseException.Kind.LOCKED);
        if (!ofRows && (!ofSize || ++timeouts > MAX_TIMEOUTS_IN_A_ROW || batch.size() == 1)) {
            throw failure;
        }
        if (batch.size() > 1) {
            int rows = batch.stream().mapToInt(PlannedChange::weight).sum();
            batchRows = Math.max(1, rows / (ofRows ? 2 : 8));
            return false;
        }
        problem = failure.getMessage();
        skip(batch.getFirst().job(), SkipReason.REFUSED);
        if (++refusals % REFUSALS_BETWEEN_CHECKS == 0) {
            checkRights.run();
        }
        return true;
    }

    private void record(BatchCommit ended) {
        recorded = false;
        log.write(ended);
        recorded = true;
    }

    /** Whatever is not recorded here stays open, and is settled at the next start. */
    private void close(JournalLock lock, JournalEntry entry) {
        try {
            log.write(entry);
            if (inDoubt == 0 && recorded) {
                journal.finish(lock, entry, changedIds);
            }
        } catch (UsageException unwritable) {
            LoggerFactory.getLogger(ActionRunner.class).warn("Action {} stays open", intent.id(), unwritable);
        }
    }

    private void skip(String job, SkipReason why) {
        skips.merge(why.word(), 1, Integer::sum);
        if (skippedLate.size() < MAX_SKIPS_NAMED) {
            skippedLate.put(job, why);
        }
    }

    private ActionOutcome outcome(Status status) {
        return new ActionOutcome(
                status,
                changed,
                pages,
                inDoubt,
                skips,
                preview.queue().secrets().maskNullable(problem));
    }

    private JournalEntry entry(Status status) {
        return new JournalEntry(intent, outcome(status));
    }
}
