package weir.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static weir.model.Dimension.TENANT;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.history.Tally.Peaks;
import weir.model.BreakdownColumn;
import weir.model.BreakdownRow;
import weir.model.Moves;
import weir.model.TimeHistogram;

class DetailsTest {
    private static final Instant NINE = Instant.parse("2027-01-04T09:00:00Z");

    private static Tally tally(long backlog, long succeeded, long failed) {
        return new Tally(
                backlog,
                new Peaks(backlog, 0, Peaks.UNKNOWN, 0),
                Moves.of(0, succeeded, failed),
                0,
                TimeHistogram.of(List.of(0.25, 2.0)),
                TimeHistogram.NONE,
                failed == 0 ? Map.of() : Map.of("No route", failed),
                false,
                false);
    }

    private static Details second(Map<String, Tally> tenants) {
        Tally whole = tenants.values().stream().reduce(Tally.NOTHING, Tally::plus);
        return new Details(
                1, true, true, 0, whole, Map.of(TENANT, new PlaceTallies(new HashMap<>(tenants), false)), List.of());
    }

    private static void record(History history, Instant from, int seconds, Details each) {
        Map<Long, Details> bySecond = new HashMap<>();
        for (int second = 0; second < seconds; second++) {
            bySecond.put(from.getEpochSecond() + second, each);
        }
        history.write(tables -> tables.details().add(bySecond));
    }

    @Test
    void everyLengthOfStepGivesTheSameSums() {
        try (History history = History.inMemory()) {
            Details each = second(Map.of("acme", tally(5, 3, 1)));
            record(history, NINE, 45, each);
            record(history, NINE.plusSeconds(45), 45, each);

            for (long seconds : List.of(100L, 20_000L, 30_000_000L)) {
                DetailedRange range = history.details(NINE, NINE.plusSeconds(seconds));
                Tally acme = range.sum().by(TENANT).of("acme");
                assertThat(acme.moves()).isEqualTo(Moves.of(0, 270, 90));
                assertThat(acme.errors()).isEqualTo(Map.of("No route", 90L));
                assertThat(acme.runs().total()).isEqualTo(180);
                assertThat(range.rows(range.sum(), TENANT))
                        .singleElement()
                        .extracting(BreakdownRow::completions, BreakdownRow::failedShare, BreakdownRow::running)
                        .containsExactly(4.0, 0.25, null);
                assertThat(range.coverage()).startsWith("1m 30s of ");
            }
            assertThat(history.details(NINE.plusSeconds(12), NINE.plusSeconds(30))
                            .sum()
                            .seconds())
                    .isEqualTo(20);
            history.write(tables -> tables.expire(NINE.plus(Duration.ofDays(40)).getEpochSecond()));
            DetailedRange old = history.details(NINE.plusSeconds(12), NINE.plusSeconds(30));
            assertThat(old.from()).isEqualTo(NINE);
            assertThat(old.sum().seconds()).isEqualTo(90);
        }
    }

    @Test
    void aSmallPlaceThatFailsIsKeptAndOneThatWasLeftOutSaysSo() {
        Map<String, Tally> crowd = new HashMap<>(Map.of("small", tally(0, 0, 1), "brief", tally(0, 1, 0)));
        for (int rank = 0; rank < 100; rank++) {
            crowd.put("big-" + rank, tally(100 + rank, 10, 0));
        }
        try (History history = History.inMemory()) {
            record(history, NINE, 1, second(crowd));
            record(history, NINE.plusSeconds(10), 1, second(Map.of("brief", tally(7, 1, 0))));

            DetailedRange range = history.details(NINE, NINE.plusSeconds(20));
            Map<String, String> waiting = new HashMap<>();
            range.rows(range.sum(), TENANT).forEach(row -> waiting.put(row.name(), BreakdownColumn.WAITING.text(row)));
            assertThat(waiting)
                    .containsEntry("big-99", "199")
                    .containsEntry("small", "0")
                    .containsEntry("brief", "≥7");
            assertThat(range.points(TENANT, "big-0"))
                    .extracting(DetailedRange.Point::tally)
                    .containsExactly(null, Tally.NOTHING);
            assertThat(range.sum().whole().moves().succeeded()).isEqualTo(1002);
        }
    }

    @Test
    void twoHistoriesMergeWithNothingCountedTwice() {
        try (History one = History.inMemory();
                History other = History.inMemory()) {
            Details each = second(Map.of("acme", tally(0, 1, 0)));
            record(one, NINE, 40, each);
            record(other, NINE.plusSeconds(20), 60, each);
            other.add(HistoryTest.steady(NINE, 1, 1));
            other.copyTo(one, _ -> {});
            other.copyTo(one, _ -> {});

            for (long seconds : List.of(100L, 20_000L, 30_000_000L)) {
                assertThat(one.details(NINE, NINE.plusSeconds(seconds))
                                .sum()
                                .whole()
                                .moves()
                                .succeeded())
                        .isEqualTo(80);
            }
        }
    }

    @Test
    void longNamesAndAFullFileCostTheOldestDetailsAndStopNothing(@TempDir Path folder) throws Exception {
        Random random = new Random(1);
        Map<String, Tally> crowd = new HashMap<>();
        for (int place = 0; place < 40; place++) {
            crowd.put(
                    random.ints(200, 0x4e00, 0x9000)
                            .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                            .toString(),
                    tally(place, 1, 1));
        }
        assertThat(DetailsFormat.encode(second(crowd))).hasSizeLessThanOrEqualTo(DetailsFormat.MAX_BYTES);
        Details large = DetailsFormat.decode(DetailsFormat.encode(second(crowd)));

        Path file = folder.resolve("small.db");
        Instant now = NINE;
        try (History history = new History(file, 500_000)) {
            for (int hour = 0; hour < 100; hour++) {
                now = NINE.plusSeconds(3600L * hour);
                long second = now.getEpochSecond();
                history.write(tables -> tables.expireHourly(second));
                record(history, now, 1, large);
            }
            assertThat(history.details(now, now.plusSeconds(10)).stepSeconds()).isEqualTo(10);
            assertThat(history.details(NINE, now.plusSeconds(10)).sum().seconds())
                    .isGreaterThan(50);
        }
    }

    @Test
    void detailsOfANewerWeirAreReportedAndNotGuessedAt() {
        byte[] stored = DetailsFormat.encode(second(Map.of("acme", tally(1, 1, 1))));
        stored[0]++;
        assertThatThrownBy(() -> DetailsFormat.decode(stored)).hasMessageContaining("newer Weir");
    }

    @Test
    void aHistogramCountsExactlyAtARoundTimeAndGivesPercentilesWithinAClass() {
        List<Double> waits = new ArrayList<>();
        for (int tenth = 1; tenth <= 10_000; tenth++) {
            waits.add(tenth / 10.0);
        }
        TimeHistogram all = TimeHistogram.of(waits.subList(0, 99)).plus(TimeHistogram.of(waits.subList(99, 10_000)));
        assertThat(all.longerThan(300)).isEqualTo(7000);
        assertThat(all.percentile(0.5)).isCloseTo(500, within(1.0));
        assertThat(all.bars(12)).hasSizeLessThanOrEqualTo(12);
        assertThat(all.bars(12).stream().mapToLong(TimeHistogram.Bar::count).sum())
                .isEqualTo(10_000);
        assertThat(List.of(5.0, 10.0, 30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0, 3600.0, 14_400.0))
                .allSatisfy(
                        target -> assertThat(TimeHistogram.roundedUp(target)).isEqualTo(target));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            HTTP 503 from https://hooks.example/a?k=1 after 30.5 s  | HTTP 503 from # after # s
            OCR answered 502 Bad Gateway (request 0a1b-22cd)        | OCR answered 502 Bad Gateway (request #)
            Cannot open scans/Größe.pdf at byte 1,204, exit code 137 | Cannot open # at byte #, exit code 137
            Login refused: password=swordfish                       | Login refused: password=***
            """)
    void anErrorLosesItsIdsAndSecretsAndKeepsItsCode(String error, String folded) {
        assertThat(new FoldedErrors().of(error + "\n  at line 7")).isEqualTo(folded);
    }
}
