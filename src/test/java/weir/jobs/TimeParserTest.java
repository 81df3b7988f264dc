package weir.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.model.UsageException;

class TimeParserTest {
    /** A Thursday, and already Friday in Berlin. */
    private static final Instant NOW = Instant.parse("2027-01-07T23:30:00Z");

    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            now                           | 2027-01-07T23:30:00Z
            2h                            | 2027-01-07T21:30:00Z
            1h 30m                        | 2027-01-07T22:00:00Z
            '  3  Days AGO '              | 2027-01-04T23:30:00Z
            an hour ago                   | 2027-01-07T22:30:00Z
            last week                     | 2026-12-31T23:30:00Z
            today                         | 2027-01-07T23:00:00Z
            Tuesday                       | 2027-01-04T23:00:00Z
            fri                           | 2027-01-07T23:00:00Z
            last friday                   | 2026-12-31T23:00:00Z
            yesterday 09:00               | 2027-01-07T08:00:00Z
            tue at 2:30 pm                | 2027-01-05T13:30:00Z
            12am                          | 2027-01-07T23:00:00Z
            2027-01-04                    | 2027-01-03T23:00:00Z
            2027/1/4 9:05                 | 2027-01-04T08:05:00Z
            2027-01-04T09:05:00Z          | 2027-01-04T09:05:00Z
            2027-01-04 09:05:00.25-03:30  | 2027-01-04T12:35:00.250Z
            2027-01-04 09:05:00+00        | 2027-01-04T09:05:00Z
            24.12.2026                    | 2026-12-23T23:00:00Z
            12/24/2026                    | 2026-12-23T23:00:00Z
            24 Dec                        | 2026-12-23T23:00:00Z
            January 4th, 2027, 09:00      | 2027-01-04T08:00:00Z
            """)
    void readsTimesAsPeopleTypeThem(String typed, Instant meant) {
        assertThat(TimeParser.parse(typed, NOW, BERLIN)).isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            01/02/2027       | could be 2027-02-01 or 2027-01-02
            2026-10-25 02:30 | happened twice
            2027-02-30       | not on the calendar
            25:00            | not on the calendar
            3 months         | is not a time
            5                | is not a time
            ' '              | is not a time
            """)
    void saysWhyATimeWillNotDo(String typed, String reason) {
        assertThatThrownBy(() -> TimeParser.parse(typed, NOW, BERLIN))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(reason);
    }
}
