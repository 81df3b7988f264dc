package weir.action;

import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.browse.ExactNames;
import weir.browse.Progress;
import weir.connect.DatabaseException;
import weir.connect.Profile;
import weir.connect.Transaction;
import weir.mapping.Attachment;
import weir.mapping.MappedQueue;
import weir.queue.Format;
import weir.queue.UsageException;

/** Retry, requeue, cancel and undo on one queue: always a preview first, then its rows and no others. All calls block. */
public final class Actions {
    public static final int LONGEST_REASON = 2000;

    private static final int NAMES_KEPT = 5;
    private static final Duration RATE_SAMPLE = Duration.ofSeconds(2);

    private final Attachment attachment;
    private final Supplier<Profile> profile;
    private final Journal journal;
    private final Trust trust;
    private final Audit audit;

    /** The profile is asked at each action, since a person may enable or disable actions while connected. */
    public Actions(Attachment attachment, Supplier<Profile> profile, Journal journal, Trust trust) {
        this.attachment = attachment;
        this.profile = profile;
        this.journal = journal;
        this.trust = trust;
        this.audit = new Audit(attachment, journal, () -> access(attachment.queue()));
    }

    public Audit audit() {
        return audit;
    }

    /** Why any action would be refused: the mapping is read-only, untrusted or wrong, or the database would refuse. */
    public Optional<String> obstacle() {
        MappedQueue queue = refit();
        try {
            requireWritable(queue);
            Statements statements = new Statements(queue, Rules.fit(attachment.primary(), queue));
            return attachment.primary().read(transaction -> {
                Optional<DatabaseException> obstacle = obstacle(transaction, statements, access(transaction, queue));
                if (obstacle.isEmpty()) {
                    new ActionSql(statements).check(transaction);
                }
                return obstacle.map(Throwable::getMessage);
            });
        } catch (UsageException unwritable) {
            return Optional.ofNullable(unwritable.getMessage());
        }
    }

    /** Whether the mapping is a file that would be able to write if a person trusted it. */
    public boolean awaitsTrust() {
        return new Rules(attachment.queue()).refusal() == null && !trust.covers(attachment);
    }

    /** Finds out what became of actions that a crash or a lost connection left open, and returns those. */
    public List<JournalEntry> settle() {
        if (journal.open().isEmpty()) {
            return List.of();
        }
        MappedQueue queue = attachment.whole();
        return new Settlement(attachment.primary(), queue)
                .settleAll(journal, access(queue).queue());
    }

    /**
     * Changes nothing in the database, and needs only SELECT.
     *
     * @param zone for the times in the target's description
     */
    public Preview preview(ActionKind kind, Target target, ZoneId zone, Progress progress) {
        MappedQueue queue = attachment.queue();
        refuse(new Rules(queue).refusal(kind));
        target.requireExact(attachment, progress);
        return new Planner(attachment, queue, access(queue), journal, trust.covers(attachment), progress)
                .action(kind, target, zone);
    }

    public Preview previewUndo(String actionId, Progress progress) {
        new ExactNames(attachment, progress).requireQueueAsTyped();
        refuse(new Rules(attachment.queue()).refusal());
        settle();
        MappedQueue queue = attachment.whole();
        Access server = access(queue);
        JournalEntry entry = audit.entry(actionId, server);
        if (entry.outcome().status() == Outcome.Status.RUNNING) {
            throw new UsageException("The action " + entry.id() + " is still running. Stop it, or let it end.");
        }
        String named = entry.intent().queue().namedQueue();
        String chosen = attachment.queue().jobs().scope();
        // Weir 0.2.0 recorded neither the table's oids nor the named queue.
        if (chosen != null && !chosen.equals(named) && entry.intent().queue().oids() != null) {
            refuse("The action " + entry.id() + " was taken "
                    + (named == null ? "on the whole table" : "in the queue \"" + named + "\"") + ", not in \"" + chosen
                    + "\". Choose " + (named == null ? "no queue" : "that queue, or none,") + " to undo it.");
        }
        Lineage lineage = audit.lineage(entry, server);
        if (lineage.isRefuted()) {
            throw lineage.refusal(entry.intent());
        }
        Preview preview = new Planner(attachment, queue, server, journal, trust.covers(attachment), progress)
                .undo(
                        entry.intent(),
                        each -> audit.batches(entry, Planner.MOST_JOBS, each),
                        audit.putBack(entry.id(), false));
        // A row that was left in place proves by its version that the action wrote it. A missing row proves nothing.
        if (lineage != Lineage.SAME && preview.steps().reinserts()) {
            throw lineage.refusal(entry.intent());
        }
        requireNotPutBack(preview);
        return preview;
    }

    /** Whether a person must type the number of jobs to confirm. */
    public boolean wantsCountTyped(Preview preview) {
        return preview.isLarge() || profile.get().production();
    }

    /**
     * Carries a preview out. It throws only before anything has changed; a later failure is in the outcome.
     *
     * @throws UsageException if the connection or the mapping is read-only, the reason is missing or the journal cannot be written
     * @throws DatabaseException if the database cannot be reached, is a standby or withholds a right
     */
    public Result apply(Preview preview, String reason, Control control) {
        requireEnabled(profile.get());
        String why = reason(reason);
        // A library may have migrated its schema since the preview.
        requireWritable(preview.queue().mapping().schemaVersion() == null ? preview.queue() : refit());
        requireNotPutBack(preview);
        Access access = requireAccess(preview);
        Intent intent = new Intent(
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
        return new Run(attachment.primary(), preview, intent, journal, access, () -> requireAccess(preview))
                .run(control);
    }

    private Access requireAccess(Preview preview) {
        return attachment.primary().read(transaction -> {
            Access now = access(transaction, preview.queue());
            preview.place()
                    .requireStillReached(
                            now.queue().serverStarted(), now.queue().oids());
            obstacle(transaction, preview.plan().statements(), now).ifPresent(obstacle -> {
                throw obstacle;
            });
            return now;
        });
    }

    /** Watches for two seconds how fast workers take waiting jobs, for a front that has no monitor running. */
    public double claimRate() {
        OffsetDateTime began = access(attachment.queue()).now().atOffset(ZoneOffset.UTC);
        LongSupplier waiting = () -> attachment
                .primary()
                .read(transaction -> Overtaking.waiting(transaction, attachment.queue(), OffsetDateTime.MIN, began));
        long before = waiting.getAsLong();
        long start = System.nanoTime();
        LockSupport.parkNanos(RATE_SAMPLE.toNanos());
        return (before - waiting.getAsLong()) * 1e9 / (System.nanoTime() - start);
    }

    public static void requireEnabled(Profile now) {
        if (!now.actions()) {
            throw new UsageException(
                    "The connection \"" + now.name()
                            + "\" is read-only. Enable actions on it in the window, or with \"weir connections edit NAME --actions\".");
        }
    }

    /** A reason as the journal keeps it: on one line, and not empty. */
    public static String reason(String typed) {
        String reason = typed.replaceAll("[\\p{Cc}\\p{Z}]+", " ").strip();
        if (reason.isEmpty()) {
            throw new UsageException("Give a reason, so that others can tell later why this was done.");
        }
        if (reason.length() > LONGEST_REASON) {
            throw new UsageException("A reason may have " + Format.count(LONGEST_REASON) + " characters at most.");
        }
        return reason;
    }

    private void requireWritable(MappedQueue queue) {
        refuse(new Rules(queue).refusal());
        refuse(trust.covers(attachment) ? null : trust.refusal(queue.mapping()));
    }

    /** A row that was put back, ran and was deleted again looks just like one that never came back. */
    private void requireNotPutBack(Preview preview) {
        String undone = preview.undoes();
        if (undone != null && preview.steps().reinserts()) {
            IdSet putBack = audit.putBack(undone, true);
            if (putBack.isEmpty()) {
                return;
            }
            for (Step step : preview.steps()) {
                if (putBack.contains(step.job())) {
                    refuse("Another undo has put some of these jobs back since the preview. Preview it again.");
                }
            }
        }
    }

    private static void refuse(@Nullable String why) {
        if (why != null) {
            throw new UsageException(why);
        }
    }

    private static Optional<DatabaseException> obstacle(Transaction transaction, Statements statements, Access access) {
        return Optional.ofNullable(access.obstacle())
                .or(() -> Rights.lacking(transaction, statements, access)
                        .map(lack -> new DatabaseException(DatabaseException.Kind.NO_RIGHT, lack, null)));
    }

    private MappedQueue refit() {
        return attachment.primary().read(attachment::refit);
    }

    private Access access(MappedQueue queue) {
        return attachment.primary().read(transaction -> access(transaction, queue));
    }

    private Access access(Transaction transaction, MappedQueue queue) {
        return Access.read(transaction, attachment.primary().source(), queue);
    }
}
