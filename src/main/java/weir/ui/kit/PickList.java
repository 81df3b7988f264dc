package weir.ui.kit;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;

/** A drop-down's list. It is as high as its lines, and leaves the focus in the field that drives it. */
public final class PickList<T> extends ListView<T> {
    private final int mostRows;

    public PickList(double rowHeight, int mostRows, Function<T, Region> draw, Consumer<T> clicked) {
        this.mostRows = mostRows;
        setFixedCellSize(rowHeight);
        setFocusTraversable(false);
        setCellFactory(_ -> cell(draw, clicked));
    }

    /** A cell of any list that is filled from side to side by what is drawn for its item. */
    public static <T> ListCell<T> cell(Function<T, Region> draw, Consumer<T> clicked) {
        ListCell<T> cell = new ListCell<>();
        cell.setPrefWidth(0);
        cell.itemProperty().subscribe(item -> {
            Region drawn = item == null ? null : draw.apply(item);
            if (drawn != null) {
                drawn.prefWidthProperty().bind(cell.widthProperty().subtract(24));
            }
            cell.setGraphic(drawn);
            cell.setAccessibleText(drawn == null ? null : drawn.getAccessibleText());
        });
        cell.setOnMouseClicked(_ -> Optional.ofNullable(cell.getItem()).ifPresent(clicked));
        return cell;
    }

    public void show(List<T> lines) {
        getItems().setAll(lines);
        setPrefHeight(Math.min(mostRows, lines.size()) * getFixedCellSize() + 4);
        Nodes.setShown(this, !lines.isEmpty());
    }

    /** Selects that line, or the nearest that there is, and scrolls to it. */
    public void select(int index) {
        int within = Math.max(0, Math.min(index, getItems().size() - 1));
        getSelectionModel().select(within);
        scrollTo(Math.max(0, within - mostRows / 2));
    }

    /** Moves the selection as the Up or Down key asks. */
    public void step(KeyCode arrow) {
        select(getSelectionModel().getSelectedIndex() + (arrow == KeyCode.UP ? -1 : 1));
    }
}
