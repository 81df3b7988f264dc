package weir.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void keepsADayHoweverLongTheWatch() {
        Timeline timeline = Timeline.EMPTY;
        for (long second = 0; second < 3 * 86_400; second++) {
            timeline = timeline.append(ChartSample.gap(second * 1000));
        }

        assertThat(timeline.size()).isEqualTo(86_401);
        assertThat(timeline.getLast().millis() - timeline.getFirst().millis()).isEqualTo(Timeline.KEPT.toMillis());
    }

    @Test
    void oneThatWasHandedOutNeverChanges() {
        Timeline shown = Timeline.EMPTY.append(ChartSample.gap(1)).append(ChartSample.gap(5));

        Timeline later = shown.append(ChartSample.gap(9));
        Timeline setBack = later.append(ChartSample.gap(3));

        assertThat(shown).extracting(ChartSample::millis).containsExactly(1L, 5L);
        assertThat(later).extracting(ChartSample::millis).containsExactly(1L, 5L, 9L);
        assertThat(setBack).extracting(ChartSample::millis).containsExactly(1L, 3L);
    }
}
