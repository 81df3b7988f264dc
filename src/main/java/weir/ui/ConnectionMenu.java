package weir.ui;

import atlantafx.base.theme.Styles;
import java.time.ZoneId;
import java.util.Locale;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import org.jspecify.annotations.Nullable;
import weir.db.saved.Profile;
import weir.model.Headline;
import weir.ui.kit.Hint;
import weir.ui.kit.ProfileMarks;

/** The header's menu that names the open connection, switches to the others, and edits or closes it. */
final class ConnectionMenu extends MenuButton {
    ConnectionMenu(OpenQueue queue, OpenQueues queues, MainWindow window) {
        super(queue.profile().name());
        getStyleClass().addAll(Styles.FLAT, "connection-name");
        setMnemonicParsing(false);
        Hint.set(this, queue.profile().source().describe());
        // A menu with no items does not open, so it starts with one.
        getItems().add(new MenuItem());
        setOnShowing(_ -> fill(queue, queues, window));
    }

    private void fill(OpenQueue queue, OpenQueues queues, MainWindow window) {
        getItems().clear();
        for (OpenQueue other : queues.all()) {
            if (!other.equals(queue)) {
                MenuItem item = add(describe(other), null, () -> window.show(other));
                item.setGraphic(ProfileMarks.colourDot(other.profile()));
            }
        }
        if (!getItems().isEmpty()) {
            getItems().add(new SeparatorMenuItem());
        }
        add("All open queues", Menus.SUMMARY, window::showSummary);
        add("Open another connection…", Menus.OPEN_CONNECTION, window::showWelcome);
        if (!queue.isDemo()) {
            boolean unsaved = queue.workspace()
                    .filter(open -> !open.context().profile().isSaved())
                    .isPresent();
            add(
                    unsaved ? "Save this connection…" : "Edit this connection…",
                    null,
                    () -> window.showWelcome().edit(queue.profile()));
            add("Edit the mapping…", null, () -> window.editMapping(queue));
        }
        add("Close " + queue.profile().name(), null, () -> window.close(queue));
    }

    private static String describe(OpenQueue queue) {
        Profile profile = queue.profile();
        return profile.name() + (profile.production() ? " (production)" : "") + " – "
                + queue.snapshot()
                        .getValue()
                        .map(now -> Headline.of(now, ZoneId.systemDefault()).label())
                        .orElse("connecting")
                        .toLowerCase(Locale.ROOT);
    }

    private MenuItem add(String text, @Nullable KeyCombination keys, Runnable action) {
        MenuItem item = Menus.item(text, keys, action);
        getItems().add(item);
        return item;
    }
}
