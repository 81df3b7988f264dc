package weir.ui;

import atlantafx.base.theme.Styles;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.cli.Opening;
import weir.connect.DatabaseException.Kind;
import weir.connect.Home;
import weir.connect.Profile;
import weir.connect.SavedConnections;
import weir.ui.kit.Background;
import weir.ui.kit.Context;
import weir.ui.kit.Failure;
import weir.ui.kit.Notices;
import weir.ui.kit.Parts;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Preferences;
import weir.ui.kit.Theme;
import weir.ui.welcome.Opener;
import weir.ui.welcome.PasswordPrompt;
import weir.ui.welcome.WelcomeScreen;

/** The window: it shows the welcome screen, a connection on its way, or an open one. */
public final class MainWindow implements Opener {
    static final KeyCombination SWITCH_THEME = KeyCombination.valueOf("Shortcut+Shift+L");
    private static final KeyCombination CONNECTIONS = KeyCombination.valueOf("Shortcut+O");

    private final Stage stage;
    private final Home home;
    private final Preferences preferences;
    private final SavedConnections saved;
    private final StackPane root = Parts.styled(new StackPane(), "window");
    private final Background background = new Background();
    private final Sessions sessions = new Sessions(background);
    private final Notices notices;
    private @Nullable Workspace workspace;

    public MainWindow(Stage stage, Home home, Preferences preferences) {
        this.stage = stage;
        this.home = home;
        this.preferences = preferences;
        saved = new SavedConnections(home);
        notices = new Notices(stage);
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        Scene scene = new Scene(root, Math.min(1400, screen.getWidth()), Math.min(880, screen.getHeight() - 40));
        Subscription systemTheme = Platform.getPreferences()
                .colorSchemeProperty()
                .subscribe(_ -> preferences.theme().apply());
        Theme.dress(scene);
        Parts.addStylesheet(root, MainWindow.class, "window.css");
        // A filter, so that no focused control can swallow a shortcut.
        scene.addEventFilter(KeyEvent.KEY_PRESSED, this::shortcut);
        stage.setScene(scene);
        stage.setTitle("Weir");
        stage.setMinWidth(Math.min(1100, scene.getWidth()));
        stage.setMinHeight(Math.min(700, scene.getHeight()));
        stage.setOnHidden(_ -> {
            systemTheme.unsubscribe();
            sessions.giveUp();
            closeWorkspace();
        });
        stage.show();
        preferences.problem().ifPresent(problem -> notices.warning("The window's settings were not read", problem));
    }

    public void open(Opening opening) {
        switch (opening) {
            case Opening.Demo _ -> openDemo();
            case Opening.Connection connection -> open(connection.profile());
            case Opening.Last _ ->
                background.run(
                        saved::all,
                        all -> all.stream().findFirst().ifPresentOrElse(this::open, this::welcome),
                        _ -> welcome());
        }
    }

    @Override
    public void openDemo() {
        show(Placeholder.loading("Starting PostgreSQL and the demo's workers…").withButton("Cancel", this::welcome));
        sessions.open(
                () -> Session.ofDemo(home),
                this::enter,
                failure -> showFailure("The demo did not start", failure, this::openDemo));
    }

    @Override
    public void open(Profile profile) {
        show(Placeholder.loading("Connecting to " + profile.name() + "…").withButton("Cancel", this::welcome));
        tryToOpen(profile, () -> {}, failure -> {
            if (failure.is(Kind.PASSWORD)) {
                show(new PasswordPrompt(profile, failure, this::open, this::welcome));
            } else {
                showFailure("Cannot open " + profile.name(), failure, () -> open(profile));
            }
        });
    }

    @Override
    public Subscription tryToOpen(Profile profile, Runnable save, Consumer<Failure> failed) {
        return sessions.open(() -> Session.of(profile, saved, save), this::enter, failed);
    }

    private void showFailure(String title, Failure failure, Runnable again) {
        show(Placeholder.error(title, failure.sentence())
                .withButton("Try again", again)
                .withButton("Choose another connection", this::welcome));
    }

    /** The open connection stays open behind it, so that a look at the list loses no history. */
    private WelcomeScreen welcome() {
        WelcomeScreen welcome = new WelcomeScreen(saved, background, notices, this);
        Workspace open = workspace;
        show(open == null ? welcome : welcome.withWayBack(nameOf(open), () -> showWorkspace(open)));
        return welcome;
    }

    private void enter(Session session) {
        closeWorkspace();
        workspace = new Workspace(
                session, home, preferences, notices, connectionMenu(session), new ThemeMenu(preferences, this::choose));
        stage.setTitle(nameOf(workspace) + " – Weir");
        showWorkspace(workspace);
    }

    private static String nameOf(Workspace open) {
        return open.context().profile().getValue().name();
    }

    private Node connectionMenu(Session session) {
        Profile profile = session.attachment().profile();
        MenuButton menu = Parts.styled(new MenuButton(profile.name()), Styles.FLAT, "connection-name");
        menu.setMnemonicParsing(false);
        menu.setTooltip(Parts.tooltip(profile.source().describe()));
        MenuItem others = new MenuItem("Open another connection…");
        others.setAccelerator(CONNECTIONS);
        others.setOnAction(_ -> welcome());
        menu.getItems().add(others);
        if (!session.saved() && session.demo() == null) {
            MenuItem save = new MenuItem("Save this connection…");
            save.setOnAction(_ -> welcome().propose(profile));
            menu.getItems().add(save);
        }
        return menu;
    }

    private void shortcut(KeyEvent key) {
        if (SWITCH_THEME.match(key)) {
            choose(preferences.theme().isDark() ? Theme.LIGHT : Theme.DARK);
        } else if (workspace != null && root.getChildren().contains(workspace)) {
            workspace.shortcut(key);
        }
    }

    private void choose(Theme theme) {
        preferences.setTheme(theme, background, notices);
        theme.apply();
    }

    private void showWorkspace(Workspace open) {
        show(open);

        open.shown();
    }

    private void show(Node view) {
        sessions.giveUp();
        if (workspace != null) {
            workspace.hidden();
        }

        root.getChildren().setAll(view);
    }

    private void closeWorkspace() {
        if (workspace != null) {
            workspace.close(sessions);
            workspace = null;
        }
    }

    /** The open connection's context, if one is open. */
    public Optional<Context> context() {
        return Optional.ofNullable(workspace).map(Workspace::context);
    }

    /** Waits until all that the closed window had started has ended. It is not for the FX thread. */
    public void shutDown() {
        background.close();
        sessions.awaitClosed();
    }
}
