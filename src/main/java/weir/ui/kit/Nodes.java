package weir.ui.kit;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.Duration;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;
import weir.db.saved.Profile;
import weir.db.saved.ProfileColour;

/** Small pieces that every screen is made of. */
public final class Nodes {
    private Nodes() {}

    public static <T extends Node> T styled(T node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        return styled(new Label(text), styleClasses);
    }

    /** Text that wraps, and is never cut short. */
    public static Label paragraph(String text, String... styleClasses) {
        Label label = label(text, styleClasses);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** Sets a label's text, and takes the label out of the layout while that is empty. */
    public static void say(Label label, String text) {
        label.setText(text);
        show(label, !text.isEmpty());
    }

    /** Colours a node as muted, good, warn or bad, in place of the tone that it had. Empty is plain. */
    public static void tone(Node node, String tone) {
        if (node.getStyleClass().contains(tone)) {
            return;
        }
        node.getStyleClass().removeAll("muted", "good", "warn", "bad");
        node.getStyleClass().addAll(tone.isEmpty() ? List.of() : List.of(tone));
    }

    /** Nodes side by side, centred on one line. */
    public static HBox row(double spacing, Node... nodes) {
        HBox row = new HBox(spacing, nodes);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** SQL or other fixed-width text to read and copy. The name is for screen readers. */
    public static TextArea code(String text, String name) {
        TextArea area = styled(new TextArea(text), "mono");
        area.setEditable(false);
        area.setWrapText(true);
        area.setAccessibleText(name);
        return area;
    }

    public static FontIcon icon(Ikon icon, String... styleClasses) {
        return styled(new FontIcon(icon), styleClasses);
    }

    public static Button button(String text, Runnable action, String... styleClasses) {
        Button button = styled(new Button(text), styleClasses);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(_ -> action.run());
        return button;
    }

    /** A button with an icon before its text, and a tooltip that says more. */
    public static Button button(Ikon icon, String text, String help, Runnable action, String... styleClasses) {
        Button button = button(text, action, styleClasses);
        button.setGraphic(icon(icon));
        Hint.set(button, help);
        return button;
    }

    /** A button that shows only an icon, and has its name as a tooltip and for screen readers. */
    public static Button iconButton(Ikon icon, String name, Runnable action) {
        Button button = button(icon, "", name, action, Styles.BUTTON_ICON, Styles.FLAT);
        button.setAccessibleText(name);
        return button;
    }

    /** Runs the action on keys such as "Shortcut+F", while the focus is within the node. */
    public static void onKey(Node node, String keys, Runnable action) {
        KeyCombination wanted = KeyCombination.valueOf(keys);
        node.addEventHandler(KeyEvent.KEY_PRESSED, key -> {
            if (wanted.match(key)) {
                key.consume();
                action.run();
            }
        });
    }

    /** Focuses a node within a pane that adopts its content only with its skin, as split, scroll and tab panes do. */
    public static void focus(Parent ancestor, Node node) {
        ancestor.applyCss();
        node.requestFocus();
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    /** Makes any node a button to the mouse, the keyboard and a screen reader. */
    public static void clickable(Node node, Runnable action) {
        node.getStyleClass().add("focus-ring");
        node.setCursor(Cursor.HAND);
        node.setFocusTraversable(true);
        node.setAccessibleRole(AccessibleRole.BUTTON);
        node.setOnMouseClicked(click -> {
            if (click.getButton() == MouseButton.PRIMARY) {
                click.consume();
                action.run();
            }
        });
        node.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ENTER) {
                key.consume();
                action.run();
            } else if (key.getCode() == KeyCode.SPACE) {
                key.consume();
            }
        });
        // On release, as a button does: otherwise the space is typed into whatever the action focuses.
        node.setOnKeyReleased(key -> {
            if (key.getCode() == KeyCode.SPACE && node.equals(key.getTarget())) {
                action.run();
            }
        });
    }

    /** The class that sets {@code -color-connection}. */
    public static String styleClass(ProfileColour colour) {
        return "colour-" + colour;
    }

    /** Gives a node the connection's colour. Production is red unless it has another. */
    public static <T extends Node> T coloured(T node, Profile profile) {
        boolean plain = profile.colour() == ProfileColour.NONE;
        if (!plain || profile.production()) {
            styled(node, "coloured");
        }
        return styled(node, styleClass(plain && profile.production() ? ProfileColour.RED : profile.colour()));
    }

    public static Node colourDot(Profile profile) {
        return coloured(styled(new Region(), "dot", "connection-dot"), profile);
    }

    public static Label productionTag() {
        Label tag = label("PRODUCTION", "production-tag");
        tag.setMinWidth(Region.USE_PREF_SIZE);
        return tag;
    }

    /** A tooltip that comes soon, wraps, and stays long enough to be read. */
    public static Tooltip tooltip(String text) {
        Tooltip tooltip = new Tooltip(text);
        tooltip.setWrapText(true);
        tooltip.setMaxWidth(400);
        tooltip.setShowDelay(Duration.millis(400));
        tooltip.setShowDuration(Duration.minutes(1));
        return tooltip;
    }

    /** Follows a long-lived value, which then does not keep alive whatever listens to this one. */
    public static <T> ObservableValue<T> following(ObservableValue<T> value) {
        ObjectProperty<T> follower = new SimpleObjectProperty<>();
        follower.bind(value);
        return follower;
    }

    /** Follows a long-lived value only while the node is in a scene, and catches up when it comes back. */
    public static <T> ObservableValue<T> whileShown(Node node, ObservableValue<T> value) {
        return value.when(node.sceneProperty().map(_ -> true).orElse(false));
    }

    /** Takes a node out of the layout as well as out of sight. */
    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** Gives a screen the stylesheet that lies beside its class among the resources. */
    public static void addStylesheet(Parent root, Class<?> owner, String name) {
        root.getStylesheets().add(stylesheet(owner, name));
    }

    static String stylesheet(Class<?> owner, String name) {
        return Objects.requireNonNull(owner.getResource(name), name).toExternalForm();
    }
}
