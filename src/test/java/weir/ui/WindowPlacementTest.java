package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import javafx.geometry.Rectangle2D;
import org.junit.jupiter.api.Test;
import weir.ui.kit.Preferences.Place;

class WindowPlacementTest {
    private static final Rectangle2D LAPTOP = new Rectangle2D(0, 30, 1440, 870);
    private static final Rectangle2D MONITOR = new Rectangle2D(-2560, 0, 2560, 1440);

    @Test
    void aWindowReturnsToItsScreenOrToOneThatIsStillThere() {
        Place left = new Place(-2400, 100, 2000, 800, true);
        assertThat(WindowPlacement.fit(left, List.of(LAPTOP, MONITOR), LAPTOP)).isEqualTo(left);
        assertThat(WindowPlacement.fit(left, List.of(LAPTOP), LAPTOP)).isEqualTo(new Place(0, 65, 1440, 800, true));
    }

    @Test
    void oneThatHangsOverAnEdgeOrIsTinyIsBroughtIntoReach() {
        assertThat(WindowPlacement.fit(new Place(1400, -5, 100, 100, false), List.of(LAPTOP), LAPTOP))
                .isEqualTo(new Place(340, 30, 1100, 700, false));
    }
}
