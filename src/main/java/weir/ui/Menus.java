package weir.ui;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;
import weir.store.AppFolders;
import weir.ui.kit.DesktopFiles;
import weir.ui.kit.Nodes;
import weir.ui.kit.Preferences;
import weir.ui.kit.ScreenName;
import weir.ui.kit.Theme;

/** The menu bar. Its items are the one list of the window's own shortcuts. */
final class Menus extends MenuBar {
    static final KeyCombination OPEN_CONNECTION = KeyCombination.valueOf("Shortcut+O");
    static final KeyCombination SUMMARY = KeyCombination.valueOf("Shortcut+0");
    static final KeyCombination SWITCH_ZONE = KeyCombination.valueOf("Shortcut+U");

    private final MainWindow window;
    private final OpenQueues queues;
    private final Preferences preferences;
    /** Each updates whether one item is enabled or ticked. They run before a menu opens or a shortcut fires. */
    private final List<Runnable> itemUpdaters = new ArrayList<>();

    Menus(MainWindow window, Stage stage, OpenQueues queues, Preferences preferences, AppFolders home) {
        this.window = window;
        this.queues = queues;
        this.preferences = preferences;
        setUseSystemMenuBar(true);
        Menu help = new Menu(
                "_Help",
                null,
                item("Keyboard shortcuts", keys("F1"), () -> HelpDialogs.shortcuts(stage, withShortcuts())),
                item("About Weir", null, () -> HelpDialogs.about(stage, home)));
        HelpDialogs.manual()
                .ifPresent(index -> help.getItems().addFirst(item("Manual", null, () -> DesktopFiles.open(index))));
        getMenus().addAll(queueMenu(stage), goMenu(), viewMenu(), help);
        getMenus().forEach(menu -> menu.setOnShowing(_ -> itemUpdaters.forEach(Runnable::run)));
    }

    static KeyCombination keysOf(ScreenName screen) {
        return keys("Shortcut+" + (List.of(ScreenName.values()).indexOf(screen) + 1));
    }

    private Stream<MenuItem> withShortcuts() {
        return getMenus().stream()
                .flatMap(menu -> menu.getItems().stream())
                .filter(item -> item.getAccelerator() != null);
    }

    /** Runs the item that has these keys, also while the bar is out of sight. */
    void shortcut(KeyEvent key) {
        withShortcuts()
                .filter(item -> item.getAccelerator().match(key))
                .findFirst()
                .ifPresent(item -> {
                    key.consume();
                    itemUpdaters.forEach(Runnable::run);
                    if (!item.isDisable()) {
                        item.fire();
                    }
                });
    }

    private Menu queueMenu(Stage stage) {
        BooleanSupplier several = () -> queues.all().size() > 1;
        return new Menu(
                "_Queue",
                null,
                item("Open a connection…", OPEN_CONNECTION, window::showWelcome),
                item(
                        "Open the copied link",
                        keys("Shortcut+Shift+O"),
                        () -> window.links()
                                .follow(Objects.toString(
                                        Clipboard.getSystemClipboard().getString(), ""))),
                item("Open the demo", null, window::openDemo),
                new SeparatorMenuItem(),
                item("All open queues", SUMMARY, window::showSummary),
                enabledWhen(several, item("Next queue", keys("Shortcut+Page Down"), () -> showNeighbour(1))),
                enabledWhen(several, item("Previous queue", keys("Shortcut+Page Up"), () -> showNeighbour(-1))),
                new SeparatorMenuItem(),
                item("Quit", keys("Shortcut+Q"), stage::close));
    }

    private void showNeighbour(int places) {
        queues.neighbour(places).ifPresent(window::show);
    }

    private Menu goMenu() {
        Menu menu = new Menu("_Go");
        for (ScreenName screen : ScreenName.values()) {
            menu.getItems().add(workspaceItem(screen.title(), keysOf(screen), workspace -> workspace.open(screen)));
        }
        menu.getItems()
                .addAll(
                        new SeparatorMenuItem(),
                        workspaceItem("Find…", keys("Shortcut+K"), Workspace::find),
                        workspaceItem("Copy a link to this", keys("Shortcut+L"), Workspace::copyLink));
        return menu;
    }

    private Menu viewMenu() {
        CheckMenuItem utc = new CheckMenuItem("Times in UTC");
        utc.setAccelerator(SWITCH_ZONE);
        utc.setOnAction(_ -> preferences.switchZone());
        itemUpdaters.add(() -> utc.setSelected(preferences.isUtc()));
        MenuItem wall = enabledWhen(this::isConnected, item("Wall mode", keys("F11"), window::toggleWall));
        CheckMenuItem notify = new CheckMenuItem("Notify while the window is hidden");
        notify.setOnAction(_ -> preferences.setNotifiesDesktop(!preferences.notifiesDesktop()));
        itemUpdaters.add(() -> notify.setSelected(preferences.notifiesDesktop()));
        Menu menu = new Menu("_View", null, wall, utc, notify, new SeparatorMenuItem());
        List<Theme> choices = List.of(Theme.values());
        List<RadioMenuItem> themes = Nodes.radioItems(choices, preferences.theme(), Theme::title, this::choose);
        itemUpdaters.add(() -> themes.get(choices.indexOf(preferences.theme())).setSelected(true));
        menu.getItems().addAll(themes);
        Runnable flip = () -> choose(preferences.theme().isDark() ? Theme.LIGHT : Theme.DARK);
        menu.getItems().add(item("Switch light and dark", keys("Shortcut+Shift+L"), flip));
        return menu;
    }

    private void choose(Theme theme) {
        preferences.setTheme(theme);
        theme.apply();
    }

    private boolean isConnected() {
        return window.context().isPresent();
    }

    /** An item that works on the open queue. It is disabled on the connection form, whose input it would throw away. */
    private MenuItem workspaceItem(String title, KeyCombination keys, Consumer<Workspace> action) {
        return enabledWhen(
                () -> isConnected() && !window.showsWelcome(),
                item(title, keys, () -> window.showCurrentQueue().ifPresent(action)));
    }

    private MenuItem enabledWhen(BooleanSupplier possible, MenuItem item) {
        itemUpdaters.add(() -> item.setDisable(!possible.getAsBoolean()));
        return item;
    }

    static MenuItem item(String title, @Nullable KeyCombination keys, Runnable action) {
        MenuItem item = Nodes.menuItem(title, action);
        item.setAccelerator(keys);
        return item;
    }

    private static KeyCombination keys(String name) {
        return KeyCombination.valueOf(name);
    }
}
