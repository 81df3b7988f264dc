package weir.ui;

import atlantafx.base.controls.Spacer;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import weir.ui.action.ActionsSwitch;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;
import weir.ui.kit.ScreenName;
import weir.ui.search.SearchBox;

/** The frame around an open connection: header, screens and status bar. */
final class Workspace extends BorderPane {
    private final Screens screens;
    private final SearchBox search;
    private final ActionsSwitch actions;
    private final Map<KeyCombination, Runnable> shortcuts = new HashMap<>();

    Workspace(Screens screens, Node connectionMenu) {
        this.screens = screens;
        Context context = screens.context();
        search = new SearchBox(context);
        actions = new ActionsSwitch(context);
        shortcuts.put(KeyCombination.valueOf("Shortcut+K"), search::focus);
        setTop(Parts.styled(
                new HBox(connectionMenu, actions.node(), tabs(), new Spacer(), search.node()), "header-bar"));
        setCenter(screens.node());
        setBottom(new StatusBar(context));
        screens.open(ScreenName.OVERVIEW);
    }

    private Node tabs() {
        HBox tabs = Parts.styled(new HBox(), "tabs");
        for (ScreenName name : ScreenName.values()) {
            ToggleButton tab = new ToggleButton(name.title());
            KeyCombination keys =
                    KeyCombination.valueOf("Shortcut+" + (tabs.getChildren().size() + 1));
            shortcuts.put(keys, () -> screens.open(name));
            tab.setId("tab-" + name.title());
            tab.setMinWidth(USE_PREF_SIZE);
            tab.setTooltip(Parts.tooltip(keys.getDisplayText()));
            tab.setOnAction(_ -> {
                tab.setSelected(true);
                screens.open(name);
            });
            screens.current().subscribe(current -> tab.setSelected(current == name));
            tabs.getChildren().add(tab);
        }
        return tabs;
    }

    Context context() {
        return screens.context();
    }

    Map<KeyCombination, Runnable> shortcuts() {
        return shortcuts;
    }

    void close() {
        search.close();
        actions.close();
        screens.close();
    }
}
