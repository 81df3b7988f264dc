package weir.service;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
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
import weir.store.AppFolders;

/** Opens a queue for a recorder, which must outlast an outage at its start and raise "No data" meanwhile. */
public final class QueueWaiter {
    private static final Duration BETWEEN_TRIES = Duration.ofSeconds(2);

    private final AppFolders home;
    private final Profile profile;
    private volatile String problem = "";

    public QueueWaiter(AppFolders home, Profile profile) {
        this.home = home;
        this.profile = profile;
    }

    /**
     * Connects for reading, as often as it takes.
     *
     * @param setUp gets the alerts that stand in for the queue's own, if there is a wait
     * @param keepTrying gets what is wrong, as sentences, after each failure
     * @throws DatabaseException the last failure, once waiting cannot help or is no longer wanted
     */
    public QueueService open(Consumer<AlertService> setUp, Predicate<List<String>> keepTrying)
            throws InterruptedException {
        try {
            return QueueService.openToRead(home, profile);
        } catch (DatabaseException failure) {
            note(failure);
            try (AlertService alerts = AlertService.ofUnreached(home, profile);
                    ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor()) {
                setUp.accept(alerts);
                // On a thread of its own, since one try can hang for longer than the rules allow between snapshots.
                Future<?> _ = clock.scheduleAtFixedRate(
                        () -> alerts.accept(Snapshot.unread(Instant.now(), problem)), 0, 1, TimeUnit.SECONDS);
                return retry(failure, alerts, keepTrying);
            }
        }
    }

    private QueueService retry(DatabaseException first, AlertService alerts, Predicate<List<String>> keepTrying)
            throws InterruptedException {
        DatabaseException last = first;
        while (keepTrying.test(problems(alerts))) {
            Thread.sleep(BETWEEN_TRIES);
            try {
                return QueueService.openToRead(home, profile);
            } catch (DatabaseException failure) {
                note(failure);
                last = failure;
            }
        }
        throw last;
    }

    private void note(DatabaseException failure) {
        if (!failure.isTemporary()) {
            throw failure;
        }
        problem = String.valueOf(failure.getMessage());
    }

    private List<String> problems(AlertService alerts) {
        List<String> problems = new ArrayList<>(alerts.problems());
        problems.addFirst(problem + " Weir keeps trying.");
        return problems;
    }
}
