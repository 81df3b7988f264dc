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
import weir.action.rules.RowVersion;
import weir.action.rules.SwitchChange;
import weir.db.Database;
import weir.db.Transaction;
import weir.mapping.action.MappedAction;
import weir.mapping.action.MappedSwitch;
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
            Fate fate = fate(intent, commit, changes);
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
    Fate fate(ActionRecord intent, BatchCommit commit, List<JobChange> changes) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            Fate fate;
            try {
                fate = tookPlaceHere(intent.queue(), commit) ? ask(intent, commit, changes) : Fate.PENDING;
            } catch (DatabaseException unreachable) {
                fate = Fate.PENDING;
            }
            if (fate != Fate.PENDING || System.nanoTime() - deadline > 0) {
                return fate;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    private Fate ask(ActionRecord intent, BatchCommit commit, List<JobChange> changes) {
        String status = status(commit);
        if (status.equals("in progress")) {
            return Fate.PENDING;
        }
        if (status.equals("aborted")) {
            return Fate.ROLLED_BACK;
        }
        // After a crash or a failover, an id that never reached the log is given out again. So the rows are asked too.
        Map<String, Long> versions = primary.read(transaction -> rowsNow(transaction, intent, changes)).stream()
                .collect(Collectors.toMap(RowVersion::job, RowVersion::version));
        if (changes.stream().anyMatch(change -> versions.getOrDefault(change.job(), -1L) == change.beforeVersion())) {
            return Fate.ROLLED_BACK;
        }
        boolean found =
                changes.stream().anyMatch(change -> versions.getOrDefault(change.job(), -1L) == change.afterVersion());
        return found || status.equals("committed") ? Fate.COMMITTED : Fate.FORGOTTEN;
    }

    private List<RowVersion> rowsNow(Transaction transaction, ActionRecord intent, List<JobChange> changes) {
        if (intent.changesQueue()) {
            // With no row there is no version, and so no sign either way.
            return MappedSwitch.find(transaction, queue)
                    .flatMap(found -> found.read(transaction, SwitchChange.queueOf(changes.getFirst())))
                    .filter(position -> position.version() != 0)
                    .map(SwitchChange::row)
                    .stream()
                    .toList();
        }
        Condition jobs =
                Condition.keys(queue, changes.stream().map(JobChange::job).toList());
        return PreviewedJob.among(transaction, queue, PageSelection.NONE, MappedAction.PLAIN, jobs).stream()
                .map(PreviewedJob::row)
                .toList();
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
