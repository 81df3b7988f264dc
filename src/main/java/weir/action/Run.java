package weir.action;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.action.Commit.Fate;
import weir.action.Outcome.Status;
import weir.connect.Database;
import weir.connect.DatabaseException;
import weir.connect.Transaction;
import weir.queue.UsageException;

/** Carries out one preview in short transactions, each of them in the journal before it commits. */
final class Run {
    private static final int FIRST_BATCH_ROWS = 1000;
    private static final int LARGEST_BATCH_ROWS = 2500;
    /** The database time that a batch should stay under, since it holds its rows' locks for that long. */
    private static final double BATCH_MILLIS = 300;

    private static final int MOST_REFUSALS_IN_A_ROW = 20;
    private static final int MOST_TIMEOUTS_IN_A_ROW = 5;
    private static final int MOST_SKIPS_NAMED = 100;

    private final Database primary;
    private final Preview preview;
    private final Intent intent;
    private final Journal journal;
    private final ActionLog log;
    private final @Nullable SharedAudit shared;
    private final Map<String, Integer> skips;
    private final Map<String, Skip> named = new LinkedHashMap<>();
    private final Set<String> changedIds = new HashSet<>();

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
        Map<String, Skip> skipped = Map.of();
        List<JobChange> changes = List.of();

        @Nullable
        Commit commit;

        double millis;
    }

    Run(Database primary, Preview preview, Intent intent, Journal journal, @Nullable SharedAudit shared) {
        this.primary = primary;
        this.preview = preview;
        this.intent = intent;
        this.journal = journal;
        this.log = journal.log(intent.id());
        this.shared = shared;
        this.skips = new HashMap<>(preview.skips());
    }

    Result run(Control control) {
        try (Claim claim = journal.begin(entry(Status.RUNNING))) {
            Status status;
            try {
                status = batches(control);
            } catch (DatabaseException | UsageException | BatchWrite.Ignored failure) {
                problem = failure.getMessage();
                status = Status.INTERRUPTED;
            } catch (RuntimeException unforeseen) {
                // Earlier batches have committed, so the caller must still get an outcome.
                LoggerFactory.getLogger(Run.class).error("Action {} failed", intent.id(), unforeseen);
                problem = "Weir failed unexpectedly. Its log has the details.";
                status = Status.INTERRUPTED;
            }
            int rest = intent.previewed() - changed - inDoubt - outcome(status).skipped();
            if (rest > 0) {
                skips.put((status == Status.STOPPED ? Skip.STOPPED : Skip.INTERRUPTED).word(), rest);
            }
            JournalEntry entry = entry(status);
            close(claim, entry);
            return new Result(entry, named);
        }
    }

    private Status batches(Control control) {
        List<Step> steps = preview.steps();
        long began = System.nanoTime();
        int changedBefore = 0;
        for (int next = 0; next < steps.size(); ) {
            if (!control.awaitTurn(changed - changedBefore, Duration.ofNanos(System.nanoTime() - began))) {
                return Status.STOPPED;
            }
            began = System.nanoTime();
            changedBefore = changed;
            List<Step> batch = batchAt(steps, next, control.mostJobsInBatch());
            if (apply(batch)) {
                next += batch.size();
                control.report(outcome(Status.RUNNING));
            }
        }
        return Status.FINISHED;
    }

    /** At least one job, which is never parted from its pages. */
    private List<Step> batchAt(List<Step> steps, int from, int mostJobs) {
        int to = from + 1;
        long rows = steps.get(from).weight();
        while (to < steps.size()
                && to - from < mostJobs
                && (rows += steps.get(to).weight()) <= batchRows) {
            to++;
        }
        return steps.subList(from, to);
    }

    /** False if the batch is known to have changed nothing, and a smaller one should be tried. */
    private boolean apply(List<Step> batch) {
        Attempt attempt = new Attempt();
        try {
            primary.write(transaction -> write(transaction, batch, attempt));
        } catch (RuntimeException failure) {
            if (!committedAfterAll(attempt, failure)) {
                return narrow(batch, failure);
            }
        }
        attempt.skipped.forEach(this::skip);
        refusals = 0;
        timeouts = 0;
        if (attempt.millis < BATCH_MILLIS / 2) {
            batchRows = Math.min(LARGEST_BATCH_ROWS, batchRows * 2);
        } else if (attempt.millis > BATCH_MILLIS) {
            batchRows = Math.max(1, batchRows / 2);
        }
        Commit commit = attempt.commit;
        if (commit != null) {
            changed += commit.jobs();
            pages += commit.pages();
            Journal.addIds(attempt.changes, changedIds);
            record(commit.ended(Fate.COMMITTED));
        }
        return true;
    }

    private Attempt write(Transaction transaction, List<Step> batch, Attempt attempt) {
        Locks locks = Locks.take(transaction, preview.plan(), batch);
        attempt.skipped = locks.skipped();
        if (!locks.held().isEmpty()) {
            List<JobChange> changes = new BatchWrite(transaction, preview.plan(), locks).write();
            long pageCount = changes.stream().mapToLong(JobChange::pageCount).sum();
            Commit commit = new Commit(++commits, locks.transaction(), changes.size(), pageCount, Fate.PENDING);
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

    /** Asks the server, if the failure came after COMMIT may have been sent. Throws if it cannot say. */
    private boolean committedAfterAll(Attempt attempt, RuntimeException failure) {
        Commit commit = attempt.commit;
        if (commit == null) {
            return false;
        }
        Fate fate = new Settlement(primary, preview.queue()).fate(commit, attempt.changes);
        if (fate == Fate.ROLLED_BACK) {
            record(commit.ended(fate));
        } else if (fate != Fate.COMMITTED) {
            inDoubt += commit.jobs();
            attempt.skipped.forEach(this::skip);
            throw failure;
        }
        return fate == Fate.COMMITTED;
    }

    /** Halves its way to the job that the database refuses, so that one such job does not hold up the rest. */
    private boolean narrow(List<Step> batch, RuntimeException failure) {
        boolean ofRows = Refusal.mayBeOfRows(failure);
        if (!ofRows && (!Refusal.isOfSize(failure) || ++timeouts > MOST_TIMEOUTS_IN_A_ROW || batch.size() == 1)) {
            throw failure;
        }
        if (batch.size() > 1) {
            int rows = batch.stream().mapToInt(Step::weight).sum();
            batchRows = Math.max(1, rows / (ofRows ? 2 : 8));
            return false;
        }
        problem = failure.getMessage();
        skip(batch.getFirst().job(), Skip.REFUSED);
        if (++refusals >= MOST_REFUSALS_IN_A_ROW) {
            throw failure;
        }
        return true;
    }

    private void record(Commit ended) {
        recorded = false;
        log.write(ended);
        recorded = true;
    }

    /** Whatever is not recorded here stays open, and is settled at the next start. */
    private void close(Claim claim, JournalEntry entry) {
        try {
            log.write(entry);
            if (inDoubt == 0 && recorded) {
                journal.finish(claim, entry, changedIds);
            }
        } catch (UsageException unwritable) {
            LoggerFactory.getLogger(Run.class).warn("Action {} stays open", intent.id(), unwritable);
        }
    }

    private void skip(String job, Skip why) {
        skips.merge(why.word(), 1, Integer::sum);
        if (named.size() < MOST_SKIPS_NAMED) {
            named.put(job, why);
        }
    }

    private Outcome outcome(Status status) {
        return new Outcome(status, changed, pages, inDoubt, skips, problem);
    }

    private JournalEntry entry(Status status) {
        return new JournalEntry(intent, outcome(status));
    }
}
