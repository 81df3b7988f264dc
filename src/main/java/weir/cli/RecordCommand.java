package weir.cli;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
import weir.model.Reading;
import weir.model.Snapshot;
import weir.service.QueueService;
import weir.service.QueueWaiter;
import weir.service.QueueWatcher;

@Command(
        name = "record",
        description = "Records history and sends alerts with no window.",
        footer = "%nWEIR_WEBHOOK, if set, takes the place of the webhook that was saved in the window.")
final class RecordCommand extends SourceCommand implements Callable<Integer> {
    private static final long CHECK_EVERY_MILLIS = 250;

    private List<String> warned = List.of();

    @Mixin
    private final RunTimeOption runTime = new RunTimeOption();

    @Mixin
    private final TargetOption target = new TargetOption();

    @Override
    public Integer call() throws InterruptedException {
        Profile profile = profile();
        runTime.begin();
        QueueService queue = new QueueWaiter(home(), profile).open(this::introduce, problems -> {
            warnOnce(problems);
            return runTime.goesOn();
        });
        QueueWatcher watcher = queue.watcher();
        try (queue) {
            out().println("Recording [" + watcher.alerts().queue() + "] in " + watcher.historyFile());
            introduce(watcher.alerts());
            record(watcher);
        }
        // Closing writes the last seconds and sends the last alerts, either of which can fail.
        warnOnce(problems(watcher, null));
        return watcher.recording().problem() == null ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** Settings that cannot be read end the command now, while someone is looking. */
    private void introduce(AlertService alerts) {
        String url = System.getenv().getOrDefault("WEIR_WEBHOOK", "");
        if (!url.isBlank()) {
            alerts.sendTo(Webhook.parse(url));
        }
        boolean posts = !url.isBlank() || alerts.settings().webhook() != null;
        long rules =
                alerts.settings().rules().stream().filter(AlertRule::enabled).count();

        out().println("Alert rules on: " + rules + ", with " + (posts ? "a" : "no") + " webhook. Changes go in "
                + alerts.settings().rulesFile());
        alerts.listen(news -> out().println(Objects.requireNonNullElse(
                                news.first().ended(), news.first().raised())
                        .truncatedTo(ChronoUnit.SECONDS)
                + " " + news.text() + " [" + alerts.queue() + "]"));
    }

    private void record(QueueWatcher watcher) throws InterruptedException {
        AtomicReference<@Nullable Snapshot> latest = new AtomicReference<>();
        watcher.setTarget(target.value());
        watcher.recordAndListen(latest::set);
        runTime.begin();
        while (runTime.goesOn()) {
            TimeUnit.MILLISECONDS.sleep(CHECK_EVERY_MILLIS);
            warnOnce(problems(watcher, latest.get()));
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
        problems.stream()
                .filter(sentence -> !warned.contains(sentence))
                .forEach(sentence -> err().println(Instant.now().truncatedTo(ChronoUnit.SECONDS) + " " + sentence));
        warned = problems;
    }
}
