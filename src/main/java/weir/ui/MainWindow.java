package weir.ui;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.db.saved.Keychain;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.db.saved.SavedPasswords;
import weir.jobs.link.WeirLink;
import weir.model.Answers;
import weir.service.OpenRequest;
import weir.service.TeamService;
import weir.store.AppFolders;
import weir.ui.kit.AppIcon;
import weir.ui.kit.Background;
import weir.ui.kit.Delays;
import weir.ui.kit.ErrorMessage;
import weir.ui.kit.LinkEvent;
import weir.ui.kit.Nodes;
import weir.ui.kit.Notices;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Preferences;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Theme;
import weir.ui.overview.WallScreen;
import weir.ui.summary.SummaryScreen;
import weir.ui.welcome.WelcomeCommands;
import weir.ui.welcome.WelcomeContext;
import weir.ui.welcome.WelcomeScreen;
import weir.ui.wizard.Wizard;

/** The window: it shows the welcome screen, one of the open queues, or the summary of them all. */
public final class MainWindow implements WelcomeCommands {
    private final Stage stage;
    private final AppFolders home;
    private final Preferences preferences;
    private final SavedConnections saved;
    private final SavedQueues savedQueues;
    private final SavedPasswords passwords;
    private final BorderPane frame = new BorderPane();
    private final Background background = new Background();
    private final Sessions sessions = new Sessions(background);
    private final OpenQueues queues = new OpenQueues();
    private final Notices notices = new Notices();
    private final Menus menus;
    private final EarlySession earlySession;
    private final WallMode wall;
    /** What the view now in the window has started. It is unsubscribed when another view takes its place. */
    private Subscription currentView = Subscription.EMPTY;

    public MainWindow(
            Stage stage, AppFolders home, Preferences preferences, Keychain keychain, EarlySession earlySession) {
        this.earlySession = earlySession;
        this.stage = stage;
        this.home = home;
        this.preferences = preferences;
        saved = new SavedConnections(home);
        savedQueues = new SavedQueues(saved, background, notices);
        preferences.saveThrough(background, notices);
        passwords = new SavedPasswords(keychain, this::warnOfKeychain);
        menus = new Menus(this, stage, queues, preferences, home);
        wall = new WallMode(stage, menus, this::showCurrentQueue);
        frame.setTop(menus);
        frame.setMinSize(0, 0);
        StackPane root = Nodes.styled(new ShrinkToFit(new StackPane(frame, notices.node())), "window");
        Scene scene = new Scene(root);
        Subscription systemTheme = Platform.getPreferences()
                .colorSchemeProperty()
                .subscribe(_ -> preferences.theme().apply());
        Theme.addStylesheet(scene);
        Nodes.addStylesheet(root, MainWindow.class, "window.css");
        // A filter, so that no focused control can swallow a shortcut.
        scene.addEventFilter(KeyEvent.KEY_PRESSED, menus::shortcut);
        scene.addEventHandler(LinkEvent.PASTED, pasted -> links().follow(pasted.text()));
        new DesktopNotifier(stage, preferences, queues, this::show).start();
        stage.setScene(scene);
        stage.setTitle("Weir");
        WindowPlacement.keep(stage, preferences);
        stage.setOnHidden(_ -> {
            systemTheme.unsubscribe();
            currentView.unsubscribe();
            List.copyOf(queues.all()).forEach(queues::close);
        });
        AppIcon.addTo(stage);
        stage.show();
        currentView = Delays.afterNextFrame(scene, this::openFirst);
    }

    private void openFirst() {
        currentView = background.run(earlySession::request, this::open, failure -> {
            showWelcome();
            notices.error("Cannot open the last connection", failure.sentence());
        });
    }

    private void warnOfKeychain(String sentence) {
        background.onFxThread(() -> notices.warning("No use of the keychain", sentence));
    }

    private void open(OpenRequest request) {
        switch (request) {
            case OpenRequest.Demo _ -> openDemo();
            case OpenRequest.Connection connection -> {
                open(connection.profile());
                if (connection.onWall()) {
                    showWallOnceConnected();
                }
            }
            case OpenRequest.Link(WeirLink link) -> {
                showWelcome();
                links().follow(link);
            }
            case OpenRequest.Last _ -> showWelcome();
        }
    }

    /** A wall screen may start before its database does. Going to any other view meanwhile cancels the wait. */
    private void showWallOnceConnected() {
        currentView = currentView.and(queues.current()
                .orElseThrow()
                .snapshot()
                .subscribe((_, _) -> context().ifPresent(this::showWall)));
    }

    @Override
    public void openDemo() {
        queues.find(OpenQueue::isDemo).ifPresentOrElse(this::show, () -> {
            show(
                    Placeholder.loading("Starting PostgreSQL and the demo's workers…")
                            .withButton("Cancel", this::showWelcome),
                    "Weir");
            currentView = sessions.open(
                    () -> earlySession
                            .claim(OpenRequest.Demo.class::isInstance, this::warnOfKeychain)
                            .orElseGet(() -> Session.ofDemo(home)),
                    session -> enter(session, null),
                    failure -> show(
                            Placeholder.error("The demo did not start", failure.sentence())
                                    .withButton("Try again", this::openDemo)
                                    .withButton("Choose another connection", this::showWelcome),
                            "Weir"));
        });
    }

    @Override
    public void openSaved(String name) {
        savedQueues.resolve(name, this::open, () -> {});
    }

    private OpenQueue open(Profile profile) {
        OpenQueue queue = watch(profile);
        show(queue);
        return queue;
    }

    LinkOpener links() {
        return new LinkOpener(stage, savedQueues, queues, this::open);
    }

    private OpenQueue watch(Profile profile) {
        return queues.find(queue -> queue.is(profile)).orElseGet(() -> {
            OpenQueue queue = new OpenQueue(profile, this, sessions);
            queues.add(queue, null);
            queue.connect(profile);
            return queue;
        });
    }

    @Override
    public Subscription tryToOpen(
            Profile profile, @Nullable Profile replaced, Runnable save, Consumer<ErrorMessage> failed) {
        Subscription attempt = sessions.open(
                () -> Session.of(home, profile, passwords, save), session -> enter(session, replaced), failed);
        currentView = currentView.and(attempt);
        return attempt;
    }

    private void enter(Session session, @Nullable Profile replaced) {
        Profile profile = session.service().profile();
        OpenQueue queue = new OpenQueue(profile, this, sessions);
        queue.enter(session);
        Predicate<OpenQueue> superseded = open -> open.is(profile) || (replaced != null && open.is(replaced));
        queues.add(queue, queues.find(superseded).orElse(null));
        show(queue);
    }

    @Override
    public void edited(Profile before, Profile after) {
        queues.find(queue -> queue.is(before)).ifPresent(queue -> queue.connect(after.withSecretsOf(queue.profile())));
    }

    @Override
    public void map(Profile profile, Consumer<Profile> mapped) {
        Wizard.open(stage, home, profile, () -> passwords.fill(profile), mapped);
    }

    /** Opens the mapping wizard, and then the queue with the mapping that it saved. */
    void editMapping(OpenQueue queue) {
        Profile before = queue.profile();
        Consumer<ErrorMessage> failed = notices.errorTitled("The connection was not changed");
        map(
                before,
                after -> background.execute(
                        () -> savedQueues.saveMapping(before, after), () -> queue.connect(after), failed));
    }

    /** An answer changes which jobs an action takes, so actions must be enabled again. */
    private void answer(OpenQueue queue, Answers given) {
        Profile before = queue.profile();
        Profile after = before.withAnswers(before.answers().and(given)).withActions(false);
        background.execute(
                () -> savedQueues.saveAnswers(before, passwords.fill(after), given),
                () -> queue.connect(after),
                notices.errorTitled("The answer was not taken"));
    }

    /** Blocks, so it is not for the FX thread. */
    Session openSession(Profile profile) {
        return earlySession
                .claim(
                        request -> request instanceof OpenRequest.Connection first
                                && first.profile().equals(profile),
                        this::warnOfKeychain)
                .orElseGet(() -> Session.of(home, profile, passwords, () -> {}));
    }

    Workspace createWorkspace(OpenQueue queue, Session session) {
        Notices named = notices.titled(
                title -> queues.all().size() > 1 ? queue.profile().name() + ": " + title : title);
        return new Workspace(
                session,
                home,
                preferences,
                named,
                connectionMenu(queue),
                queue::choose,
                given -> answer(queue, given),
                () -> editMapping(queue));
    }

    Node connectionMenu(OpenQueue queue) {
        return new ConnectionMenu(queue, queues, this);
    }

    /** Shows the welcome screen. The open queues stay open behind it, as they do behind the summary. */
    WelcomeScreen showWelcome() {
        WelcomeScreen welcome = new WelcomeScreen(
                new WelcomeContext(saved, new TeamService(home), passwords, background, notices, this));
        queues.current().ifPresent(open -> welcome.offerWayBack(open.name(), () -> show(open)));
        show(welcome, "Weir");
        return welcome;
    }

    void showSummary() {
        SummaryScreen summary =
                new SummaryScreen(preferences.zone(), this::showWelcome, () -> savedQueues.resolveAll(this::watch));
        Runnable fill = () -> summary.show(queues.all().stream()
                .map(queue -> new SummaryScreen.Entry(
                        queue.profile(), queue.snapshot(), () -> show(queue), () -> queues.close(queue)))
                .toList());
        show(summary, "All open queues – Weir");
        fill.run();
        currentView = queues.all().subscribe(fill);
    }

    void show(OpenQueue queue) {
        Profile profile = queue.profile();
        show(queue, profile.name() + (profile.production() ? " (production)" : "") + " – Weir");
        queues.select(queue);
        currentView = queue.shown();
        background.writeInOrder(
                () -> {
                    if (Session.isSaved(profile, saved)) {
                        saved.markAsLatest(profile.name());
                    }
                },
                // A failure affects only the order of the saved list, which is not worth a notice at every switch.
                _ -> {});
    }

    void close(OpenQueue queue) {
        queues.close(queue);
        queues.current().ifPresentOrElse(this::show, this::showWelcome);
    }

    private void show(Node view, String title) {
        currentView.unsubscribe();
        currentView = Subscription.EMPTY;
        stage.setTitle(title);
        frame.setCenter(view);
    }

    boolean showsWelcome() {
        return frame.getCenter() instanceof WelcomeScreen;
    }

    /** Shows the queue that was last in view, if the summary or the wall has taken its place. */
    Optional<Workspace> showCurrentQueue() {
        queues.current().filter(queue -> !queue.equals(frame.getCenter())).ifPresent(this::show);
        return queues.current().flatMap(OpenQueue::workspace);
    }

    void toggleWall() {
        if (wall.isActive()) {
            wall.leave();
        } else {
            context().ifPresent(this::showWall);
        }
    }

    private void showWall(QueueContext context) {
        WallScreen screen = new WallScreen(context, wall::leave);
        show(screen, context.profile().getValue().name() + " – Weir");
        currentView = wall.enter(screen);
    }

    Notices notices() {
        return notices;
    }

    /** The context of the queue that was last in view, if it is connected. */
    public Optional<QueueContext> context() {
        return queues.current().flatMap(OpenQueue::workspace).map(Workspace::context);
    }

    /** Waits until all that the closed window had started has ended. It is not for the FX thread. */
    public void shutDown() {
        background.close();
        earlySession.abandon();
        sessions.awaitClosed();
    }
}
