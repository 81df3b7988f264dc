package weir.ui;

import atlantafx.base.controls.Spacer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.alert.AlertService;
import weir.alert.SharedAlerts;
import weir.alert.TeamRules;
import weir.db.saved.Profile;
import weir.db.saved.SavedConnections;
import weir.model.Answers;
import weir.model.Snapshot;
import weir.service.QueueService;
import weir.service.SavedQueueRule;
import weir.store.AppFolders;
import weir.ui.action.ActionsSwitch;
import weir.ui.action.PauseMenu;
import weir.ui.alert.AlertBell;
import weir.ui.demo.DemoPanel;
import weir.ui.kit.ActionCoordinator;
import weir.ui.kit.Background;
import weir.ui.kit.CurrentProfile;
import weir.ui.kit.Nodes;
import weir.ui.kit.Notices;
import weir.ui.kit.Preferences;
import weir.ui.kit.QueueContext;
import weir.ui.kit.ScreenName;
import weir.ui.overview.VerdictBanner;
import weir.ui.queues.QueueChooser;
import weir.ui.search.SearchBox;

/** All that the window shows of one open queue: the header, the screens and the status bar. */
final class Workspace extends BorderPane {
    private final Session session;
    private final Background background = new Background();
    private final BooleanProperty closed = new SimpleBooleanProperty();
    private final Screens screens;
    private final SearchBox search;

    Workspace(
            Session session,
            AppFolders home,
            Preferences preferences,
            Notices notices,
            Node connectionMenu,
            Consumer<Profile> choose,
            Consumer<Answers> answer,
            Runnable editMapping) {
        this.session = session;
        QueueService service = session.service();
        ObjectProperty<Snapshot> snapshot = new SimpleObjectProperty<>(Snapshot.unread(Instant.now(), null));
        service.watcher().setTarget(preferences.handoffTarget(service.profile().name()));
        // The one place where snapshots cross to the FX thread.
        service.watcher().recordAndListen(next -> background.onFxThread(() -> snapshot.set(next)));
        followTeamsTarget(snapshot, service, preferences);
        IntegerProperty mappingChanges = new SimpleIntegerProperty();
        service.onMappingChanged(() -> background.onFxThread(() -> mappingChanges.set(mappingChanges.get() + 1)));
        CurrentProfile profile =
                new CurrentProfile(service, session.saved() ? new SavedConnections(home) : null, background, notices);
        Consumer<@Nullable String> chooseQueue = name -> {
            Profile chosen = profile.getValue().withNamedQueue(name);
            background.run(
                    () -> session.saved() ? SavedQueueRule.limit(chosen, new SavedConnections(home)) : chosen,
                    choose,
                    _ -> choose.accept(chosen.withActions(false)));
        };
        screens = new Screens(
                chooseQueue,
                answer,
                editMapping,
                navigation -> new QueueContext(
                        service,
                        snapshot,
                        profile,
                        preferences,
                        Nodes.following(preferences.zone()),
                        background,
                        notices,
                        navigation,
                        new ActionCoordinator(service.actions(), snapshot, profile, background, notices, navigation),
                        mappingChanges,
                        closed));
        Node bell = new AlertBell(context());
        Node namedQueue = new QueueChooser(context());
        search = new SearchBox(context());
        Node actions = new ActionsSwitch(context(), editMapping);
        // If the switch kept the focus, it would get Enter, and the screen's shortcuts would not work.
        actions.addEventFilter(ActionEvent.ACTION, _ -> screens.focus());
        // Added in reading order, which is the order in which Tab visits them.
        setTop(new HeaderBar(
                profile.getValue(),
                connectionMenu,
                namedQueue,
                actions,
                new PauseMenu(context()),
                tabs(),
                new Spacer(),
                search,
                bell));
        VerdictBanner verdict = VerdictBanner.oneLine(context());
        // The Overview has a larger one of its own.
        Runnable showVerdict = () -> Nodes.setShown(
                verdict,
                screen() != ScreenName.OVERVIEW
                        || !screens.narrowing().getValue().isEmpty());
        screens.current().subscribe(_ -> showVerdict.run());
        screens.narrowing().subscribe(_ -> showVerdict.run());
        snapshot.subscribe(latest -> verdict.show(latest, context().zone().getValue(), false));
        VBox body = new VBox(verdict, new NarrowingStrip(screens, screens.current()), Nodes.growing(screens));
        body.setMinSize(0, 0);
        setCenter(body);
        setBottom(footer());
    }

    /** The team's target replaces this person's as the queue opens, and whenever a maintainer changes it. */
    private static void followTeamsTarget(
            ObservableValue<Snapshot> snapshot, QueueService service, Preferences preferences) {
        ObjectProperty<Optional<Duration>> teams = new SimpleObjectProperty<>(Optional.empty());
        AlertService alerts = service.watcher().alerts();
        snapshot.subscribe(_ -> {
            Optional<Duration> target = alerts.shared().map(SharedAlerts::rules).map(TeamRules::target);
            if (!target.equals(teams.get())) {
                teams.set(target);
                target.ifPresent(wait -> {
                    preferences.setHandoffTarget(service.profile().name(), wait);
                    service.watcher().setTarget(wait);
                });
            }
        });
    }

    private Node tabs() {
        HBox tabs = Nodes.hbox("tabs");
        for (ScreenName name : ScreenName.values()) {
            ToggleButton tab = new ToggleButton(name.title());
            Nodes.control(tab, "tab-" + name.title(), Menus.keysOf(name).getDisplayText());
            tab.setOnAction(_ -> {
                tab.setSelected(true);
                open(name);
            });
            screens.current().subscribe(current -> tab.setSelected(current == name));
            tabs.getChildren().add(tab);
        }
        return tabs;
    }

    private Node footer() {
        VBox footer =
                new VBox(new StatusBar(context(), screens::frozenAt, context().preferences()::switchZone));
        session.service().demo().ifPresent(demo -> {
            DemoPanel panel = new DemoPanel(demo, context().snapshot());
            screens.current().subscribe(current -> Nodes.setShown(panel, current == ScreenName.OVERVIEW));
            footer.getChildren().addFirst(panel);
        });
        return footer;
    }

    QueueContext context() {
        return screens.context();
    }

    void open(ScreenName name) {
        screens.open(name);
        screens.focus();
    }

    ScreenName screen() {
        return screens.current().getValue();
    }

    /** For before it is first shown. */
    void startOn(ScreenName name) {
        screens.startOn(name);
    }

    void copyLink() {
        screens.copyLink();
    }

    void find() {
        search.takeFocus();
    }

    void shown() {
        screens.open(screens.current().getValue());
    }

    /** Something else fills the window, while the monitor goes on. */
    void hidden() {
        screens.hide();
    }

    void close(Sessions sessions) {
        context().actions().close();
        screens.hide();
        closed.set(true);
        sessions.close(() -> {
            try (session) {
                background.close();
            }
        });
    }
}
