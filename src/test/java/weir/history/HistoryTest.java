package weir.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;
import static weir.history.Measure.ARRIVALS;
import static weir.history.Measure.BACKLOG;
import static weir.history.Measure.COMPLETIONS;
import static weir.history.Measure.OLDEST_WAIT;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import weir.history.DimensionShares.Share;
import weir.model.Dimension;
import weir.model.Finding;
import weir.model.Severity;
import weir.model.WaitingGroup;
import weir.team.StoreKind;
import weir.team.TestTeam;
import weir.testing.Snapshots;

/** History's part of the contract that both stores keep. */
@ParameterizedClass
@EnumSource(StoreKind.class)
class HistoryTest {
    static final Instant NINE = Instant.parse("2027-01-04T09:00:00Z");

    @AutoClose
    private final History history;

    HistoryTest(StoreKind kind) {
        history = kind == StoreKind.SQLITE
                ? History.inMemory()
                : new History(TestTeam.shared().newQueue());
    }

    static List<HistoryBucket> steady(Instant from, int steps, double arrivals) {
        return IntStream.range(0, steps)
                .mapToObj(step -> HistoryBucket.at(from.plusSeconds(10L * step), 10, HistoryOrigin.WATCHED)
                        .with(ARRIVALS, arrivals)
                        .build())
                .toList();
    }

    private static HistoryBucket.Builder step(int step) {
        return HistoryBucket.at(NINE.plusSeconds(10L * step), 10, HistoryOrigin.WATCHED);
    }

    private HistoryBucket hour() {
        return history.read(NINE, NINE.plusSeconds(1), Resolution.HOUR).getFirst();
    }

    @Test
    void anHourKeepsTotalsAndPeaksAndLeavesTheUnknownUnknown() {
        history.add(List.of(
                step(0).with(ARRIVALS, 2).with(BACKLOG, 10, 15).build(),
                step(100).with(ARRIVALS, 500).with(BACKLOG, 4000, 5000).build(),
                step(359).with(ARRIVALS, 2).build()));

        HistoryBucket hour = hour();
        assertThat(hour.covered()).isEqualTo(30);
        assertThat(hour.total(ARRIVALS)).isEqualTo(5040);
        assertThat(hour.peak(ARRIVALS)).isEqualTo(500);
        assertThat(hour.mean(BACKLOG)).isEqualTo(2005);
        assertThat(hour.peak(BACKLOG)).isEqualTo(5000);
        assertThat(hour.mean(COMPLETIONS)).isNaN();
        assertThat(history.read(NINE, hour.end(), Resolution.MINUTE)).hasSize(3);
    }

    @Test
    void whatIsStoredIsNeitherReplacedNorAddedTwice() {
        history.add(steady(NINE, 6, 1));
        history.add(List.of(
                HistoryBucket.at(NINE, 10, HistoryOrigin.RECONSTRUCTED)
                        .with(ARRIVALS, 9)
                        .build(),
                HistoryBucket.at(NINE.plusSeconds(60), 10, HistoryOrigin.RECONSTRUCTED)
                        .with(ARRIVALS, 2)
                        .build()));

        assertThat(hour().total(ARRIVALS)).isCloseTo(80, within(1e-4));
        assertThat(hour().origins()).containsExactly(HistoryOrigin.WATCHED, HistoryOrigin.RECONSTRUCTED);
        assertThat(hour().exact()).isFalse();
    }

    @Test
    void percentilesOfAnHourAreThoseOfAllItsWaits() {
        Random random = new Random(5);
        List<Double> all = new ArrayList<>();
        IntFunction<HistoryBucket> bucket = step -> {
            // A short, deep burst: the mean of each step's p95 would be far too low.
            List<Double> waits = random.doubles(step < 20 ? 500 : 5, 0, step < 20 ? 900 : 4)
                    .boxed()
                    .toList();
            all.addAll(waits);
            return step(step)
                    .with(OLDEST_WAIT, Collections.max(waits))
                    .waits(WaitHistogram.of(
                            waits.stream()
                                    .map(wait -> new WaitingGroup(-wait, 1))
                                    .toList(),
                            0,
                            10))
                    .build();
        };
        history.add(IntStream.range(0, 360).mapToObj(bucket).toList());

        Collections.sort(all);
        for (double share : new double[] {0.5, 0.95, 0.99}) {
            assertThat(hour().waitPercentile(share))
                    .isCloseTo(all.get((int) (share * all.size())), withinPercentage(8));
        }
    }

    @Test
    void tenantsAreToldToTheMinuteAndLaterToTheHour() {
        history.addShares(
                Dimension.TENANT,
                Map.of(
                        NINE.minusSeconds(60), DimensionShares.of(List.of(new Share("early", 100, 0))),
                        NINE.plusSeconds(600),
                                DimensionShares.of(List.of(new Share("acme", 300, 0), new Share(null, 100, 0))),
                        NINE.plusSeconds(3660), DimensionShares.of(List.of(new Share("acme", 500, 0)))));

        DimensionShares all = history.shares(Dimension.TENANT, NINE.minusSeconds(90), NINE.plusSeconds(3700));
        assertThat(all.top().getFirst()).isEqualTo(new Share("acme", 800, 0));
        assertThat(all.fraction(all.top().getFirst())).isEqualTo(0.8);
        assertThat(history.shares(Dimension.TENANT, NINE.plusSeconds(60), NINE.plusSeconds(120))
                        .top())
                .isEmpty();

        expire(Duration.ofDays(40));
        assertThat(history.shares(Dimension.TENANT, NINE.plusSeconds(60), NINE.plusSeconds(120))
                        .top())
                .containsExactly(new Share("acme", 300, 0), new Share(null, 100, 0));
    }

    @Test
    void detailExpiresAndTheRollUpsStayForThirteenMonths() {
        history.add(steady(NINE, 360, 3));

        expire(Duration.ofDays(397));
        assertThat(history.read(NINE, NINE.plusSeconds(3600), Resolution.MINUTE))
                .isEmpty();
        assertThat(hour().total(ARRIVALS)).isEqualTo(10_800);
        assertThat(history.read(NINE, NINE.plusSeconds(3600), Resolution.FIVE_MINUTES))
                .hasSize(12);

        expire(Duration.ofDays(401));
        assertThat(Resolution.values())
                .allMatch(resolution ->
                        history.read(NINE, NINE.plusSeconds(3600), resolution).isEmpty());
    }

    private void expire(Duration later) {
        history.write(tables -> tables.expire(NINE.plus(later).getEpochSecond()));
    }

    private static RecordedFinding failing(Severity severity, int from, int to, String evidence) {
        return new RecordedFinding(
                new Finding(
                        Finding.What.FAILING,
                        severity,
                        Map.of(Dimension.QUEUE, "it's \0" + "é".repeat(3000)),
                        NINE.plusSeconds(from),
                        evidence,
                        "",
                        "Look."),
                NINE.plusSeconds(to));
    }

    @Test
    void aFindingIsOneStretchAtItsWorstUntilItHasBeenAwayForAWhile() {
        history.addFindings(List.of(failing(Severity.WARNING, 10, 20, "some")));
        history.addFindings(
                List.of(failing(Severity.CRITICAL, 5, 30, "all"), failing(Severity.WARNING, 40, 60, "few")));
        history.addFindings(
                List.of(failing(Severity.WARNING, 100, 110, "again"), failing(Severity.WARNING, 40, 60, "few")));

        assertThat(history.findings(NINE, NINE.plusSeconds(200)))
                .containsExactly(
                        failing(Severity.CRITICAL, 5, 60, "all"), failing(Severity.WARNING, 100, 110, "again"));
        assertThat(history.findings(NINE.plusSeconds(70), NINE.plusSeconds(90))).isEmpty();
    }

    /** Ten jobs arrive each second. */
    private static void watch(History own, double from, double to) {
        Snapshots queue = new Snapshots();
        queue.backlog = 5;
        try (Recorder recorder = new Recorder(own)) {
            for (double second = from; second <= to; second++) {
                queue.arrived = Math.round(10 * second);
                recorder.take(queue.at(second));
            }
        }
    }

    private HistorySender senderFrom(History own) {
        HistorySender sender = new HistorySender(own, history);
        sender.begin(NINE);
        return sender;
    }

    @Test
    void aRecorderThatTakesOverLeavesNoGapAndCountsNothingTwice() {
        try (History first = History.inMemory();
                History second = History.inMemory()) {
            watch(first, 0, 70.5);
            watch(second, 30.3, 130.3);
            senderFrom(first).send(true, false);
            senderFrom(second).send(false, false);
            assertThat(hour().covered()).isCloseTo(71, within(1.0));

            senderFrom(second).send(true, true);
            senderFrom(first).send(true, true);

            assertThat(hour().covered()).isCloseTo(130.3, within(0.01));
            assertThat(hour().total(ARRIVALS)).isCloseTo(1303, within(0.1));
            assertThat(history.shares(Dimension.TENANT, NINE, NINE.plusSeconds(180))
                            .top()
                            .getFirst()
                            .waited())
                    .isCloseTo(5 * 131, within(5.0));
            assertThat(history.details(NINE, NINE.plusSeconds(140)).watchedSeconds())
                    .isCloseTo(130.3, within(1.0));
        }
    }

    @Test
    void whatWasRecordedInAnOutageOfDaysIsSentAfterwards() {
        try (History own = History.inMemory()) {
            HistorySender sender = senderFrom(own);
            watch(own, 0, 20);
            sender.send(true, false);
            watch(own, 7200, 7230);
            watch(own, 3 * 86_400, 3 * 86_400 + 40);

            await().pollInterval(Duration.ofMillis(1)).pollInSameThread().until(() -> sender.send(true, false));

            assertThat(history.read(NINE, NINE.plus(Duration.ofDays(4)), Resolution.HOUR))
                    .extracting(hour -> Math.round(hour.total(ARRIVALS)))
                    .containsExactly(200L, 300L, 400L);
        }
    }

    @Test
    void anImportAddsWhatIsMissingOnceAndAReaderSeesTheBetterOfBoth() {
        try (History own = History.inMemory()) {
            history.add(List.of(
                    HistoryBucket.at(NINE, 10, HistoryOrigin.RECONSTRUCTED)
                            .with(ARRIVALS, 9)
                            .build(),
                    step(5).with(ARRIVALS, 3).build()));
            own.add(steady(NINE, 6, 1));

            assertThat(own.alsoReading(history).read(NINE, NINE.plusSeconds(60), Resolution.TEN_SECONDS))
                    .extracting(bucket -> bucket.mean(ARRIVALS))
                    .containsExactly(1.0, 1.0, 1.0, 1.0, 1.0, 3.0);
            own.copyTo(history, _ -> {});
            own.copyTo(history, _ -> {});

            assertThat(hour().total(ARRIVALS)).isCloseTo(80, within(1e-4));
            assertThat(history.reading(tables ->
                                    tables.storedSteps(NINE.getEpochSecond() - 20, NINE.getEpochSecond() + 600))
                            .toString())
                    .isEqualTo("{2, 3, 4, 5, 6, 7}");
        }
    }
}
