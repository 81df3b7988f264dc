package weir.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.testing.TestWindow.patiently;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.Labeled;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;

/** What tests of several screens do with a window. */
public final class Hands {
    private Hands() {}

    /** Types a reason into the action dialog once it asks for one, and confirms. */
    public static void confirm(TestWindow window, String reason) {
        Node field = patiently()
                .until(
                        () -> window.get(() -> window.lookup("#action-reason")
                                .<Node>tryQuery()
                                .filter(Node::isFocused)
                                .orElse(null)),
                        Objects::nonNull);
        window.targetWindow(field).write(reason, 1).push(KeyCode.ENTER).targetWindow(window.stage());
    }

    /** The texts in a table's rows that are on show. */
    public static List<String> cells(TestWindow window, String table) {
        return window.get(() -> window.lookup(table + " .table-row-cell").<Node>queryAll().stream()
                .filter(row -> row.isVisible() && row.getParent().isVisible())
                .flatMap(row -> Stream.of(".table-cell", ".label").flatMap(kind -> row.lookupAll(kind).stream()))
                .map(cell -> ((Labeled) cell).getText())
                .filter(Objects::nonNull)
                .toList());
    }

    /** The controls in any window that Tab reaches and a screen reader could not name. */
    public static List<Node> unnamedControls(TestWindow window) {
        // Reading the text lays the windows out, and a control's name comes with its skin.
        window.text();
        return window.get(() -> window.lookup((Node node) -> node instanceof Control).<Node>queryAll().stream()
                .filter(node -> node.isFocusTraversable() && !(node instanceof ScrollPane))
                .filter(node ->
                        Stream.iterate(node, Objects::nonNull, Node::getParent).allMatch(Node::isVisible))
                .filter(node -> Objects.toString(node.queryAccessibleAttribute(AccessibleAttribute.TEXT), "")
                                .isBlank()
                        && node.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY) == null)
                .toList());
    }

    public static void awaitCells(TestWindow window, String table, String... texts) {
        patiently().untilAsserted(() -> assertThat(cells(window, table)).contains(texts));
    }
}
