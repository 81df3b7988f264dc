package weir.ui;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import weir.action.rules.ActionType;
import weir.service.WeirVersion;
import weir.store.AppFolders;
import weir.ui.action.ActionStyle;
import weir.ui.kit.Nodes;

/** The Help menu's dialogs. */
final class HelpDialogs {
    /** "Ctrl+", or what the system has in its place. */
    private static final String SHORTCUT =
            KeyCombination.valueOf("Shortcut+A").getDisplayText().replace("A", "");

    private HelpDialogs() {}

    static void shortcuts(Stage owner, Stream<MenuItem> menuItems) {
        GridPane anywhere = section("Anywhere");
        menuItems.forEach(item -> row(
                anywhere, item.getAccelerator().getDisplayText(), item.getText().replace("…", "")));
        row(anywhere, "F10", "The menus");

        GridPane actions = section("On the selected jobs");
        for (ActionType type : ActionType.values()) {
            row(actions, ActionStyle.of(type).keys().replace("Shortcut+", "Ctrl+"), type.title());
        }
        GridPane lists = section("Jobs and Failures");
        row(lists, "Enter", "Open");
        row(lists, "F5", "Reload");
        row(lists, "Home, End", "First and last");
        row(lists, "Ctrl+A", "Select all jobs");
        row(lists, "Ctrl+C", "Copy the selected jobs");
        row(lists, "Ctrl+Shift+S", "Sort the jobs");
        GridPane audit = section("Audit");
        row(audit, "Ctrl+F", "Search");
        row(audit, "Ctrl+Z", "Undo the selected action");

        GridPane document = section("A document");
        row(document, "N, Shift+N", "Next, previous failed page");
        row(document, "Ctrl+Shift+C", "Copy a summary");
        row(document, "Esc", "Back to the list");
        GridPane charts = section("Overview");
        row(charts, "P", "Freeze, or go back to live");
        row(charts, "Left, Right", "Pan the focused chart");
        row(charts, "+, −", "Zoom");
        row(charts, "Shift+Left, Right", "Read its values");
        row(charts, "Esc", "Back to live");

        HBox all = new HBox(36, anywhere, new VBox(18, actions, lists, audit), new VBox(18, document, charts));
        Nodes.dialog(owner, "Keyboard shortcuts", all, ButtonType.CLOSE).show();
    }

    /** The manual's first page, which only a package has. */
    static Optional<Path> manual() {
        return Optional.ofNullable(System.getProperty("weir.manual")).map(folder -> Path.of(folder, "README.md"));
    }

    static void about(Stage owner, AppFolders home) {
        GridPane facts = section(WeirVersion.text());
        facts.addRow(1, Nodes.label("Settings", "muted"), copyable(home.settings()));
        facts.addRow(2, Nodes.label("History", "muted"), copyable(home.data()));
        facts.addRow(3, Nodes.label("Journal", "muted"), copyable(home.journal()));
        facts.addRow(4, Nodes.label("Log", "muted"), copyable(home.data().resolve("logs")));
        manual().ifPresent(index -> facts.addRow(5, Nodes.label("Manual", "muted"), copyable(index)));
        Nodes.dialog(owner, "About Weir", facts, ButtonType.CLOSE).show();
    }

    private static Node copyable(Path folder) {
        TextField field = new TextField(folder.toString());
        field.setEditable(false);
        field.setPrefColumnCount(32);
        return field;
    }

    private static GridPane section(String title) {
        GridPane section = new GridPane(14, 6);
        section.add(Nodes.label(title, "strong"), 0, 0, 2, 1);
        return section;
    }

    private static void row(GridPane section, String keys, String effect) {
        section.addRow(
                section.getRowCount(), Nodes.label(keys.replace("Ctrl+", SHORTCUT), "keys"), Nodes.label(effect));
    }
}
