package weir.team;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.action.AuditTrail;
import weir.action.journal.Journal;
import weir.alert.AlertTeam;
import weir.alert.SharedAlerts;
import weir.history.History;
import weir.history.HistorySender;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.model.Format;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.store.Store;
import weir.team.TeamDatabase.Lane;

/**
 * One open queue's tie to a team. Every Weir writes to its own files first, and threads of this class pass that on, so
 * that neither watching nor acting ever waits for the store.
 */
public final class TeamQueue implements AlertTeam, AutoCloseable {
    private static final Duration EXCHANGE_EVERY = Duration.ofSeconds(3);
    private static final Duration SEND_EVERY = Duration.ofSeconds(5);
    /** A follower only fills the leader's gaps. */
    private static final Duration FOLLOWER_SENDS_EVERY = Duration.ofMinutes(1);

    private final Team team;
    private final QueueLookup lookup;
    private final History history;
    private final TeamAudit audit;
    private final Repeater exchanges = new Repeater("weir-team-alerts", this::exchangeRound);
    private final Repeater sendings = new Repeater("weir-team-history", this::sendingRound);
    private final CountDownLatch ledAndSent = new CountDownLatch(1);
    private volatile Seat seat = new Seat(false, () -> {});
    private volatile @Nullable SharedAlerts alerts;
    private volatile @Nullable History own;
    private volatile @Nullable String exchangeProblem;
    private volatile @Nullable String sendingProblem;
    private boolean wasStale;
    private boolean hasBegunSending;

    /** Takes the team over, to close it. Nothing is asked of either database yet. */
    public TeamQueue(Team team, QueueConnection connection, AuditTrail trail) {
        this.team = team;
        lookup = new QueueLookup(team.database(), connection);
        history = new History(team.database().storeOf(Lane.HISTORY, lookup::number));
        audit = new TeamAudit(
                team.database(),
                new Journal(team.home()),
                trail,
                () -> lookup.entry().ofTable());
        trail.alsoListing(audit);
    }

    /** The team's record of the queue. */
    public History history() {
        return history;
    }

    /** Adds the queue to the store, which takes a recorder's rights. */
    public void register() {
        lookup.register();
    }

    /** Begins to follow the team's alerts. A recorder also stands for the lead, and sends its history. */
    public void attend(SharedAlerts shared, History recorded, boolean asRecorder) {
        alerts = shared;
        own = recorded;
        seat = new Seat(asRecorder, this::leaderChanged);
        team.election().add(seat);
        exchanges.start();
        if (asRecorder) {
            sendings.start();
        }
    }

    private void leaderChanged() {
        exchanges.hurry();
        sendings.hurry();
        Optional.ofNullable(own).ifPresent(History::revise);
    }

    /** Never blocks. Snapshots must come from one thread. */
    public void accept(Snapshot snapshot) {
        seat.setReadsQueue(!snapshot.stale()
                && snapshot.reading() != null
                && !snapshot.reading().server().isFarBehind());
        if (wasStale && !snapshot.stale()) {
            // The server may have restarted or failed over, and others find the queue by this visit.
            lookup.visitAgain();
        }
        wasStale = snapshot.stale();
    }

    private Duration exchangeRound() {
        try {
            long number = lookup.refresh(seat.records()).id();
            if (number != seat.queue()) {
                seat.place(number);
                team.election().hurry();
            }
            exchange(number);
            if (!seat.records()) {
                audit.send();
            }
            exchangeProblem = null;
        } catch (DatabaseException | UsageException failure) {
            exchangeProblem = failure.getMessage();
        }
        return EXCHANGE_EVERY;
    }

    private void exchange(long number) {
        if (number == 0) {
            seat.hear(null);
            return;
        }
        boolean leads = seat.holdsLead();
        Objects.requireNonNull(alerts).exchange(leads);
        if (leads) {
            seat.stopFollowing();
        }
    }

    /** Reads the team's alerts and its leader once, for a command that watches nothing. It throws if the store is down. */
    public void readOnce(SharedAlerts shared) {
        alerts = shared;
        long number = lookup.entry().id();
        exchange(number);
        seat.hear(team.database()
                .run(Lane.LEAD, handle -> Election.leaders(handle, List.of(number)))
                .get(number));
    }

    private Duration sendingRound() {
        boolean leads = seat.holdsLead();
        boolean caughtUp = send(leads, false);
        if (caughtUp && leads && sendingProblem == null) {
            ledAndSent.countDown();
        }
        return !caughtUp ? Duration.ZERO : leads || sendingProblem != null ? SEND_EVERY : FOLLOWER_SENDS_EVERY;
    }

    /** Returns false if there is more to send at once. */
    private synchronized boolean send(boolean leads, boolean last) {
        HistorySender sender = new HistorySender(Objects.requireNonNull(own), history);
        try {
            if (!hasBegunSending) {
                sender.begin(Instant.now());
                hasBegunSending = true;
            }
            boolean caughtUp =
                    seat.queue() == 0 || TeamDatabase.needing("weir_recorder", () -> sender.send(leads, last));
            sendingProblem = null;
            return caughtUp;
        } catch (DatabaseException failure) {
            sendingProblem = failure.getMessage();
            return true;
        }
    }

    /** Waits until this recorder leads and has sent what it watched. Only then does it reconstruct the team's past. */
    public History awaitLead() throws InterruptedException {
        ledAndSent.await();
        return history;
    }

    /** Sends this computer's actions on the table, and returns how many were new. It throws if the store refuses. */
    public int sendActions() {
        int sent = audit.send();
        String refusal = audit.refusal();
        if (refusal != null) {
            throw new DatabaseException(DatabaseException.Kind.NO_RIGHT, refusal);
        }
        return sent;
    }

    /** Whether the store has any queue of this table. It blocks, and throws if the store is down. */
    public boolean hasTable() {
        return !lookup.entry().ofTable().isEmpty();
    }

    /** The same, for this very queue. */
    public boolean hasQueue() {
        return lookup.entry().id() != 0;
    }

    @Override
    public Store alertStore() {
        return team.database().storeOf(Lane.ALERTS, lookup::number);
    }

    @Override
    public long queueNumber() {
        return lookup.known().map(QueueEntry::id).orElse(0L);
    }

    @Override
    public boolean lacksQueue() {
        return lookup.known().filter(entry -> entry.id() == 0).isPresent();
    }

    @Override
    public boolean follows() {
        return seat.follows();
    }

    @Override
    public boolean isRecorder() {
        return seat.records();
    }

    @Override
    public void hurry() {
        exchanges.hurry();
    }

    @Override
    public void asRole(String role, Supplier<Boolean> work) {
        boolean _ = TeamDatabase.needing(role, work);
    }

    @Override
    public String status() {
        Election.Leader leader = seat.leader();
        if (lacksQueue()) {
            return "The team does not record this queue, so its history and alerts are this computer's.";
        }
        if (leader == null) {
            return seat.problem() != null || exchangeProblem != null
                    ? "The team's store cannot be used, so this Weir checks the rules itself."
                    : seat.follows()
                            ? ""
                            : "No recorder is watching this queue for the team, so nobody is paged. This Weir checks the rules itself.";
        }
        String computer = Format.printable(leader.computer());
        if (seat.holdsLead()) {
            return "This recorder leads: it writes the team's history and sends the alerts.";
        }
        return seat.records()
                ? "The recorder on " + computer + " leads. This one stands by."
                : "Shared with the team, whose recorder on " + computer + " sends the alerts.";
    }

    @Override
    public List<String> problems() {
        Stream<String> failure = Stream.of(seat.problem(), exchangeProblem, sendingProblem)
                .filter(Objects::nonNull)
                .limit(1)
                .map(why -> why + (seat.records() ? " What is recorded meanwhile is kept, and sent later." : ""));
        return Stream.concat(failure, Stream.ofNullable(audit.refusal())).toList();
    }

    /** A recorder sends its last alerts and seconds, and a window its last actions. */
    @Override
    public void close() {
        try (team) {
            exchanges.close();
            sendings.close();
            if (own != null) {
                exchangeRound();
                if (seat.records()) {
                    send(seat.holdsLead(), true);
                }
                team.election().remove(seat);
            }
        }
    }
}
