package weir.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.alert.AlertRule;
import weir.alert.AlertService;
import weir.alert.Route;
import weir.alert.SharedAlerts;
import weir.db.saved.Profile;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.service.QueueService;
import weir.service.QueueWaiter;
import weir.service.QueueWatcher;

/** One of the queues of {@code weir record}, from waiting for its database to its last write. */
final class RecordedQueue implements Callable<Boolean> {
    private static final long CHECK_EVERY_MILLIS = 500;

    private final BaseCommand command;
    private final Profile profile;
    private final boolean oneOfSeveral;
    private final boolean keepTrying;
    private final RunTimeOption runTime;
    private final TargetOption target;
    private final RecorderOutlets.Outlet outlet;
    private List<String> warned = List.of();
    private String standing = "";
    private volatile @Nullable Snapshot latest;

    RecordedQueue(
            BaseCommand command,
            Profile profile,
            boolean oneOfSeveral,
            boolean keepTrying,
            RunTimeOption runTime,
            TargetOption target,
            RecorderOutlets outlets) {
        this.command = command;
        this.profile = profile;
        this.oneOfSeveral = oneOfSeveral;
        this.keepTrying = keepTrying;
        this.runTime = runTime;
        this.target = target;
        outlet = outlets.add(profile);
    }

    /** Returns whether its last write succeeded. */
    @Override
    public Boolean call() throws InterruptedException {
        BooleanSupplier waiting = runTime.fromNow();
        QueueService queue = new QueueWaiter(command.home(), profile, oneOfSeveral || keepTrying)
                .open(this::introduce, problems -> {
                    warnOnce(problems);
                    return waiting.getAsBoolean();
                })
                .orElse(null);
        if (queue == null) {
            return false;
        }
        QueueWatcher watcher = queue.watcher();
        try (queue) {
            command.out().println("Recording [" + watcher.alerts().queue() + "] in " + watcher.historyFile());
            introduce(watcher.alerts());
            record(watcher);
        }
        // Closing writes the last seconds and sends the last alerts, either of which can fail.
        warnOnce(problems(watcher, null));
        return watcher.recording().problem() == null && !queue.team().isBehind();
    }

    /** Settings that cannot be read end the command now, while someone is looking. */
    private void introduce(AlertService alerts) {
        List<Route> routes = outlet.connect(alerts);
        long rules = alerts.rules().stream().filter(AlertRule::enabled).count();

        command.out()
                .println("Alert rules on: " + rules + ". Changes go in "
                        + alerts.settings().rulesFile()
                        + (alerts.shared().isPresent() ? ", unless \"weir team rules\" has set the team's" : "")
                        + System.lineSeparator() + "Routes: "
                        + (routes.isEmpty()
                                ? "none"
                                : routes.stream().map(Route::toString).collect(Collectors.joining("; ")))
                        + ".");
        outlet.testIfAsked(routes, alerts.queue());
        alerts.listen(news -> command.out()
                .println(Objects.requireNonNullElse(
                                        news.first().ended(), news.first().raised())
                                .truncatedTo(ChronoUnit.SECONDS)
                        + " " + news.text() + " [" + alerts.queue() + "]"));
    }

    private void record(QueueWatcher watcher) throws InterruptedException {
        followTeam(watcher);
        watcher.recordForTeam();
        watcher.recordAndListen(snapshot -> {
            latest = snapshot;
            outlet.accept(snapshot);
        });
        for (BooleanSupplier recording = runTime.fromNow(); recording.getAsBoolean(); ) {
            TimeUnit.MILLISECONDS.sleep(CHECK_EVERY_MILLIS);
            followTeam(watcher);
            warnOnce(problems(watcher, latest));
        }
    }

    /** Takes the team's target, and says when the lead changes. */
    private void followTeam(QueueWatcher watcher) {
        Optional<SharedAlerts> shared = watcher.alerts().shared();
        watcher.setTarget(target.valueBeside(shared.map(SharedAlerts::rules).orElse(null)));
        String now = shared.map(SharedAlerts::status).orElse("");
        if (!now.isEmpty() && !now.equals(standing)) {
            standing = now;
            command.out()
                    .println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + now + " ["
                            + watcher.alerts().queue() + "]");
        }
    }

    private static List<String> problems(QueueWatcher watcher, @Nullable Snapshot snapshot) {
        List<String> problems = new ArrayList<>(watcher.recording().notes(false));
        problems.addAll(watcher.alerts().problems());
        Optional.ofNullable(watcher.recording().problem()).ifPresent(problems::add);
        Optional.ofNullable(snapshot)
                .map(Snapshot::reading)
                .map(Reading::unseenQueue)
                .ifPresent(problems::add);
        if (snapshot != null && snapshot.stale()) {
            problems.add("The queue cannot be read. Weir keeps trying, and history will have a gap.");
        }
        return problems;
    }

    /** Prints each problem once, as it begins. */
    private void warnOnce(List<String> problems) {
        String whose =
                oneOfSeveral ? " [" + profile.name() + ": " + profile.source().address() + "]" : "";
        problems.stream()
                .filter(sentence -> !warned.contains(sentence))
                .forEach(sentence ->
                        command.err().println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + sentence + whose));
        warned = problems;
    }
}
