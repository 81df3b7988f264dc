package weir.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "60s, PT1M",
        "' 8H ', PT8H",
        "1h30m, PT1H30M",
        "1.5 hours, PT1H30M",
        "2 days 3 min, P2DT3M",
        "250ms, PT0.25S",
        "1w, P7D"
    })
    void readsWhatPeopleType(String typed, Duration meant) {
        assertThat(Durations.parse(typed)).isEqualTo(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "60", "-5s", "3 months", "1,500s", "5s later", "999999999w"})
    void refusesWhatItWouldHaveToGuess(String typed) {
        assertThatThrownBy(() -> Durations.parse(typed))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("a number and a unit");
    }

    @Test
    void takesADecimalComma() {
        assertThat(Durations.parse("1,5 h")).hasMinutes(90);
    }
}
