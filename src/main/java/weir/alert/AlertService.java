package weir.alert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.libpq.Source;
import weir.db.saved.Profile;
import weir.identity.Identification;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.SqlFragment;
import weir.model.DatabaseException;
import weir.model.Format;
import weir.model.QueueIdentity;
import weir.model.Snapshot;
import weir.model.UsageException;
import weir.secrets.Secrets;
import weir.store.AppFolders;
import weir.store.SqliteFile;

/** One queue's alerting. Rules are evaluated on one thread and routes are called on others, so neither holds up polling. */
public final class AlertService implements AutoCloseable {
    private static final Duration REFRESH_EVERY = Duration.ofSeconds(5);
    private static final int MAX_WAITING = 100;
    private static final Duration SILENT_AFTER = Duration.ofSeconds(30);

    private final String queue;
    private final AlertSettings settings;
    private final AlertLog log;
    private final AlertDesk desk;
    private final Announcer announcer = new Announcer();
    private final ExecutorService evaluatorThread = thread("weir-alerts");
    private final Pager pager;
    private final List<String> openingProblems = new CopyOnWriteArrayList<>();
    private volatile List<String> likelyNames = List.of();
    private List<AlertRule> rules = AlertSettings.usualRules();

    private volatile Instant refreshed = Instant.EPOCH;
    private SharedAlerts.Remembered ofTeam = SharedAlerts.Remembered.NOTHING;
    private volatile List<Route> givenRoutes = List.of();
    private volatile Consumer<Announcement> listener = _ -> {};

    private volatile List<String> fileProblems = List.of();
    private volatile Instant evaluatedAt = Instant.EPOCH;

    AlertService(AlertSubject subject, AlertSettings settings, @Nullable Path logFile, Secrets secrets) {
        this.queue = Format.printable(secrets.mask(subject.description()));
        this.settings = settings;
        log = new AlertLog(logFile, secrets);

        pager = new Pager(
                new AlertSubject(subject.id(), subject.connection(), queue, subject.namedQueue()),
                logFile == null ? null : logFile.resolveSibling("messages.db"),
                log::claim);
        desk = new AlertDesk(log, pager);
    }

    public static AlertService of(AppFolders home, QueueConnection connection, Identification queue) {
        QueueIdentity identity = queue.identity();
        AlertService alerts = new AlertService(
                new AlertSubject(
                        identity.fileName(), connection.profile().name(), describe(connection), identity.namedQueue()),
                settingsOf(home, identity),
                logOf(home, identity),
                Secrets.of(connection.queue().mapping().secretKeys()));
        String table = connection.queue().name();
        alerts.likelyNames = Stream.of(
                        connection.profile().name(),
                        identity.database(),
                        table,
                        table.substring(table.indexOf('.') + 1),
                        identity.namedQueue())
                .filter(Objects::nonNull)
                .toList();
        Optional.ofNullable(queue.problem()).ifPresent(alerts.openingProblems::add);
        if (queue.addressReused() && !Files.exists(logOf(home, identity))) {
            alerts.openingProblems.add(connection.profile().source().address()
                    + " led to another server before. This one has its own history, alert rules and routes.");
        }
        queue.aliases().forEach(alias -> alerts.merge(settingsOf(home, alias), logOf(home, alias)));
        LastOpened last = new LastOpened(home, connection.profile());
        last.remember(identity);
        if (identity.rowFilter() != null && !Files.exists(logOf(home, identity)) && !alerts.settings.isSaved()) {
            // Weir 0.2.0 kept a filtered mapping's rules and webhook under these names. An upgrade must not silence
            // them.
            Stream.concat(Stream.of(identity), queue.aliases().stream())
                    .map(each -> settingsOf(home, each.withoutRowFilter()))
                    .filter(AlertSettings::isSaved)
                    .forEach(alerts::inherit);
        }
        alerts.merge(settingsOf(home, last.standIn()), logOf(home, last.standIn()));
        return alerts;
    }

    /** For a queue that cannot be opened yet. Its own alerts take over what this raises, and so report the recovery. */
    public static AlertService ofUnreached(AppFolders home, Profile profile, boolean inTeam) {
        LastOpened last = new LastOpened(home, profile);
        QueueIdentity queue = last.queue().orElse(last.standIn());
        String name = profile.name() + ": " + profile.source().address() + "/"
                + profile.source().database() + (profile.queue() == null ? "" : ", queue \"" + profile.queue() + "\"");
        AlertSubject subject = new AlertSubject(queue.fileName(), profile.name(), name, profile.queue());
        AlertService alerts = new AlertService(subject, settingsOf(home, queue), logOf(home, queue), Secrets.USUAL);
        if (inTeam) {
            alerts.ofTeam = SharedAlerts.Remembered.in(alerts.settings.teamFile());
        }
        return alerts;
    }

    private static AlertSettings settingsOf(AppFolders home, QueueIdentity queue) {
        return new AlertSettings(home.settings().resolve("alerts"), queue.fileName());
    }

    private static Path logOf(AppFolders home, QueueIdentity queue) {
        return home.data().resolve("history").resolve(queue.fileName() + ".alerts.db");
    }

    /** Takes over what was kept for the same queue under another address of its server. */
    private void merge(AlertSettings otherSettings, Path otherLog) {
        pager.adopt(otherSettings.name());
        try {
            if (otherSettings.isSaved() && !settings.merge(otherSettings)) {
                openingProblems.add("Another address of this server had other alert rules or routes. Where they"
                        + " differ, those in " + settings.rulesFile()
                        + " hold. The others are kept beside it, in "
                        + otherSettings.name() + ".*.");
            }
            log.merge(otherLog);
            // A Weir that still has that log open follows those settings, and would fall silent without them.
            if (!SqliteFile.isInUse(otherLog)) {
                otherSettings.setAside();
            }
        } catch (UsageException | DatabaseException unreadable) {
            openingProblems.add(
                    "The alerts of another address of this server were not merged. " + unreadable.getMessage());
        }
    }

    private void inherit(AlertSettings unfiltered) {
        try {
            settings.merge(unfiltered);
        } catch (UsageException unreadable) {
            openingProblems.add(
                    "The table's alert rules and routes were not copied to this mapping. " + unreadable.getMessage());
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
        return new AlertService(
                new AlertSubject("demo", "Demo", "Demo", null),
                new AlertSettings(home.settings().resolve("alerts"), "demo"),
                null,
                Secrets.USUAL);
    }

    /** One thread that drops its oldest work when it falls behind, and ignores work once it is closed. */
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

    /** If there are any, they take the place of the saved routes. */
    public void sendTo(List<Route> routes) {
        givenRoutes = routes;
    }

    /** The one listener hears of alerts as they are raised and as they end, on a background thread. */
    public void listen(Consumer<Announcement> newListener) {
        listener = newListener;
    }

    /** Never blocks. */
    public void accept(Snapshot snapshot) {
        evaluatorThread.execute(() -> take(snapshot));
    }

    void take(Snapshot snapshot) {
        SharedAlerts.Remembered teams = shared().map(SharedAlerts::remembered).orElse(ofTeam);
        boolean due =
                Duration.between(refreshed, snapshot.at()).abs().compareTo(REFRESH_EVERY) >= 0 || !teams.equals(ofTeam);
        ofTeam = teams;
        List<String> problems = due ? readSettings() : List.of();
        if (due) {
            refreshed = snapshot.at();
        }
        List<Alert> news = desk.take(snapshot, rules, due);
        if (due) {
            fileProblems = Stream.concat(problems.stream(), Stream.ofNullable(log.problem()))
                    .toList();
        }
        announcer.take(news, snapshot.at()).forEach(listener);
        evaluatedAt = Instant.now();
    }

    /** Returns why a file could not be read. The last settings that were read from it stay in force. */
    private List<String> readSettings() {
        List<String> problems = new ArrayList<>(settings.misnamed(likelyNames));
        if (ofTeam.queue() != 0) {
            pager.rename("team-" + ofTeam.queue());
        }
        for (Runnable read : List.<Runnable>of(() -> rules = rulesBeside(ofTeam.rules()), this::readRoutes)) {
            try {
                read.run();
            } catch (UsageException unreadable) {
                problems.add(Objects.requireNonNull(unreadable.getMessage()));
            }
        }
        return problems;
    }

    private List<AlertRule> rulesBeside(@Nullable TeamRules teams) {
        return teams == null ? settings.rules() : teams.rules();
    }

    /** Those in force: the team's if it has set any, and else this computer's. */
    public List<AlertRule> rules() {
        return rulesBeside(shared().map(SharedAlerts::rules).orElse(null));
    }

    /** Call it before the first snapshot. The team then has to make the exchanges. */
    public void shareWith(AlertTeam team) {
        desk.share(new SharedAlerts(team, log, settings.teamFile(), () -> pager.unsent() == 0));
    }

    /** Empty outside a team. It does not block. */
    public Optional<SharedAlerts> shared() {
        return Optional.ofNullable(desk.shared());
    }

    /** Stores an acknowledgement or a silence: with the team if that has the queue, and else on this computer. */
    public void respond(Response response) {
        shared().filter(SharedAlerts::isShared)
                .ifPresentOrElse(teams -> teams.respond(response), () -> log.write(tables -> tables.add(response)));
        refreshed = Instant.EPOCH;
    }

    /** It does not block. */
    public Responses responses() {
        return desk.responses();
    }

    /** Reads the alerts once, for a command that gives no snapshots. */
    public void read(Instant now) {
        desk.read(now);
        String problem = log.problem();
        fileProblems = problem == null ? List.of() : List.of(problem);
    }

    private void readRoutes() {
        pager.setRoutes(givenRoutes.isEmpty() ? settings.routes() : givenRoutes);
    }

    /** The messages that wait for this queue's routes. It does not block. */
    public int unsent() {
        return pager.unsent();
    }

    /** Whether trouble would be told now: rules are being evaluated, and no route is failing. It does not block. */
    public boolean isWorking() {
        return evaluatedAt.plus(SILENT_AFTER).isAfter(Instant.now()) && !pager.isFailing();
    }

    /** The active ones, and then the rest newest first. It does not block. */
    public List<Alert> all() {
        return desk.all();
    }

    /** What keeps alerts from being read, kept or delivered, as sentences. It does not block. */
    public List<String> problems() {
        return Stream.of(
                        fileProblems.stream(),
                        openingProblems.stream(),
                        pager.problems(),
                        shared().stream().flatMap(teams -> teams.problems().stream()))
                .flatMap(problems -> problems)
                .toList();
    }

    /** Gives a message that is on its way a few seconds. */
    @Override
    public void close() {
        try (log;
                pager) {
            evaluatorThread.close();
            announcer.takeRest().forEach(listener);
        }
    }
}
