package weir.service;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import weir.action.ActionService;
import weir.action.AuditTrail;
import weir.action.TrustedMappings;
import weir.action.follow.JobFollower;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.action.write.ActionControl;
import weir.action.write.ActionResult;
import weir.action.write.ActionSqlText;
import weir.db.saved.Profile;
import weir.jobs.search.ExactNameCheck;
import weir.mapping.QueueConnection;
import weir.mapping.action.MappedSwitch;
import weir.mapping.action.MappedSwitch.Position;
import weir.mapping.resolve.MappedQueue;
import weir.model.Format;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.store.AppFolders;

/**
 * The only way for the window and the command line to change jobs. It refuses what a read-only connection, an
 * untrusted mapping or a missing count forbids. A method blocks unless it says otherwise.
 */
public final class QueueActions {
    private final QueueConnection connection;
    private final TrustedMappings trust;
    private final ActionService actions;
    private volatile Profile profile;

    QueueActions(AppFolders home, QueueConnection connection, String trustedFingerprint) {
        this.connection = connection;
        profile = connection.profile();
        trust = new TrustedMappings(home, trustedFingerprint);
        actions = new ActionService(connection, this::profile, new Journal(home), trust);
    }

    /** Lets a command fail before it connects. {@link #apply} checks this too. */
    public static void requireEnabled(Profile profile) {
        ActionService.requireEnabled(profile);
    }

    /** Lets a command fail before it connects. {@link #apply} checks this too. */
    public static void requireReason(String typed) {
        ActionService.reason(typed);
    }

    Profile profile() {
        return profile;
    }

    /** Lasts until the queue is closed, unless {@link SavedQueueRule#saveSwitch} stores it. It does not block. */
    public void setEnabled(boolean enabled) {
        profile = profile.withActions(enabled);
    }

    /** Which actions the mapping allows, and on which jobs. It does not block. */
    public ActionRules rules() {
        return new ActionRules(connection.queue());
    }

    /** Why any action would be refused: a misspelt queue, a mapping that may not write, or the database's rights. */
    public Optional<String> obstacle() {
        return new ExactNameCheck(connection, Progress.NONE).misspeltQueue().or(actions::obstacle);
    }

    /** Why the database would refuse this preview, which may need rights that other actions do not. */
    public Optional<String> obstacle(Preview preview) {
        return actions.obstacle(preview);
    }

    /** The SQL that each action would run. */
    public String sql() {
        return ActionSqlText.of(connection.database(), connection.checkDelivery())
                .text();
    }

    /** Empty unless the mapping is a file that can write. */
    public Optional<String> fingerprint() {
        MappedQueue queue = connection.checkDelivery();
        return connection.origin() == QueueConnection.Origin.FILE && queue.readOnly() == null
                ? Optional.of(TrustedMappings.fingerprint(queue.mapping()))
                : Optional.empty();
    }

    /** Whether the mapping is a file that could write if a person trusted it. */
    public boolean awaitsTrust() {
        return actions.awaitsTrust();
    }

    /** Remembers that the mapping may write, as it was loaded. Its file may have changed since. */
    public void trustMapping() {
        trust.grant(connection.queue().mapping());
    }

    /** Finds out what became of actions that a crash or a lost connection left open, and returns those. */
    public List<JournalEntry> settle() {
        return actions.settle();
    }

    /** It does not block. */
    public AuditTrail audit() {
        return actions.audit();
    }

    /** Changes nothing. The zone is for the times in the target's description. */
    public Preview preview(ActionType type, ActionTarget target, ZoneId zone, Progress progress) {
        return preview(new ActionRequest(type, target), zone, progress);
    }

    public Preview preview(ActionRequest request, ZoneId zone, Progress progress) {
        return actions.preview(request, zone, progress);
    }

    /** Previews the pause or the resume of a named queue. */
    public Preview previewSwitch(String namedQueue, boolean pause) {
        return actions.previewSwitch(namedQueue, pause);
    }

    /** The first named queues that can be paused or resumed, or only the chosen one. None if the library has no switch. */
    public List<Position> switchPositions(int limit) {
        String chosen = connection.queue().jobs().scope();
        return connection
                .primary()
                .readPiecemeal(transaction -> MappedSwitch.find(transaction, connection.whole())
                        .map(found -> chosen == null
                                ? found.list(
                                        transaction,
                                        limit,
                                        connection.namedQueuesAtOpening().names())
                                : found.read(transaction, chosen).stream().toList())
                        .orElse(List.of()));
    }

    public Preview previewUndo(String actionId, Progress progress) {
        return actions.previewUndo(actionId, progress);
    }

    /** Reads an action's jobs from the journal, to tell from then on what becomes of them. */
    public JobFollower follow(String actionId) {
        return actions.follow(actionId);
    }

    /** Whether {@link #apply} needs the number of jobs typed. It does not block. */
    public boolean needsCount(Preview preview, Confirmation.Front front) {
        return preview.changing() > 0
                && (profile.production() || (front == Confirmation.Front.WINDOW && preview.isLarge()));
    }

    /** Refuses a count that was given and is wrong, whether or not one is needed. It does not block. */
    public void checkCount(Preview preview, Confirmation confirmed) {
        Integer count = confirmed.count();
        if (count != null && count != preview.changing()) {
            String origin = confirmed.front() == Confirmation.Front.WINDOW ? "you typed" : "--expect names";
            throw new UsageException(preview.counted(preview.changing()) + " would change, not the "
                    + Format.count(count) + " that " + origin + ", so nothing was done. Preview it again.");
        }
    }

    /** Refuses a count that is wrong, or needed and missing, as {@link #apply} does. It does not block. */
    public void requireCount(Preview preview, Confirmation confirmed) {
        checkCount(preview, confirmed);
        if (confirmed.count() != null || !needsCount(preview, confirmed.front())) {
            return;
        }
        String jobs = preview.counted(preview.changing());
        throw new UsageException(
                confirmed.front() == Confirmation.Front.WINDOW
                        ? "Nothing was done. If " + jobs + " should change, type that number to confirm."
                        : "\"" + profile.name() + "\" is marked as production, so nothing was done. If " + jobs
                                + " should change, add --expect " + preview.changing() + ".");
    }

    /**
     * Carries a preview out. It throws only before anything has changed; a later failure is in the outcome.
     *
     * @throws UsageException if the connection or the mapping is read-only, or the reason or the count will not do
     * @throws weir.model.DatabaseException if the database cannot be reached, is a standby or withholds a right
     */
    public ActionResult apply(Preview preview, Confirmation confirmed, ActionControl control) {
        requireCount(preview, confirmed);
        return actions.apply(preview, confirmed.reason(), control);
    }
}
