package weir.ui;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import weir.ui.kit.Delays;
import weir.ui.kit.Preferences;
import weir.ui.kit.Preferences.Place;

/** Opens the window where it was last, and saves its place as it moves. */
final class WindowPlacement {
    private static final double MIN_WIDTH = 1100;
    private static final double MIN_HEIGHT = 700;

    private final Stage stage;
    private final Preferences preferences;
    /** A window that is being maximised reports its new size before it reports being maximised. */
    private final PauseTransition saveDelay = Delays.timer(700, this::remember);

    private Place place;

    /** Call before the stage shows. */
    static void keep(Stage stage, Preferences preferences) {
        new WindowPlacement(stage, preferences).follow();
    }

    private WindowPlacement(Stage stage, Preferences preferences) {
        this.stage = stage;
        this.preferences = preferences;
        Rectangle2D primary = Screen.getPrimary().getVisualBounds();
        List<Rectangle2D> screens =
                Screen.getScreens().stream().map(Screen::getVisualBounds).toList();
        place = preferences
                .place()
                .map(stored -> fit(stored, screens, primary))
                .orElse(centred(1400, 920, false, primary));
        stage.setMinWidth(Math.min(MIN_WIDTH, place.width()));
        stage.setMinHeight(Math.min(MIN_HEIGHT, place.height()));
        apply();
        // GTK has no earlier bounds to restore for a window that started maximised or in full screen.
        PauseTransition restoring = Delays.timer(150, () -> {
            if (!stage.isMaximized() && !stage.isFullScreen() && !stage.isIconified()) {
                apply();
            }
        });
        stage.fullScreenProperty().subscribe((_, _) -> restoring.playFromStart());
        if (place.maximised()) {
            stage.setMaximized(true);
            stage.maximizedProperty().subscribe((_, _) -> {
                if (place.maximised()) {
                    restoring.playFromStart();
                }
            });
        }
    }

    private void apply() {
        stage.setX(place.x());
        stage.setY(place.y());
        stage.setWidth(place.width());
        stage.setHeight(place.height());
    }

    private void follow() {
        Stream.of(stage.xProperty(), stage.yProperty(), stage.widthProperty(), stage.heightProperty())
                .forEach(measure -> measure.subscribe((_, _) -> saveDelay.playFromStart()));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, _ -> remember());
    }

    /** Wholly onto the screen that holds most of it or, if that screen is gone, into the middle of the primary one. */
    static Place fit(Place stored, List<Rectangle2D> screens, Rectangle2D primary) {
        Optional<Rectangle2D> bestScreen = screens.stream()
                .filter(screen -> overlap(stored, screen) > 0)
                .max(Comparator.comparingDouble(screen -> overlap(stored, screen)));
        Rectangle2D screen = bestScreen.orElse(primary);
        Place sized = centred(stored.width(), stored.height(), stored.maximised(), screen);
        return bestScreen.isEmpty()
                ? sized
                : new Place(
                        Math.max(screen.getMinX(), Math.min(stored.x(), screen.getMaxX() - sized.width())),
                        Math.max(screen.getMinY(), Math.min(stored.y(), screen.getMaxY() - sized.height())),
                        sized.width(),
                        sized.height(),
                        stored.maximised());
    }

    private static Place centred(double wantedWidth, double wantedHeight, boolean maximised, Rectangle2D screen) {
        double width = Math.min(Math.max(MIN_WIDTH, wantedWidth), screen.getWidth());
        double height = Math.min(Math.max(MIN_HEIGHT, wantedHeight), screen.getHeight());
        return new Place(
                screen.getMinX() + (screen.getWidth() - width) / 2,
                screen.getMinY() + (screen.getHeight() - height) / 2,
                width,
                height,
                maximised);
    }

    private static double overlap(Place place, Rectangle2D screen) {
        double across = Math.min(place.x() + place.width(), screen.getMaxX()) - Math.max(place.x(), screen.getMinX());
        double down = Math.min(place.y() + place.height(), screen.getMaxY()) - Math.max(place.y(), screen.getMinY());
        return Math.max(0, across) * Math.max(0, down);
    }

    private void remember() {
        if (!stage.isShowing() || stage.isFullScreen() || stage.isIconified()) {
            return;
        }
        Rectangle2D now = new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight());
        // A maximised window keeps its earlier size, but on the screen where it is now.
        place = stage.isMaximized()
                ? fit(new Place(place.x(), place.y(), place.width(), place.height(), true), List.of(now), now)
                : new Place(now.getMinX(), now.getMinY(), now.getWidth(), now.getHeight(), false);
        preferences.setPlace(place);
    }
}
