package weir.ui.document;

import java.util.List;
import java.util.function.IntConsumer;
import javafx.geometry.Orientation;
import javafx.geometry.VPos;
import javafx.scene.AccessibleRole;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.scene.paint.Paint;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.TextAlignment;
import weir.jobs.DocumentPage;
import weir.ui.chart.Palette;

/**
 * A grid with a cell for each of a document's pages. Failed pages are the only solid ones, and are ringed where cells
 * are too small to number.
 */
final class PageMap extends Region {
    private static final double GUTTER = 40;
    private static final double EDGE = 6;
    private static final double MAX_CELL = 38;
    private static final double MIN_CELL = 5;
    private static final double NUMBERED_CELL = 21;

    /** Rows are a round number of pages long, so that a page's place tells its number. */
    private record Grid(int columns, int rows, double cell) {
        static Grid fit(int pages, double width) {
            double room = Math.max(100, width - GUTTER - EDGE);
            for (int columns = 10; ; columns += columns < 30 ? 5 : 10) {
                int rows = Math.ceilDiv(pages, columns);
                double cell = Math.floor(Math.clamp(room / columns, MIN_CELL, MAX_CELL));
                if (rows * cell <= Math.clamp(width * 0.38, 260, 420) || room / (columns + 10) < MIN_CELL) {
                    return new Grid(columns, rows, cell);
                }
            }
        }

        double x(int index) {
            return GUTTER + index % columns * cell;
        }

        double y(int index) {
            return EDGE + Math.floorDiv(index, columns) * cell;
        }
    }

    private final Canvas canvas = new Canvas();
    private final Palette palette = new Palette(this::draw);
    private final IntConsumer chosen;
    private List<DocumentPage> pages = List.of();
    private int selected = -1;

    /** @param chosen hears the index of the page that the user picks */
    PageMap(IntConsumer chosen) {
        this.chosen = chosen;
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.IMAGE_VIEW);
        setMinHeight(USE_PREF_SIZE);
        canvas.setManaged(false);
        getChildren().addAll(palette, canvas);
        focusedProperty().subscribe(this::draw);
        addEventHandler(KeyEvent.KEY_PRESSED, this::move);
        setOnMousePressed(click -> {
            requestFocus();
            Grid grid = grid();
            int column = (int) Math.floor((click.getX() - GUTTER) / grid.cell());
            int index = (int) Math.floor((click.getY() - EDGE) / grid.cell()) * grid.columns() + column;
            if (column >= 0 && column < grid.columns() && index >= 0 && index < pages.size()) {
                chosen.accept(index);
            }
        });
    }

    void show(List<DocumentPage> shown, int index) {
        if (shown.size() != pages.size()) {
            requestLayout();
        }
        pages = shown;
        selected = index;
        draw();
    }

    private void move(KeyEvent key) {
        if (pages.isEmpty() || key.isShortcutDown() || key.isAltDown()) {
            return;
        }
        int columns = grid().columns();
        int wanted = switch (key.getCode()) {
            case LEFT -> selected - 1;
            case RIGHT -> selected + 1;
            case UP -> selected - columns;
            case DOWN -> selected + columns;
            case PAGE_UP -> selected - 10 * columns;
            case PAGE_DOWN -> selected + 10 * columns;
            case HOME -> 0;
            case END -> pages.size() - 1;
            case N -> nextFailed(key.isShiftDown() ? -1 : 1);
            default -> Integer.MIN_VALUE;
        };
        if (wanted != Integer.MIN_VALUE) {
            key.consume();
            chosen.accept(selected < 0 && key.getCode().isArrowKey() ? 0 : Math.clamp(wanted, 0, pages.size() - 1));
        }
    }

    private int nextFailed(int direction) {
        for (int step = 1; step <= pages.size(); step++) {
            int index = Math.floorMod(selected + direction * step, pages.size());
            if (pages.get(index).stopped()) {
                return index;
            }
        }
        return selected;
    }

    private Grid grid() {
        return Grid.fit(pages.size(), getWidth());
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computePrefHeight(double width) {
        Grid grid = Grid.fit(pages.size(), width < 0 ? 600 : width);
        return grid.rows() * grid.cell() + 2 * EDGE;
    }

    @Override
    protected void layoutChildren() {
        canvas.setWidth(getWidth());
        canvas.setHeight(getHeight());
        draw();
    }

    private void draw() {
        // The palette has its colours only within a scene.
        if (getScene() == null) {
            return;
        }
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        graphics.setTextBaseline(VPos.CENTER);
        Grid grid = grid();
        double side = grid.cell() - (grid.cell() >= 12 ? 2 : 1);
        boolean numbered = grid.cell() >= NUMBERED_CELL;
        Font plain = Font.font("Inter", grid.cell() < 26 ? 9.5 : 11);
        Font bold = Font.font(plain.getFamily(), FontWeight.BOLD, plain.getSize());
        int labelEvery = grid.cell() >= 14 ? 1 : 5;
        for (int index = 0; index < pages.size(); index++) {
            DocumentPage page = pages.get(index);
            graphics.setGlobalAlpha(page.stopped() ? 1 : 0.38);
            graphics.setFill(paint(page));
            graphics.fillRect(grid.x(index), grid.y(index), side, side);
            graphics.setGlobalAlpha(page.stopped() ? 1 : 0.8);
            graphics.setFont(page.stopped() && numbered ? bold : plain);
            if (numbered) {
                graphics.setFill(palette.paint(page.stopped() ? Palette.PAPER : Palette.INK));
                graphics.setTextAlign(TextAlignment.CENTER);
                graphics.fillText(
                        String.valueOf(page.number()), grid.x(index) + side / 2, grid.y(index) + side / 2, side - 2);
            }
            if (grid.rows() > 1 && index % (grid.columns() * labelEvery) == 0) {
                graphics.setGlobalAlpha(0.65);
                graphics.setFill(palette.paint(Palette.INK));
                graphics.setFont(plain);
                graphics.setTextAlign(TextAlignment.RIGHT);
                graphics.fillText(String.valueOf(page.number()), GUTTER - 8, grid.y(index) + side / 2);
            }
        }
        graphics.setGlobalAlpha(1);
        for (int index = 0; index < pages.size() && grid.cell() < 14; index++) {
            if (pages.get(index).stopped()) {
                outline(grid, index, side, 2.5, paint(pages.get(index)), 1.5);
            }
        }
        if (selected >= 0) {
            Paint paint = palette.paint(isFocused() ? "-color-accent-fg" : Palette.INK);
            outline(grid, selected, side, grid.cell() < 14 ? 4.5 : 2, paint, isFocused() ? 3 : 1.5);
        }
    }

    private void outline(Grid grid, int index, double side, double out, Paint paint, double width) {
        GraphicsContext graphics = canvas.getGraphicsContext2D();
        graphics.setStroke(paint);
        graphics.setLineWidth(width);
        graphics.strokeRoundRect(grid.x(index) - out, grid.y(index) - out, side + 2 * out, side + 2 * out, 4, 4);
    }

    private Paint paint(DocumentPage page) {
        return palette.paint("-color-" + page.state().word());
    }
}
