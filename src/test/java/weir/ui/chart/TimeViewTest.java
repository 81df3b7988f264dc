package weir.ui.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Random;
import javafx.beans.property.SimpleObjectProperty;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import weir.scale.TimeRange;

class TimeViewTest {
    private static final long NOW = 1_000_000_000;
    private static final long DAY = Duration.ofDays(1).toMillis();

    private final TimeView view =
            new TimeView(Duration.ofMinutes(10), Duration.ofDays(1), new SimpleObjectProperty<>(ZoneId.of("UTC")));

    @BeforeEach
    void start() {
        view.advance(NOW, 0);
    }

    @Test
    void aViewPannedAwayStaysPutUntilItIsPannedBack() {
        view.pan(-0.5);
        view.advance(NOW + 5_000, 0);
        assertThat(view.getValue()).isEqualTo(new TimeRange(NOW - 900_000, NOW - 300_000));
        assertThat(view.isLive()).isFalse();

        view.pan(0.6);
        assertThat(view.getValue()).isEqualTo(new TimeRange(NOW - 595_000, NOW + 5_000));
        assertThat(view.isLive()).isTrue();
    }

    @Test
    void zoomingKeepsTheTimeUnderThePointerInPlace() {
        view.zoom(0.5, NOW - 400_000);
        assertThat(view.getValue()).isEqualTo(new TimeRange(NOW - 500_000, NOW - 200_000));
    }

    @Test
    void roomForAProjectionDoesNotWobbleWithItAndEndsWithIt() {
        view.advance(NOW, 120_000);
        TimeRange withRoom = view.getValue();
        assertThat(withRoom.to()).isBetween(NOW + 120_000, NOW + 300_000);
        view.advance(NOW, 60_000);
        assertThat(view.getValue()).isEqualTo(withRoom);
        view.advance(NOW, 0);
        assertThat(view.getValue().to()).isEqualTo(NOW);
    }

    @Test
    void noSequenceOfMovesLeavesWhatIsKept() {
        Random random = new Random(1);
        for (int move = 0; move < 20_000; move++) {
            TimeRange range = view.getValue();
            switch (random.nextInt(5)) {
                case 0 -> view.pan(random.nextDouble(-3, 3));
                case 1 -> view.zoom(Math.pow(4, random.nextDouble(-3, 3)));
                case 2 -> view.zoom(Math.pow(4, random.nextDouble(-3, 3)), range.at(random.nextDouble()));
                case 3 -> view.show(new TimeRange(range.at(0.4), range.at(random.nextDouble(0.4, 1))));
                default -> view.advance(NOW, random.nextBoolean() ? 0 : random.nextLong(10 * DAY));
            }
            assertThat(view.getValue().length()).isGreaterThanOrEqualTo(10_000);
            assertThat(view.getValue().from()).isGreaterThanOrEqualTo(NOW - DAY);
        }
    }
}
