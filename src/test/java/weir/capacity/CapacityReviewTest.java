package weir.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.history.HistoryOrigin;

class CapacityReviewTest {
    @Test
    void describesABurst() {
        CapacityReview review = new Recording().morning("acme").review();

        assertThat(review.bursts()).hasSize(1);
        Burst burst = review.bursts().getFirst();
        assertThat(Instant.ofEpochMilli(burst.from())).isEqualTo("2027-01-04T08:10:00Z");
        assertThat(burst.size()).isEqualTo(3000 + 480);
        assertThat(burst.peakRate()).isEqualTo(30);
        assertThat(burst.peakBacklog()).isEqualTo(2400);
        assertThat(burst.worstWait()).isEqualTo(400);
        assertThat(burst.secondsToClear()).isEqualTo(100 + 2400 / 5);
        assertThat(burst.isCutOff()).isFalse();
        assertThat(burst.tenants()).containsExactly(new Burst.Share("acme", 0.75), new Burst.Share(null, 0.25));
        assertThat(review.trace().retryShare()).isCloseTo(0.1, within(1e-6));
    }

    @Test
    void aLongPeriodCountsEachJobOnceAndKeepsRecentBurstsSharp() {
        CapacityReview review = new Recording()
                .morning("acme")
                .gap(15 * 86_400 - 8000)
                .morning("acme")
                .review();

        assertThat(review.trace().total(TraceStep::arrived)).isCloseTo(2 * 7100, within(0.01));
        assertThat(review.trace().steps().getFirst().seconds()).isEqualTo(60);
        assertThat(review.bursts().getFirst().secondsToClear()).isEqualTo(580);
    }

    @Test
    void findsABurstThatTheWorkersKeptUpWith() {
        CapacityReview review = new Recording().workers(50).morning("acme").review();

        assertThat(review.bursts()).extracting(Burst::size).containsExactly(3000.0);
        assertThat(review.service()).isNull();
    }

    @Test
    void findsBurstsFromArrivalsAlone() {
        CapacityReview review = new Recording()
                .arrivalsOnly(3600, 0)
                .arrivalsOnly(40, 250)
                .arrivalsOnly(3600, 0)
                .review();

        assertThat(review.bursts()).extracting(Burst::size).containsExactly(10_000.0);
        assertThat(review.bursts().getFirst().secondsToClear()).isNaN();
        assertThat(review.trace().retryShare()).isNaN();
    }

    @Test
    void anOrdinaryDayHasNoBursts() {
        Random random = new Random(1);
        Recording day = new Recording();
        for (int step = 0; step < 8640; step++) {
            day.run(10, (step / 360 >= 8 && step / 360 < 17 ? 3 : 0.2) * (0.5 + random.nextDouble()));
        }
        assertThat(day.review().bursts()).isEmpty();
    }

    @Test
    void aBacklogOnBothSidesOfAShortGapIsOneBurst() {
        for (boolean arrivalsKnown : List.of(false, true)) {
            Recording stalled =
                    new Recording().run(600, 1).limit(0.001).run(100, 10).run(60, 0);
            (arrivalsKnown ? stalled.arrivalsOnly(120, 0) : stalled.gap(120))
                    .run(30, 0)
                    .limit(6)
                    .run(600, 0);

            assertThat(stalled.review().bursts()).singleElement().satisfies(burst -> {
                assertThat(burst.size()).isEqualTo(1000);
                assertThat(burst.gapSeconds()).isEqualTo(120);
                assertThat(burst.isCutOff()).isTrue();
            });
        }
    }

    @Test
    void aBacklogThatIsGoneAfterAGapEndsUnseen() {
        CapacityReview review = new Recording()
                .run(600, 1)
                .run(100, 30)
                .gap(60)
                .backlog(0)
                .run(900, 1)
                .review();

        assertThat(review.bursts()).singleElement().matches(burst -> burst.endUnseen() && burst.gapSeconds() == 0);
    }

    @Test
    void requeuedJobsAreABurstOnlyIfTheyAreWorkedOff() {
        Recording undone = new Recording()
                .run(600, 0)
                .backlog(300)
                .limit(0)
                .run(10, 0)
                .workers(15)
                .limit(30)
                .run(600, 0);
        Recording served = new Recording().run(600, 0).backlog(300).run(600, 0);

        assertThat(undone.review().bursts()).isEmpty();
        assertThat(served.review().bursts())
                .singleElement()
                .matches(burst -> burst.size() == 300 && burst.isOfOldJobs());
    }

    @Test
    void aRecordIsWholeOnlyWithoutGaps() {
        assertThat(new Recording().run(600, 1).review().isWhole()).isTrue();
        assertThat(List.of(
                        new Recording().gap(60),
                        new Recording().gap(60).run(600, 1),
                        new Recording().run(600, 1).gap(10).run(600, 1),
                        new Recording().run(600, 1).gap(60)))
                .noneMatch(recording -> recording.review().isWhole());
    }

    @Test
    void theRateIsDatedBeforeAWorkerLeft() {
        Recording recording = new Recording()
                .holding(() -> 0.05)
                .run(600, 1)
                .run(200, 30)
                .workers(2)
                .run(60, 1);

        assertThat(Instant.ofEpochMilli(recording.review().service().measuredAt()))
                .isBefore("2027-01-04T08:13:20Z");
    }

    @Test
    void aLongGapCutsABurstInTwo() {
        CapacityReview review =
                new Recording().run(600, 1).run(100, 30).gap(310).run(900, 1).review();

        assertThat(review.bursts()).extracting(Burst::startUnseen).containsExactly(true, false);
        assertThat(review.bursts()).extracting(Burst::endUnseen).containsExactly(false, true);
        assertThat(review.trace().seconds()).isEqualTo(1600);
    }

    @Test
    void theSecondsThatLackWhereAWatchBeginsCutNoBurst() {
        Trace whole =
                new Recording().run(600, 1).run(100, 30).run(900, 1).review().trace();
        List<TraceStep> steps = new ArrayList<>(whole.steps());
        TraceStep step = steps.get(75);
        steps.set(
                75,
                new TraceStep(
                        step.to() - 1000,
                        step.to(),
                        1,
                        HistoryOrigin.WATCHED,
                        true,
                        1,
                        1,
                        6,
                        0,
                        0,
                        0,
                        0,
                        step.backlog(),
                        step.peakBacklog(),
                        9,
                        0,
                        step.oldestWait()));
        Trace seamed = new Trace(steps);
        Fleet ample = new Fleet(30, 2, 3, null, null);

        assertThat(BurstFinder.find(seamed)).singleElement().matches(burst -> !burst.isCutOff());
        assertThat(new Replay(seamed, 1).worst(ample).seconds()).isZero();
    }

    @Test
    void measuresTheWorkersOnlyWhileABacklogStands() {
        ServiceRate service = new Recording().morning("acme").review().service();

        assertThat(service.rate()).isEqualTo(6);
        assertThat(service.running()).isEqualTo(9);
        assertThat(service.plateau()).isNull();
    }

    @Test
    void workersJustShortOfAPlateauDoNotLowerIt() {
        Recording recording = new Recording().limit(11);
        IntStream.of(2, 5, 5, 5, 12)
                .forEach(workers -> recording.workers(workers).morning("acme"));

        assertThat(recording.review().service().plateau()).isEqualTo(11);
    }

    @Test
    void batchesThatRiseAndFallAreNoPlateau() {
        Random random = new Random(3);
        Recording recording = new Recording().holding(() -> random.nextInt(1, 6));

        assertThat(recording.run(300, 90).run(6000, 1).review().service().plateau())
                .isNull();
    }

    @Test
    void jobsThatAreSeldomCaughtRunningDoNotStandForWorkers() {
        CapacityReview review =
                new Recording().holding(() -> 0.05).morning("acme").review();

        assertThat(Sizing.of(review, ReviewQuestion.USUAL)).isNull();
        assertThat(Sizing.of(review, new ReviewQuestion(3, 300, 0, null, null, 1, false))
                        .fewest())
                .hasValue(4);
    }

    @Test
    void anOutageDoesNotSetThePace() {
        Recording recording = new Recording().morning("acme");
        recording.limit(0.01).run(1800, 1).limit(6).run(900, 1);

        assertThat(recording.review().service().rate()).isEqualTo(6);
    }

    @Test
    void workersThatScaleShowNoPlateau() {
        Recording recording = new Recording();
        IntStream.of(2, 8, 4).forEach(workers -> recording.workers(workers).morning("acme"));
        ServiceRate service = recording.review().service();

        assertThat(service.plateau()).isNull();
        assertThat(service.rate()).isEqualTo(8);
    }

    @Test
    void aPlateauRevealsASharedLimit() {
        Recording recording = new Recording().limit(6);
        IntStream.of(2, 4, 8, 20).forEach(workers -> recording.workers(workers).morning("acme"));
        ServiceRate service = recording.review().service();

        assertThat(service.plateau()).isEqualTo(6);
        assertThat(service.rate()).isEqualTo(6);
        assertThat(service.unhindered()).isCloseTo(40, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"2026-10-25, 25, 7200", "2027-03-28, 23, 0"})
    void theHeatMapFollowsAClockChange(LocalDate sunday, int hours, double secondsAtTwo) {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        Recording day = new Recording(sunday.atStartOfDay(berlin).toInstant());
        HeatMap map = day.run((hours - 15) * 3600, 1)
                .run(3600, 5)
                .run(14 * 3600, 1)
                .review(berlin)
                .heatMap();

        assertThat(map.seconds(DayOfWeek.SUNDAY, 2)).isEqualTo(secondsAtTwo);
        assertThat(map.rate(DayOfWeek.SUNDAY, 9)).isEqualTo(5);
        assertThat(map.rate(DayOfWeek.SUNDAY, 23)).isEqualTo(1);
        assertThat(map.rate(DayOfWeek.MONDAY, 0)).isNaN();
        assertThat(IntStream.range(0, 24)
                        .mapToDouble(hour -> map.seconds(DayOfWeek.SUNDAY, hour))
                        .sum())
                .isEqualTo(hours * 3600);
    }

    @Test
    void theHeatMapSplitsAnHourWhereTheZoneDoes() {
        HeatMap map =
                new Recording().run(3600, 2).review(ZoneId.of("Asia/Kathmandu")).heatMap();

        assertThat(map.seconds(DayOfWeek.MONDAY, 13)).isEqualTo(900);
        assertThat(map.seconds(DayOfWeek.MONDAY, 14)).isEqualTo(2700);
    }

    @Test
    void aBurstThatCameBeforeTheRecordIsAsLargeAsItsBacklog() {
        Burst burst = new Recording().backlog(5000).run(60, 0).review().bursts().getFirst();
        assertThat(burst.startUnseen()).isTrue();
        assertThat(burst.size()).isBetween(4900.0, 5000.0);
    }

    @Test
    void aBacklogBesideARecordOfArrivalsOnlyIsCutOff() {
        CapacityReview review = new Recording()
                .arrivalsOnly(600, 1)
                .backlog(5000)
                .run(60, 1)
                .arrivalsOnly(600, 1)
                .review();
        assertThat(review.bursts()).singleElement().satisfies(burst -> {
            assertThat(burst.startUnseen()).isTrue();
            assertThat(burst.endUnseen()).isTrue();
        });
    }
}
