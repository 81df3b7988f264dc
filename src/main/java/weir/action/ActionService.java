package weir.action;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import weir.action.follow.JobFollower;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionRecord;
import weir.action.journal.IdSet;
import weir.action.journal.JobChange;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.action.journal.ServerAccess;
import weir.action.journal.ServerLineage;
import weir.action.preview.Preview;
import weir.action.preview.PreviewReader;
import weir.action.preview.SwitchPreviewer;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionRules;
import weir.action.rules.Move;
import weir.action.rules.Placement;
import weir.action.rules.PlannedChange;
import weir.action.rules.SwitchChange;
import weir.action.rules.WriteStatements;
import weir.action.write.ActionControl;
import weir.action.write.ActionResult;
import weir.action.write.ActionRunner;
import weir.action.write.ActionSqlText;
import weir.action.write.CommitRecovery;
import weir.action.write.RequiredGrants;
import weir.db.Transaction;
import weir.db.saved.Profile;
import weir.jobs.search.ExactNameCheck;
import weir.mapping.QueueConnection;
import weir.mapping.action.MappedAction;
import weir.mapping.resolve.MappedQueue;
import weir.model.DatabaseException;
import weir.model.Format;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.secrets.Secrets;

/** Previews, applies and undoes actions on one queue. An action changes only the rows of its preview. All calls block. */
public final class ActionService {
    public static final int MAX_REASON = 2000;

    private static final int NAMES_KEPT = 5;

    private final QueueConnection connection;
    private final Supplier<Profile> profile;
    private final Journal journal;
    private final TrustedMappings trust;
    private final AuditTrail audit;

    /** The profile is asked at each action, since a person may enable or disable actions while connected. */
    public ActionService(
            QueueConnection connection, Supplier<Profile> profile, Journal journal, TrustedMappings trust) {
        this.connection = connection;
        this.profile = profile;
        this.journal = journal;
        this.trust = trust;
        this.audit = new AuditTrail(connection, journal, () -> access(connection.queue()));
    }

    public AuditTrail audit() {
        return audit;
    }

    /** Why any action would be refused: the mapping is read-only, untrusted or wrong, or the database would refuse. */
    public Optional<String> obstacle() {
        connection.checkDelivery();
        MappedQueue queue = refit();
        try {
            requireWritable(queue);
            WriteStatements statements = WriteStatements.of(connection.primary(), queue);
            return connection.primary().readPiecemeal(transaction -> {
                ServerAccess access = access(transaction, queue);
                Optional<DatabaseException> obstacle = obstacle(
                        access, () -> RequiredGrants.lacking(transaction, statements, MappedAction.PLAIN, access));
                if (obstacle.isEmpty()) {
                    // Planning a write takes its rights, and a role need not have those of Hold and Run next.
                    new ActionSqlText(statements)
                            .check(transaction, type -> !type.move().places());
                }
                return obstacle.map(Throwable::getMessage);
            });
        } catch (UsageException unwritable) {
            return Optional.ofNullable(unwritable.getMessage());
        }
    }

    /** Why the database would refuse this preview, which may need rights that other actions do not. */
    public Optional<String> obstacle(Preview preview) {
        return connection.primary().readPiecemeal(transaction -> {
            Optional<DatabaseException> obstacle = obstacle(transaction, preview, access(transaction, preview.queue()));
            if (obstacle.isEmpty() && trust.covers(connection)) {
                new ActionSqlText(preview.plan().statements())
                        .check(transaction, type -> type.word().equals(preview.action()));
            }
            return obstacle.map(Throwable::getMessage);
        });
    }

    /** Whether the mapping is a file that would be able to write if a person trusted it. */
    public boolean awaitsTrust() {
        return new ActionRules(connection.checkDelivery()).refusal() == null && !trust.covers(connection);
    }

    /** Finds out what became of actions that a crash or a lost connection left open, and returns those. */
    public List<JournalEntry> settle() {
        if (journal.open().isEmpty()) {
            return List.of();
        }
        MappedQueue queue = connection.whole();
        return new CommitRecovery(connection.primary(), queue)
                .settleAll(journal, access(queue).queue());
    }

    /**
     * Changes nothing in the database, and needs only SELECT.
     *
     * @param zone for the times in the target's description
     */
    public Preview preview(ActionRequest request, ZoneId zone, Progress progress) {
        MappedQueue queue = connection.checkDelivery();
        refuse(new ActionRules(queue).refusal(request.type()));
        request.target().requireExact(connection, progress);
        return new PreviewReader(connection, queue, journal, trust.covers(connection), progress).action(request, zone);
    }

    /** Previews the pause or the resume of a named queue by its library's own switch. */
    public Preview previewSwitch(String name, boolean pause) {
        ExactNameCheck.requireFilled("queue", name);
        refuse(new ActionRules(connection.checkDelivery()).refusal());
        return switchPreviewer(access(connection.whole())).preview(name, pause);
    }

    private SwitchPreviewer switchPreviewer(ServerAccess server) {
        return new SwitchPreviewer(connection.primary(), connection.whole(), server.queue(), journal.folder());
    }

    public Preview previewUndo(String actionId, Progress progress) {
        new ExactNameCheck(connection, progress).requireQueueAsTyped();
        refuse(new ActionRules(connection.checkDelivery()).refusal());
        settle();
        MappedQueue queue = connection.whole();
        ServerAccess server = access(queue);
        JournalEntry entry = audit.entry(actionId, server);
        if (entry.outcome().status() == ActionOutcome.Status.RUNNING) {
            throw new UsageException("The action " + entry.id() + " is still running. Stop it, or let it end.");
        }
        String named = entry.intent().queue().namedQueue();
        String chosen = connection.queue().jobs().scope();
        // Weir 0.2.0 recorded neither the table's oids nor the named queue.
        if (chosen != null && !chosen.equals(named) && entry.intent().queue().oids() != null) {
            refuse("The action " + entry.id() + " was taken "
                    + (named == null ? "on the whole table" : "in the queue \"" + named + "\"") + ", not in \"" + chosen
                    + "\". Choose " + (named == null ? "no queue" : "that queue, or none,") + " to undo it.");
        }
        ServerLineage lineage = audit.lineage(entry, server);
        if (lineage.isRefuted()) {
            throw lineage.refusal(entry.intent());
        }
        if (entry.intent().changesQueue()) {
            // No row version proves here that the action was taken on this server.
            if (lineage != ServerLineage.SAME) {
                throw lineage.refusal(entry.intent());
            }
            JobChange change = audit.changes(entry, 1).stream()
                    .findFirst()
                    .orElseThrow(() -> new UsageException("The action " + entry.id() + " changed nothing."));
            return switchPreviewer(server)
                    .undo(entry.id(), change, !audit.putBack(entry.id(), false).isEmpty());
        }
        Preview preview = new PreviewReader(connection, queue, journal, trust.covers(connection), progress)
                .undo(
                        server,
                        entry.intent(),
                        each -> audit.batches(entry, PreviewReader.MAX_JOBS, each),
                        audit.putBack(entry.id(), false));
        // A row that was left in place proves by its version that the action wrote it. A missing row proves nothing.
        if (lineage != ServerLineage.SAME && preview.changes().reinserts()) {
            throw lineage.refusal(entry.intent());
        }
        requireNotPutBack(preview);
        return preview;
    }

    /**
     * Carries a preview out. It throws only before anything has changed; a later failure is in the outcome.
     *
     * @throws UsageException if the connection or the mapping is read-only, the reason is missing or the journal cannot be written
     * @throws DatabaseException if the database cannot be reached, is a standby or withholds a right
     */
    public ActionResult apply(Preview preview, String reason, ActionControl control) {
        requireEnabled(profile.get());
        String why = reason(reason);
        // A library may have migrated its schema since the preview.
        requireWritable(preview.queue().mapping().schemaVersion() == null ? preview.queue() : refit());
        requireNotPutBack(preview);
        ServerAccess access = requireAccess(preview);
        requireHoldAhead(preview, access.now());
        journal.visitPrimary(connection, access.queue());
        ActionRecord intent = new ActionRecord(
                Journal.newId(access.now()),
                access.now(),
                System.getProperty("user.name"),
                access.role(),
                preview.place(),
                preview.action(),
                preview.target(),
                why,
                preview.undoes(),
                preview.changing() + preview.skipped(),
                preview.lines().stream()
                        .filter(line -> !line.skipped())
                        .limit(NAMES_KEPT)
                        .map(Preview.Line::name)
                        .toList());
        ActionResult result = new ActionRunner(
                        connection.primary(), preview, intent, journal, access, () -> requireAccess(preview))
                .run(control);
        if (!intent.changesQueue()) {
            connection.noteWritten(
                    StreamSupport.stream(preview.changes().spliterator(), false).map(PlannedChange::job));
        }
        return result;
    }

    public JobFollower follow(String actionId) {
        ServerAccess server = access(connection.whole());
        JournalEntry entry = audit.entry(actionId, server);
        if (!JobFollower.canFollow(entry)) {
            throw new UsageException("Weir follows a retry, requeue, promote or hold that has ended and changed a job. "
                    + entry.id() + " is not one.");
        }
        // On another server, the same keys are other jobs.
        if (audit.lineage(entry, server).isRefuted()) {
            refuse("The action " + entry.id() + " was taken on "
                    + entry.intent().queue().describe() + ", and this is another server or table.");
        }
        List<JobChange> changes = audit.changes(entry, JobFollower.MAX_JOBS);
        return new JobFollower(connection, entry, changes, new LaterChanges(audit, entry, changes));
    }

    private ServerAccess requireAccess(Preview preview) {
        return connection.primary().readPiecemeal(transaction -> {
            ServerAccess now = access(transaction, preview.queue());
            preview.place()
                    .requireStillReached(
                            now.queue().serverStarted(), now.queue().oids());
            obstacle(transaction, preview, now).ifPresent(obstacle -> {
                throw obstacle;
            });
            return now;
        });
    }

    public static void requireEnabled(Profile now) {
        if (!now.actions()) {
            throw new UsageException(
                    "The connection \"" + now.name()
                            + "\" is read-only. Enable actions on it in the window, or with \"weir connections edit NAME --actions\".");
        }
    }

    /** A reason as the journal keeps it: on one line, not empty, and with any secret masked. */
    public static String reason(String typed) {
        String reason = typed.replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip();
        if (reason.isEmpty()) {
            throw new UsageException("Give a reason, so that others can tell later why this was done.");
        }
        if (reason.length() > MAX_REASON) {
            throw new UsageException("A reason may have " + Format.count(MAX_REASON) + " characters at most.");
        }
        return Secrets.known().mask(reason);
    }

    private void requireWritable(MappedQueue queue) {
        refuse(new ActionRules(queue).refusal());
        refuse(trust.covers(connection) ? null : trust.refusal(queue.mapping()));
    }

    private static void requireHoldAhead(Preview preview, Instant now) {
        Iterator<PlannedChange> changes = preview.changes().iterator();
        PlannedChange first = changes.hasNext() ? changes.next() : null;
        Placement held = first != null && first.move() == Move.POSTPONE ? first.placement() : null;
        if (held != null && !held.readyAt().isAfter(now)) {
            refuse("The hold would have ended by now, as it counts from the preview. Preview it again.");
        }
    }

    /** A row that was put back, ran and was deleted again looks just like one that never came back. */
    private void requireNotPutBack(Preview preview) {
        String undone = preview.undoes();
        if (undone != null && preview.changes().reinserts()) {
            IdSet putBack = audit.putBack(undone, true);
            if (putBack.isEmpty()) {
                return;
            }
            for (PlannedChange change : preview.changes()) {
                if (putBack.contains(change.job())) {
                    refuse("Another undo has put some of these jobs back since the preview. Preview it again.");
                }
            }
        }
    }

    /** Throws unless the reason is null. */
    private static void refuse(@Nullable String why) {
        if (why != null) {
            throw new UsageException(why);
        }
    }

    private static Optional<DatabaseException> obstacle(Transaction transaction, Preview preview, ServerAccess access) {
        SwitchChange ofQueue = preview.plan().switchChange();
        return obstacle(
                access,
                () -> ofQueue == null
                        ? RequiredGrants.lacking(
                                transaction,
                                preview.plan().statements(),
                                preview.plan().action(),
                                access)
                        : RequiredGrants.lacking(transaction, ofQueue.pauseSwitch(), access));
    }

    private static Optional<DatabaseException> obstacle(ServerAccess access, Supplier<Optional<String>> lackingRights) {
        return Optional.ofNullable(access.readOnly())
                .map(why -> new DatabaseException(DatabaseException.Kind.READ_ONLY, why))
                .or(() ->
                        lackingRights.get().map(lack -> new DatabaseException(DatabaseException.Kind.NO_RIGHT, lack)));
    }

    private MappedQueue refit() {
        return connection.primary().readPiecemeal(connection::refit);
    }

    private ServerAccess access(MappedQueue queue) {
        return connection.primary().readPiecemeal(transaction -> access(transaction, queue));
    }

    private ServerAccess access(Transaction transaction, MappedQueue queue) {
        return ServerAccess.read(transaction, connection.primary().source(), queue);
    }
}
