package weir.scale;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.scale.TimeTicks.Tick;

class TicksTest {
    private static List<Tick> ticks(String zone, String from, String to, int most) {
        return TimeTicks.of(new TimeRange(millis(from, zone), millis(to, zone)), ZoneId.of(zone), most);
    }

    private static long millis(String time, String zone) {
        return LocalDateTime.parse(time).atZone(ZoneId.of(zone)).toInstant().toEpochMilli();
    }

    @Test
    void theDayTheClocksGoBackHas25HoursAndTellsTheRepeatedOneApart() {
        assertThat(ticks("Europe/Berlin", "2026-10-25T00:00", "2026-10-25T23:59", 30))
                .extracting(Tick::label)
                .hasSize(25)
                .startsWith("25 Oct", "01:00", "02:00 CEST", "02:00 CET", "03:00");
    }

    @Test
    void theDayTheClocksGoForwardHas23() {
        assertThat(ticks("Europe/Berlin", "2027-03-28T00:00", "2027-03-28T23:59", 30))
                .extracting(Tick::label)
                .hasSize(23)
                .startsWith("28 Mar", "01:00", "03:00");
        assertThat(ticks("Europe/Berlin", "2027-03-26T12:00", "2027-03-30T12:00", 5))
                .extracting(Tick::millis)
                .contains(millis("2027-03-28T00:00", "Europe/Berlin"), millis("2027-03-29T00:00", "Europe/Berlin"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2027-01-04T09:00:07 | 2027-01-04T09:01:07 | 09:00:15,09:00:30,09:00:45,09:01:00
            2027-01-04T09:03    | 2027-01-04T09:48    | 09:10,09:20,09:30,09:40
            2027-01-04T09:03    | 2027-01-05T09:03    | 12:00,18:00,5 Jan,06:00
            2027-01-01T09:00    | 2027-01-29T09:00    | 4 Jan,11 Jan,18 Jan,25 Jan
            2026-01-10T09:00    | 2027-02-10T09:00    | Apr 2026,Jul 2026,Oct 2026,Jan 2027
            """)
    void timesAreRoundOnTheLocalClock(String from, String to, String labels) {
        assertThat(ticks("Asia/Kathmandu", from, to, 5)).extracting(Tick::label).containsExactly(labels.split(","));
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "0.25, 0.25", "999, 999", "27480, 27.5K", "999999, 1M", "9950000, 9.95M", "1e9, 1B"})
    void largeNumbersAreShortened(double value, String text) {
        assertThat(ChartUnit.compact(value)).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            COUNT   | 0       | 0,1,2
            COUNT   | 7944    | 0,2K,4K,6K,8K
            COUNT   | 950000  | 0,250K,500K,750K,1M
            RATE    | 0.3     | 0,0.1/s,0.2/s,0.3/s
            RATE    | 69      | 0,20/s,40/s,60/s,80/s
            SECONDS | 1.8     | 0,0.5s,1s,1.5s,2s
            SECONDS | 100     | 0,30s,1m,1m 30s,2m
            SECONDS | 1500000 | 0,5d,10d,15d,20d
            """)
    void valuesAreRoundInTheirUnit(ChartUnit unit, double peak, String labels) {
        ValueAxis axis = ValueAxis.reaching(peak, unit, 4);

        assertThat(IntStream.rangeClosed(0, axis.steps()).mapToObj(level -> unit.tick(level * axis.step())))
                .containsExactly(labels.split(","));
    }
}
