package weir.action.write;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import weir.action.journal.ActionLog;
import weir.action.journal.ActionPlace;
import weir.action.journal.ActionRecord;
import weir.action.journal.BatchCommit;
import weir.action.journal.BatchCommit.Fate;
import weir.action.journal.JobChange;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.action.journal.JournalLock;
import weir.action.journal.ServerAccess;
import weir.action.journal.ServerLineage;
import weir.action.rules.PageSelection;
import weir.action.rules.PreviewedJob;
import weir.db.Database;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.scan.Condition;
import weir.sql.Sql;

/** Finds out from the primary what became of commits whose answer never arrived. */
public record CommitRecovery(Database primary, MappedQueue queue) {
    private static final Sql STATUS = Sql.load(CommitRecovery.class, "transaction-status");
    /** Longer than the server lets a transaction of Weir's idle, after which it has ended one way or the other. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Duration PAUSE = Duration.ofMillis(100);

    /** Settles the actions on this queue that no Weir is running any more, and returns them. */
    public List<JournalEntry> settleAll(Journal journal, ActionPlace here) {
        List<JournalEntry> settled = new ArrayList<>();
        for (ActionLog.Contents open : journal.open()) {
            ActionRecord intent = open.entry().intent();
            boolean mine = intent.queue().hasNamesOf(here)
                    && (open.pending().isEmpty()
                            ? intent.queue().mayBeSameTable(here)
                            : tookPlaceHere(intent.queue(), open.pending().getLast()));
            Optional<JournalLock> free = mine ? journal.claim(intent.id()) : Optional.empty();
            if (free.isPresent()) {
                try (JournalLock lock = free.get()) {
                    settled.add(settle(journal, lock, intent));
                }
            }
        }
        return settled;
    }

    private JournalEntry settle(Journal journal, JournalLock lock, ActionRecord intent) {
        ActionLog log = journal.log(intent.id());
        for (BatchCommit commit : log.read().orElseThrow().pending()) {
            List<JobChange> changes = new ArrayList<>();
            log.changes(List.of(commit), changes::addAll);
            Fate fate = fate(intent.queue(), commit, changes);
            if (fate != Fate.PENDING) {
                log.write(commit.ended(fate));
            }
        }
        ActionLog.Contents contents = log.read().orElseThrow();
        JournalEntry entry = contents.tallied(true);
        if (contents.pending().isEmpty()) {
            log.write(entry);
            journal.finish(lock, entry, journal.changedIds(intent.id()));
        }
        return entry;
    }

    /** Another server knows nothing of the commit, and would say that it was rolled back. It stays in doubt there. */
    private boolean tookPlaceHere(ActionPlace then, BatchCommit commit) {
        return primary.read(transaction -> {
            ActionPlace now =
                    ServerAccess.read(transaction, primary.source(), queue).queue();
            ServerLineage lineage = ServerLineage.before(transaction, queue, then, now, commit);
            return lineage == ServerLineage.SAME || (lineage == ServerLineage.UNKNOWN && then.mayBeSameTable(now));
        });
    }

    /** Still pending if the server cannot be reached, is another one, or cannot say yet. */
    Fate fate(ActionPlace then, BatchCommit commit, List<JobChange> changes) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            Fate fate;
            try {
                fate = tookPlaceHere(then, commit) ? ask(commit, changes) : Fate.PENDING;
            } catch (DatabaseException unreachable) {
                fate = Fate.PENDING;
            }
            if (fate != Fate.PENDING || System.nanoTime() - deadline > 0) {
                return fate;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private Fate ask(BatchCommit commit, List<JobChange> changes) {
        String status = status(commit);
        if (status.equals("in progress")) {
            return Fate.PENDING;
        }
        if (status.equals("aborted")) {
            return Fate.ROLLED_BACK;
        }
        // After a crash or a failover, an id that never reached the log is given out again. So the rows are asked too.
        List<String> keys = changes.stream().map(JobChange::job).toList();
        Map<String, Long> versions = primary
                .read(transaction -> PreviewedJob.among(
                        transaction, queue, PageSelection.NONE, MappedAction.PLAIN, Condition.keys(queue, keys)))
                .stream()
                .collect(Collectors.toMap(PreviewedJob::key, job -> job.row().version()));
        if (changes.stream().anyMatch(change -> versions.getOrDefault(change.job(), -1L) == change.beforeVersion())) {
            return Fate.ROLLED_BACK;
        }
        boolean found =
                changes.stream().anyMatch(change -> versions.getOrDefault(change.job(), -1L) == change.afterVersion());
        return found || status.equals("committed") ? Fate.COMMITTED : Fate.FORGOTTEN;
    }

    private String status(BatchCommit commit) {
        try {
            return primary.read(transaction -> transaction
                    .query(STATUS)
                    .bind("transaction", String.valueOf(commit.transaction()))
                    .mapTo(String.class)
                    .one());
        } catch (DatabaseException failure) {
            // "In the future": the server lost the transaction in a crash or a failover.
            if (failure.sqlState().equals("22023")) {
                return "aborted";
            }
            throw failure;
        }
    }
}
