package weir.action;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.action.journal.ActionLog;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionPlace;
import weir.action.journal.ActionRecord;
import weir.action.journal.BatchCommit;
import weir.action.journal.IdSet;
import weir.action.journal.JobChange;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.action.journal.ServerAccess;
import weir.action.journal.ServerLineage;
import weir.action.journal.SharedAuditTable;
import weir.action.preview.JobNames;
import weir.action.preview.PreviewReader;
import weir.db.libpq.Source;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.UsageException;
import weir.secrets.Secrets;

/** The actions taken on one queue: those in this computer's journal, and the team's where the audit table is there. */
public final class AuditTrail {
    /**
     * Actions, the newest first.
     *
     * @param shared the team's actions are among them
     * @param problem why the database could not be asked for those
     */
    public record Listing(
            List<JournalEntry> entries,
            boolean shared,
            @Nullable String problem) {}

    /** Where a team keeps its members' actions. */
    public interface TeamActions {
        /** Those with that lower-case text in their {@link #words}, or that changed one of those ids. Empty if the team does not have the table. */
        Optional<List<JournalEntry>> find(@Nullable String text, Collection<String> ids, int limit);
    }

    private final QueueConnection connection;
    private final Journal journal;
    private final Supplier<ServerAccess> access;
    private final Set<String> fromTeam = ConcurrentHashMap.newKeySet();
    private volatile ActionPlace known;
    private volatile TeamActions team = (_, _, _) -> Optional.empty();

    AuditTrail(QueueConnection connection, Journal journal, Supplier<ServerAccess> access) {
        this.connection = connection;
        this.journal = journal;
        this.access = access;
        Source source = primary(connection);
        this.known = ActionPlace.named(
                source.host(),
                source.port() + source.access().via(),
                source.database(),
                connection.queue().name());
    }

    /** From now on the team's actions are listed too. */
    public void alsoListing(TeamActions teams) {
        team = teams;
    }

    /** The newest actions in this computer's journal, as they may be shown. */
    public List<JournalEntry> own(int limit) {
        return find(null, _ -> true, List.of(), limit, (_, _, _) -> Optional.empty()).entries().stream()
                .filter(entry -> entry.outcome().status() != ActionOutcome.Status.SHARED)
                .toList();
    }

    /** Finds by any part of the id, person, target or reason, or by the id or file name of a job or document that changed. */
    public Listing search(String typed, int limit) {
        String text = typed.replace("\0", "").strip();
        String lower = text.toLowerCase(Locale.ROOT);
        return find(
                text,
                intent -> words(intent).contains(lower),
                text.isEmpty() ? List.of() : List.of(text, lower, JobChange.fileKey(text)),
                limit,
                team);
    }

    /** The actions that changed any of those jobs or documents. */
    public Listing touching(Collection<String> ids, int limit) {
        return find(null, _ -> false, ids, limit, team);
    }

    /** An action's first changes, up to the limit. */
    public List<JobChange> changes(JournalEntry entry, int limit) {
        List<JobChange> changes = new ArrayList<>();
        batches(
                entry,
                limit,
                batch -> changes.addAll(batch.subList(0, Math.min(batch.size(), limit - changes.size()))));
        return changes;
    }

    /** What people call the jobs of those changes, by key, as far as the database can tell just now. */
    public Map<String, String> names(List<JobChange> changes) {
        try {
            return JobNames.of(
                    connection.database(),
                    connection.whole(),
                    changes.stream().map(JobChange::job).toList());
        } catch (DatabaseException unreachable) {
            return Map.of();
        }
    }

    /** The SQL with which the database's owner adds the shared table and lets this role use it. */
    public String installScript() {
        return new SharedAuditTable(connection.queue())
                .installScript(primary(connection).user());
    }

    /** The action of that id, which must have been taken on this queue. */
    JournalEntry entry(String typed, ServerAccess now) {
        String id = typed.strip().toLowerCase(Locale.ROOT);
        if (!Journal.ID.matcher(id).matches()) {
            throw new UsageException(
                    "\"" + typed.strip()
                            + "\" is not an action's id, which looks like 20270104-090500-1a2b3c4d. \"weir audit\" lists them.");
        }
        Optional<JournalEntry> local = journal.entry(id);
        if (local.isPresent() && local.get().intent().queue().hasNamesOf(now.queue())) {
            return local.get();
        }
        return shared(now, id, List.of(), Integer.MAX_VALUE).stream()
                .filter(entry -> entry.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new UsageException(local.map(other -> "The action " + id + " was taken on "
                                + other.intent().queue().describe() + ". Connect to that queue.")
                        .orElse("The journal in " + journal.folder() + " has no action " + id
                                + ". Check the id, or use the computer on which it was taken.")));
    }

    /** Whether the action's last commit lies in the past of the server that is reached now. */
    ServerLineage lineage(JournalEntry entry, ServerAccess now) {
        Optional<BatchCommit> last = entry.outcome().status() == ActionOutcome.Status.SHARED
                ? Optional.empty()
                : journal.log(entry.id()).read().flatMap(ActionLog.Contents::lastCommitted);
        MappedQueue queue = connection.whole();
        SharedAuditTable shared = now.shared();
        return connection.primary().read(transaction -> {
            ActionPlace here =
                    ServerAccess.read(transaction, primary(connection), queue).queue();
            now.queue().requireStillReached(here.serverStarted(), here.oids());
            ServerLineage found = last.map(commit -> ServerLineage.through(
                            transaction, queue, entry.intent().queue(), here, commit))
                    .orElse(ServerLineage.UNKNOWN);
            return found == ServerLineage.UNKNOWN && shared != null
                    ? shared.lineage(transaction, entry.intent(), here)
                    : found;
        });
    }

    /** The jobs that undos of an action have restored. With {@code sure}, it throws unless every undo has a known outcome. */
    IdSet putBack(String actionId, boolean sure) {
        Map<String, JournalEntry> undos = new HashMap<>();
        try {
            shared(access.get(), actionId, List.of(), Integer.MAX_VALUE).forEach(entry -> undos.put(entry.id(), entry));
        } catch (DatabaseException unreachable) {
            if (sure) {
                throw unreachable;
            }
        }
        // At any address, since an undo may have gone through a tunnel or to a standby that has been promoted.
        journal.find(_ -> true, intent -> actionId.equals(intent.undoes()), List.of(), Integer.MAX_VALUE)
                .forEach(entry -> undos.put(entry.id(), entry));
        IdSet jobs = new IdSet();
        for (JournalEntry undo : undos.values()) {
            if (!actionId.equals(undo.intent().undoes())) {
                continue;
            }
            if (sure
                    && (undo.outcome().status() == ActionOutcome.Status.RUNNING
                            || undo.outcome().inDoubt() > 0)) {
                throw new UsageException("Another undo of this action, " + undo.id()
                        + ", is running or in doubt. Wait for its outcome, so that no job is put back twice.");
            }
            batches(undo, PreviewReader.MAX_JOBS, batch -> batch.forEach(change -> jobs.add(change.job())));
        }
        return jobs;
    }

    private List<JournalEntry> shared(ServerAccess now, @Nullable String text, Collection<String> ids, int limit) {
        SharedAuditTable table = now.shared();
        return table == null
                ? List.of()
                : connection.primary().read(transaction -> table.find(transaction, now.queue(), text, ids, limit));
    }

    /** An action's changes, of which only one batch is in memory at a time. */
    void batches(JournalEntry entry, int limit, Consumer<List<JobChange>> each) {
        if (entry.outcome().status() == ActionOutcome.Status.SHARED) {
            new SharedAuditTable(connection.queue()).changes(connection.primary(), entry.id(), limit, each);
        } else if (fromTeam.contains(entry.id()) && journal.entry(entry.id()).isEmpty()) {
            throw new UsageException("The rows that it changed are in the journal of "
                    + entry.intent().who()
                    + "'s computer, where it can also be undone. The team's store holds no job's data.");
        } else {
            journal.log(entry.id()).changes(limit, each);
        }
    }

    private Listing find(
            @Nullable String text, Predicate<ActionRecord> test, Collection<String> ids, int limit, TeamActions teams) {
        Map<String, JournalEntry> entries = new HashMap<>();
        boolean shared = false;
        String problem = null;
        try {
            ServerAccess now = access.get();
            known = now.queue();
            journal.visitPrimary(connection, now.queue());
            shared(now, text, ids, limit).forEach(entry -> entries.put(entry.id(), entry));
            shared = now.shared() != null;
        } catch (DatabaseException failure) {
            problem = failure.getMessage();
        }
        try {
            Optional<List<JournalEntry>> found =
                    teams.find(text == null ? null : text.toLowerCase(Locale.ROOT), ids, limit);
            for (JournalEntry entry : found.orElse(List.of())) {
                entries.putIfAbsent(entry.id(), entry);
                fromTeam.add(entry.id());
            }
            shared |= found.isPresent();
        } catch (DatabaseException failure) {
            problem = shared ? problem : failure.getMessage();
        }
        ActionPlace here = known;
        journal.find(journal.sameTableAs(here), test, ids, limit).forEach(entry -> entries.put(entry.id(), entry));
        Secrets secrets = connection.queue().secrets();
        return new Listing(
                entries.values().stream()
                        .sorted(JournalEntry.NEWEST_FIRST)
                        .limit(limit)
                        .map(entry -> entry.masked(secrets))
                        .toList(),
                shared,
                problem);
    }

    /** All by which an action is found, in lower case. */
    public static String words(ActionRecord intent) {
        return String.join(
                        " ",
                        intent.id(),
                        intent.who(),
                        intent.role(),
                        intent.action(),
                        intent.wholeTarget(),
                        intent.reason(),
                        Objects.requireNonNullElse(intent.undoes(), ""),
                        String.join(" ", intent.names()))
                .toLowerCase(Locale.ROOT);
    }

    /** The primary's address, found without connecting to it. */
    private static Source primary(QueueConnection connection) {
        return Objects.requireNonNullElse(
                connection.profile().primary(), connection.profile().source());
    }
}
