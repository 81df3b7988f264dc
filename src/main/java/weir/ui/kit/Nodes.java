package weir.ui.kit;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Factories and helpers for the JavaFX nodes that every screen uses. */
public final class Nodes {
    private Nodes() {}

    public static <T extends Node> T styled(T node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    public static Label label(String text, String... styleClasses) {
        return styled(new Label(text), styleClasses);
    }

    /** A label that keeps its whole width when its row runs short of room. */
    public static Label unshrinkable(String text, String... styleClasses) {
        Label label = label(text, styleClasses);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return label;
    }

    /** Text that wraps, and is never cut short. */
    public static Label paragraph(String text, String... styleClasses) {
        Label label = label(text, styleClasses);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** A paragraph that starts empty, and takes no room whenever it is. */
    public static Label message(String... styleClasses) {
        Label label = paragraph("", styleClasses);
        label.textProperty().subscribe(text -> setShown(label, !text.isEmpty()));
        return label;
    }

    /** Gives a control its id and tooltip, and keeps its whole width when its row runs short of room. */
    public static <T extends Control> T control(T control, String id, String help) {
        control.setId(id);
        control.setMinWidth(Region.USE_PREF_SIZE);
        Hint.set(control, help);
        return control;
    }

    /** Colours a node as muted, good, warn or bad, in place of the tone that it had. Empty is plain. */
    public static void setTone(Node node, String tone) {
        if (node.getStyleClass().contains(tone)) {
            return;
        }
        node.getStyleClass().removeAll("muted", "good", "warn", "bad");
        node.getStyleClass().addAll(tone.isEmpty() ? List.of() : List.of(tone));
    }

    /** Makes a node take the spare room of the HBox or VBox that it is put in. */
    public static <T extends Node> T growing(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    /** Nodes side by side, spaced by their style class. */
    public static HBox hbox(String styleClass, Node... nodes) {
        return styled(new HBox(nodes), styleClass);
    }

    /** Nodes one above the other, spaced by their style class. */
    public static VBox vbox(String styleClass, Node... nodes) {
        return styled(new VBox(nodes), styleClass);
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

    public static Hyperlink link(String text, Runnable action) {
        Hyperlink link = new Hyperlink(text);
        link.setMnemonicParsing(false);
        link.setOnAction(_ -> action.run());
        return link;
    }

    public static MenuItem menuItem(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setMnemonicParsing(false);
        item.setOnAction(_ -> action.run());
        return item;
    }

    /** A menu item for each value, of which one is ticked. */
    public static <T> List<RadioMenuItem> radioItems(
            List<T> values, T ticked, Function<T, String> text, Consumer<T> chosen) {
        ToggleGroup group = new ToggleGroup();
        List<RadioMenuItem> items = new ArrayList<>();
        for (T value : values) {
            RadioMenuItem item = new RadioMenuItem(text.apply(value));
            item.setToggleGroup(group);
            item.setSelected(value.equals(ticked));
            item.setOnAction(_ -> chosen.accept(value));
            items.add(item);
        }
        return items;
    }

    /** A pane that scrolls up and down, and makes its content as wide as itself. */
    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        return pane;
    }

    /** A grid whose columns take these percentages of its width. */
    public static GridPane grid(double... percentWidths) {
        GridPane grid = new GridPane();
        for (double percent : percentWidths) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(percent);
            grid.getColumnConstraints().add(column);
        }
        return grid;
    }

    /** A dialog that is not yet shown. */
    public static Dialog<ButtonType> dialog(Window owner, String title, Node content, ButtonType... buttons) {
        Dialog<ButtonType> dialog = new Dialog<>();
        dialog.initOwner(owner);
        dialog.setTitle(title);
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane().getButtonTypes().setAll(buttons);
        return dialog;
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

    /**
     * Focuses a node in a split, scroll or tab pane. Those add their content to the scene only once CSS has been
     * applied.
     */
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

    /** Mirrors a long-lived value through a weak reference, so that it does not keep the mirror's listeners alive. */
    public static <T> ObservableValue<T> following(ObservableValue<T> value) {
        ObjectProperty<T> follower = new SimpleObjectProperty<>();
        follower.bind(value);
        return follower;
    }

    /** Follows a long-lived value only while the node is in a scene, and catches up when it comes back. */
    public static <T> ObservableValue<T> whileShown(Node node, ObservableValue<T> value) {
        return value.when(node.sceneProperty().map(_ -> true).orElse(false));
    }

    /** Shows or hides a node. A hidden one takes no room in the layout. */
    public static void setShown(Node node, boolean shown) {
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

    /** For a control that shows values as text, and never reads them back. */
    public static <T> StringConverter<T> wording(Function<T, String> words) {
        return new StringConverter<>() {
            @Override
            public String toString(@Nullable T value) {
                return value == null ? "" : words.apply(value);
            }

            @Override
            public T fromString(String text) {
                throw new UnsupportedOperationException("The control is not editable");
            }
        };
    }

    /** A choice among the values, with the first one chosen. */
    public static <T> ComboBox<T> choice(List<T> values, Function<T, String> words) {
        ComboBox<T> box = new ComboBox<>(FXCollections.observableArrayList(values));
        box.setValue(values.getFirst());
        box.setConverter(wording(words));
        return box;
    }
}
