package weir.alert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Source;
import weir.history.History;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.Mapping;
import weir.mapping.spec.SqlFragment;
import weir.model.Format;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.secrets.Secrets;
import weir.store.AppFolders;

/** One queue's alerting. Rules are judged on one thread and the webhook is called on another, so neither holds up the watch. */
public final class AlertService implements AutoCloseable {
    private static final Duration REFRESH_EVERY = Duration.ofSeconds(5);
    private static final int MAX_WAITING = 100;
    private static final int CLOSING_SECONDS = 5;

    private final String queue;
    private final AlertSettings settings;
    private final AlertLog log;
    private final RuleEvaluator lookout;
    private final ExecutorService judge = thread("weir-alerts");
    private final ExecutorService courier = thread("weir-webhook");
    private List<AlertRule> rules = AlertSettings.usualRules();
    private @Nullable Webhook saved;
    private Instant refreshed = Instant.EPOCH;
    private volatile @Nullable Webhook given;
    private volatile Consumer<Alert> listener = _ -> {};
    private volatile List<Alert> all = List.of();
    private volatile List<String> fileProblems = List.of();
    private volatile @Nullable String inheritanceProblem;
    private volatile @Nullable String webhookProblem;

    AlertService(String queue, AlertSettings settings, @Nullable Path logFile) {
        this(queue, settings, logFile, Secrets.USUAL);
    }

    private AlertService(String queue, AlertSettings settings, @Nullable Path logFile, Secrets secrets) {
        this.queue = Format.printable(secrets.mask(queue));
        this.settings = settings;
        log = new AlertLog(logFile, secrets);
        lookout = new RuleEvaluator(log);
    }

    public static AlertService of(AppFolders home, QueueConnection connection) {
        String name = History.nameOf(connection);
        Path folder = home.settings().resolve("alerts");
        Path logFile = home.data().resolve("history").resolve(name + ".alerts.db");
        AlertSettings settings = new AlertSettings(folder, name);
        Mapping mapping = connection.queue().mapping();
        AlertService alerts =
                new AlertService(describe(connection), settings, logFile, Secrets.of(mapping.secretKeys()));
        if (mapping.jobs().where() != null && !Files.exists(logFile)) {
            // Weir 0.2.0 kept a filtered mapping's rules and webhook under this name. An upgrade must not silence them.
            alerts.inherit(new AlertSettings(folder, History.unfilteredNameOf(connection)));
        }
        return alerts;
    }

    private void inherit(AlertSettings unfiltered) {
        try {
            settings.startFrom(unfiltered);
        } catch (UsageException unreadable) {
            inheritanceProblem =
                    "The table's alert rules and webhook were not copied to this mapping. " + unreadable.getMessage();
        }
    }

    /** Such as {@code prod: public.tasks in db:5432/app, queue "billing", where j.region = 'eu'}. */
    private static String describe(QueueConnection connection) {
        MappedQueue queue = connection.queue();
        Source source = connection.profile().source();
        String name = queue.jobs().scope();
        SqlFragment where = queue.mapping().jobs().where();
        return connection.profile().name() + ": " + queue.name() + " in " + source.address() + "/" + source.database()
                + (name == null ? "" : ", queue \"" + name + "\"")
                + (where == null ? "" : ", where " + where.text().strip());
    }

    /** The demo is a new database each time: its rules last, and its alerts do not. */
    public static AlertService ofDemo(AppFolders home) {
        return new AlertService("Demo", new AlertSettings(home.settings().resolve("alerts"), "demo"), null);
    }

    /** If it falls behind, the oldest work is dropped, and none is taken once it is closed. */
    private static ExecutorService thread(String name) {
        return new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(MAX_WAITING),
                Thread.ofPlatform().name(name).daemon().factory(),
                new ThreadPoolExecutor.DiscardOldestPolicy());
    }

    /** What every alert is about: the connection, table, server, named queue and row filter. */
    public String queue() {
        return queue;
    }

    /** Changes to these are followed within a few seconds, whichever Weir makes them. */
    public AlertSettings settings() {
        return settings;
    }

    /** Takes the place of the saved webhook. */
    public void sendTo(Webhook webhook) {
        given = webhook;
    }

    /** The one listener hears of each alert as it is raised and as it ends, on a background thread. */
    public void listen(Consumer<Alert> newListener) {
        listener = newListener;
    }

    /** Never blocks. */
    public void accept(Snapshot snapshot) {
        judge.execute(() -> take(snapshot));
    }

    void take(Snapshot snapshot) {
        boolean due = Duration.between(refreshed, snapshot.at()).abs().compareTo(REFRESH_EVERY) >= 0;
        List<String> problems = due ? readSettings() : List.of();
        List<Alert> news = lookout.take(snapshot, rules);
        if (due || !news.isEmpty()) {
            all = log.refresh(lookout.active(), snapshot.at());
        }
        if (due) {
            refreshed = snapshot.at();
            fileProblems = Stream.concat(problems.stream(), Stream.ofNullable(log.problem()))
                    .toList();
        }
        for (Alert alert : news) {
            Webhook webhook = given == null ? saved : given;
            if (webhook != null && log.claim(alert)) {
                courier.execute(() -> deliver(webhook, alert));
            }
            listener.accept(alert);
        }
    }

    /** What cannot be read stays as it was. */
    private List<String> readSettings() {
        List<String> problems = new ArrayList<>();
        for (Runnable read : List.<Runnable>of(() -> rules = settings.rules(), () -> saved = settings.webhook())) {
            try {
                read.run();
            } catch (UsageException unreadable) {
                problems.add(Objects.requireNonNull(unreadable.getMessage()));
            }
        }
        return problems;
    }

    private void deliver(Webhook webhook, Alert alert) {
        try {
            webhookProblem = webhook.send("[" + queue + "] " + alert.news())
                    .map(why -> "The alert \"" + alert.signal().title() + "\" was not delivered. " + why)
                    .orElse(null);
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** The active ones, and then the rest newest first. It does not block. */
    public List<Alert> all() {
        return all;
    }

    /** What keeps alerts from being read, kept or delivered, as sentences. It does not block. */
    public List<String> problems() {
        return Stream.concat(
                        fileProblems.stream(),
                        Stream.of(inheritanceProblem, webhookProblem).filter(Objects::nonNull))
                .toList();
    }

    /** Gives a message that is on its way a few seconds. */
    @Override
    public void close() {
        try (log) {
            judge.close();
            courier.shutdown();
            if (!courier.awaitTermination(CLOSING_SECONDS, TimeUnit.SECONDS)) {
                webhookProblem = "Weir stopped before the webhook had taken every alert.";
            }
        } catch (InterruptedException hurried) {
            Thread.currentThread().interrupt();
        } finally {
            courier.shutdownNow();
        }
    }
}
