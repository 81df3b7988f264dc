package weir.service;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Predicate;
import weir.alert.AlertService;
import weir.db.saved.Profile;
import weir.model.DatabaseException;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.secrets.Secrets;
import weir.store.AppFolders;

/** Opens a queue for a recorder, which must outlast an outage at its start and raise "No data" meanwhile. */
public final class QueueWaiter {
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(2);
    /** Seldom enough not to lock an account. */
    private static final Duration AFTER_REFUSAL = Duration.ofMinutes(15);

    private final AppFolders home;
    private final Profile profile;
    private final boolean outlastsRefusal;
    private volatile String problem = "";
    private long nextTry;

    /** With {@code outlastsRefusal} it also waits out a refused login or a missing table, which must not stop other queues or a service. */
    public QueueWaiter(AppFolders home, Profile profile, boolean outlastsRefusal) {
        this.home = home;
        this.profile = profile;
        this.outlastsRefusal = outlastsRefusal;
    }

    /**
     * Connects for reading, as often as it takes. Empty if waiting is no longer wanted.
     *
     * @param setUp gets the alerts that stand in for the queue's own, if there is a wait
     * @param keepTrying gets what is wrong, as sentences, every few seconds of the wait
     */
    public Optional<QueueService> open(Consumer<AlertService> setUp, Predicate<List<String>> keepTrying)
            throws InterruptedException {
        Optional<QueueService> opened = tryOnce();
        if (opened.isPresent()) {
            return opened;
        }
        try (AlertService alerts = AlertService.ofUnreached(
                        home,
                        profile,
                        profile.team() != null || new TeamService(home).joined().isPresent());
                ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor()) {
            setUp.accept(alerts);
            // On a thread of its own, since one try can hang for longer than the rules allow between snapshots.
            Future<?> _ = clock.scheduleAtFixedRate(
                    () -> alerts.accept(Snapshot.unread(Instant.now(), problem)), 0, 1, TimeUnit.SECONDS);
            while (opened.isEmpty() && keepTrying.test(problems(alerts))) {
                Thread.sleep(BETWEEN_TRIES);
                opened = System.nanoTime() - nextTry < 0 ? opened : tryOnce();
            }
            return opened;
        }
    }

    private Optional<QueueService> tryOnce() {
        try {
            return Optional.of(QueueService.openToRead(home, profile));
        } catch (DatabaseException | UsageException failure) {
            boolean temporary = failure instanceof DatabaseException refused && refused.isTemporary();
            if (!temporary && !outlastsRefusal) {
                throw failure;
            }
            problem = Secrets.hide(String.valueOf(failure.getMessage()));
            nextTry = System.nanoTime() + (temporary ? 0 : AFTER_REFUSAL.toNanos());
            return Optional.empty();
        }
    }

    private List<String> problems(AlertService alerts) {
        List<String> problems = new ArrayList<>(alerts.problems());
        boolean seldom = nextTry - System.nanoTime() > 0;
        problems.addFirst(problem + (seldom ? " Weir tries again every 15 minutes." : " Weir keeps trying."));
        return problems;
    }
}
