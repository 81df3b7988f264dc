package weir.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import weir.alert.AlertRule;
import weir.alert.AlertService;
import weir.alert.Webhook;
import weir.db.saved.Profile;
import weir.history.History;
import weir.history.Recording;
import weir.mapping.QueueConnection;
import weir.model.Reading;
import weir.model.Snapshot;
import weir.monitor.Monitor;
import weir.store.AppFolders;

@Command(
        name = "record",
        description = "Records history and sends alerts with no window.",
        footer = "%nWEIR_WEBHOOK, if set, takes the place of the webhook that was saved in the window.")
final class RecordCommand extends SourceCommand implements Callable<Integer> {
    private static final long LOOK_MILLIS = 250;

    private List<String> told = List.of();

    @Mixin
    private final RunTimeOption stint = new RunTimeOption();

    RecordCommand(AppFolders home) {
        super(home);
    }

    @Override
    public Integer call() throws InterruptedException {
        Profile profile = profile();
        stint.begin();
        try (QueueConnection connection = Monitor.attach(profile, locked -> {
            tell(List.of(locked.problem() + " Weir keeps trying."));
            return stint.goesOn();
        })) {
            Recording recording = new Recording(History.of(home, connection), connection);
            AlertService alerts = AlertService.of(home, connection);
            try (recording;
                    alerts) {
                introduce(connection, alerts);
                watch(connection, recording, alerts);
            }
            tell(recording, alerts, null);
            return recording.problem() == null ? ExitCode.OK : ExitCode.SOFTWARE;
        }
    }

    /** Settings that cannot be read end the command now, while someone is looking. */
    private void introduce(QueueConnection connection, AlertService alerts) {
        String url = System.getenv().getOrDefault("WEIR_WEBHOOK", "");
        if (!url.isBlank()) {
            alerts.sendTo(Webhook.parse(url));
        }
        boolean posts = !url.isBlank() || alerts.settings().webhook() != null;
        long rules =
                alerts.settings().rules().stream().filter(AlertRule::enabled).count();
        out().println("Recording [" + alerts.queue() + "] in " + History.fileOf(home, connection));
        out().println("Alert rules on: " + rules + ", with " + (posts ? "a" : "no") + " webhook. Changes go in "
                + alerts.settings().rulesFile());
        alerts.listen(alert -> out().println(
                        (alert.ended() == null ? alert.raised() : alert.ended()).truncatedTo(ChronoUnit.SECONDS) + " "
                                + alert.news() + " [" + alerts.queue() + "]"));
    }

    private void watch(QueueConnection connection, Recording recording, AlertService alerts)
            throws InterruptedException {
        AtomicReference<@Nullable Snapshot> latest = new AtomicReference<>();
        try (Monitor _ = Monitor.start(connection, snapshot -> {
            latest.set(snapshot);
            recording.accept(snapshot);
            alerts.accept(snapshot);
        })) {
            stint.begin();
            while (stint.goesOn()) {
                TimeUnit.MILLISECONDS.sleep(LOOK_MILLIS);
                tell(recording, alerts, latest.get());
            }
        }
    }

    private void tell(Recording recording, AlertService alerts, @Nullable Snapshot snapshot) {
        List<String> now = new ArrayList<>(recording.notes(false));
        now.addAll(alerts.problems());
        if (recording.problem() != null) {
            now.add(recording.problem());
        }
        Optional.ofNullable(snapshot)
                .map(Snapshot::reading)
                .map(Reading::unseenQueue)
                .ifPresent(now::add);
        if (snapshot != null && snapshot.stale()) {
            now.add("The queue cannot be read. Weir keeps trying, and history will have a gap.");
        }
        tell(now);
    }

    /** Each trouble once, as it begins. */
    private void tell(List<String> now) {
        now.stream()
                .filter(sentence -> !told.contains(sentence))
                .forEach(sentence -> err().println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + sentence));
        told = now;
    }
}
