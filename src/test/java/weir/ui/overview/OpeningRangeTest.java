package weir.ui.overview;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.model.ChartSample;

class OpeningRangeTest {
    private static List<ChartSample> hour(IntToDoubleFunction queuedMinutesAgo, float oldestWait) {
        return IntStream.rangeClosed(0, 60)
                .mapToObj(minute -> new ChartSample(
                        minute * 60_000L,
                        true,
                        0,
                        0,
                        0,
                        0,
                        (float) queuedMinutesAgo.applyAsDouble(60 - minute),
                        0,
                        0,
                        0,
                        oldestWait,
                        0,
                        0,
                        0))
                .toList();
    }

    @Test
    void theRangeHoldsTheBurstFromItsStart() {
        assertThat(OpeningRange.of(hour(ago -> ago < 3 ? 5000 : 2, 0))).isEqualTo(Duration.ofMinutes(5));
        assertThat(OpeningRange.of(hour(ago -> ago < 10 ? 5000 : 2, 0))).isEqualTo(Duration.ofMinutes(15));
        assertThat(OpeningRange.of(hour(ago -> ago / 10 == 3 ? 5000 : 2, 0))).isEqualTo(Duration.ofHours(1));
    }

    @Test
    void aQuietHourShowsWhole() {
        assertThat(OpeningRange.of(hour(_ -> 2, 0))).isEqualTo(Duration.ofHours(1));
    }

    @Test
    void withNoPastBacklogTheOldestWaitDecides() {
        assertThat(OpeningRange.of(hour(ago -> ago == 0 ? 5000 : Double.NaN, 420)))
                .isEqualTo(Duration.ofMinutes(15));
    }
}
