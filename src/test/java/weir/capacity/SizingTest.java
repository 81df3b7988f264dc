package weir.capacity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.history.HistoryOrigin;
import weir.model.UsageException;

class SizingTest {
    private static final CapacityReview MORNING =
            new Recording().morning("acme").review();

    private static ReviewQuestion ask(double seconds, double growth, Double limit, Polling polling) {
        return new ReviewQuestion(3, seconds, growth, limit, polling, 1, false);
    }

    @Test
    void eightyWaitingClearInTwentySeconds() {
        CapacityReview review =
                new Recording().run(60, 2).run(20, 10).run(120, 2).review();
        Replay replay = new Replay(review.trace(), 1);
        Burst burst = review.bursts().getFirst();

        Replay.Outcome outcome = replay.of(burst, new Fleet(3, 2, 0, null, null));
        assertThat(outcome.peakBacklog()).isEqualTo(80);
        assertThat(outcome.secondsToClear()).isEqualTo(20 + 20);
        assertThat(replay.of(burst, new Fleet(20, 2, 0, 6.0, null))).isEqualTo(outcome);
        assertThat(replay.of(burst, new Fleet(1, 2, 0, null, null)).secondsToClear())
                .isInfinite();
    }

    @Test
    void namesTheFewestWorkersThatMeetTheTarget() {
        // (3000 - 100 r - 3 n) / r <= 60 s, where r = 2 n.
        Sizing sizing = Sizing.of(MORNING, ask(60, 0, null, null));

        assertThat(sizing.fewest()).hasValue(10);
        assertThat(sizing.worst(10).seconds()).isEqualTo(48.5);
        assertThat(sizing.worst(9).seconds()).isGreaterThan(60);
        assertThat(Sizing.of(MORNING, ask(60, 100, null, null)).fewest()).hasValue(19);
    }

    @Test
    void aStatedCountDoesNotChangeTheRateOfNamedWorkers() {
        CapacityReview named = MORNING.with(3, List.of(), List.of());
        Sizing sizing = Sizing.of(named, new ReviewQuestion(2, 60, 0, null, null, 1, false));

        assertThat(sizing.today()).isEqualTo(new Fleet(2, 2, 3, null, null));
        assertThat(sizing.fewest()).hasValue(10);
        assertThat(sizing.workersIn(named.bursts().getFirst())).isEqualTo(3);
    }

    @Test
    void aReplayGoesOnAcrossAGapInItsBurst() {
        CapacityReview review = new Recording()
                .run(600, 1)
                .run(100, 30)
                .gap(60)
                .run(100, 30)
                .run(1800, 1)
                .review();
        Sizing sizing = Sizing.of(review, ask(60, 0, null, null));
        Burst burst = review.bursts().getFirst();

        assertThat(sizing.replay(burst, 3).secondsToClear()).isCloseTo(burst.secondsToClear(), within(5.0));
        assertThat(sizing.replay(burst, 8).worstWait())
                .isEqualTo(sizing.worst(8).seconds());
    }

    @Test
    void countsRunningJobsUntilWorkersAreStated() {
        Sizing sizing = Sizing.of(MORNING, ReviewQuestion.USUAL);

        assertThat(sizing.words(sizing.today().workers())).isEqualTo("9 jobs running at once");
        assertThat(sizing.fewest()).hasValue(12);
    }

    @Test
    void aLimitOrASlowPollCanPutTheTargetOutOfReach() {
        Sizing limited = Sizing.of(MORNING, ask(60, 0, 10.0, null));
        assertThat(limited.fewest()).isEmpty();
        assertThat(limited.best()).isEqualTo(5);
        assertThat(Sizing.of(MORNING, ask(60, 0, null, new Polling(500, 61))).fewest())
                .isEmpty();
    }

    @Test
    void aPollTimerCapsEachWorker() {
        Sizing sizing = Sizing.of(MORNING, ask(60, 0, null, new Polling(1, 2)));

        assertThat(sizing.today().rate()).isEqualTo(1.5);
        assertThat(sizing.fewest()).hasValue(38);
    }

    @Test
    void burstsThatRunIntoEachOtherAreCountedTogether() {
        Recording recording = new Recording().run(600, 0);
        for (int burst = 0; burst < 4; burst++) {
            recording.run(100, 30).run(500, 0);
        }
        Sizing sizing = Sizing.of(recording.run(20_000, 0).review(), ask(1800, 0, null, null));

        // One worker clears one such burst in 1,500 s, but not the four.
        assertThat(sizing.fewest()).hasValue(2);
    }

    @Test
    void aShortOverloadNeedsWorkersThatOutrunIt() {
        Sizing sizing = Sizing.of(new Recording().run(120, 10).review(), ask(300, 0, null, null));

        assertThat(sizing.fewest()).hasValue(6);
    }

    @Test
    void aReplayMatchesWhatOtherWorkersWouldHaveRecorded() {
        Random random = new Random(7);
        for (int round = 0; round < 12; round++) {
            int seconds = 10 * random.nextInt(6, 20);
            int rate = random.nextInt(40, 90);
            int workers = random.nextInt(4, 15);
            CapacityReview recorded =
                    new Recording().run(300, 1).run(seconds, rate).run(3600, 1).review();
            CapacityReview other = new Recording()
                    .workers(workers)
                    .run(300, 1)
                    .run(seconds, rate)
                    .run(3600, 1)
                    .review();

            Replay.Outcome outcome = Sizing.of(recorded, ask(60, 0, null, null))
                    .replay(recorded.bursts().getFirst(), workers);
            assertThat(outcome.secondsToClear())
                    .isCloseTo(other.bursts().getFirst().secondsToClear(), within(12.0));
            assertThat(outcome.worstWait()).isCloseTo(other.bursts().getFirst().worstWait(), within(2.0));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "0, 1, false, SUITS",
        "5000, 3, false, SUITS",
        "200000, 1, false, TEST_IT",
        "5000000, 1, false, BROKER",
        "0, 4, false, BROKER",
        "0, 1, true, BROKER"
    })
    void statesHeadroom(double growth, int consumers, boolean replay, Headroom.Fit fit) {
        ReviewQuestion question = new ReviewQuestion(null, 300, growth, null, null, consumers, replay);

        assertThat(Headroom.of(MORNING.trace(), question).fit()).isEqualTo(fit);
    }

    @Test
    void readsNumbersAsTheyAreTyped() {
        assertThat(NumberParser.parse("Growth", " +50 % ", "%")).isEqualTo(50);
        assertThat(NumberParser.parse("The limit", "2,5/S", "/s")).isEqualTo(2.5);
        assertThat(NumberParser.parseWhole("Workers", "10,000")).isEqualTo(10_000);
        assertThatThrownBy(() -> NumberParser.parse("Growth", "NaN", "%")).isInstanceOf(UsageException.class);
        assertThatThrownBy(() -> NumberParser.parseWhole("Workers", "2.5")).hasMessageContaining("whole number");
    }

    @ParameterizedTest
    @CsvSource({"20, 0, 1", "300, 0, 1", "1, 0, 0.1", "0, 20, 0.1", "20, 20, 0.1", "20, 20, 0"})
    void rowsThatNoWorkerTouchesChangeNothing(int waiting, int running, double quietRate) {
        List<CapacityReview> reviews = Stream.of(0, 1)
                .map(left -> new Recording()
                        .morning("acme")
                        .leftovers(left * waiting, left * running)
                        .run(7200, quietRate)
                        .run(100, 30)
                        .run(14_400, quietRate)
                        .review())
                .toList();
        CapacityReview cluttered = reviews.getLast();

        assertThat(cluttered.service())
                .usingRecursiveComparison()
                .ignoringFields("periods")
                .isEqualTo(reviews.getFirst().service());
        assertThat(Sizing.of(cluttered, ask(60, 0, null, null)).fewest()).hasValue(10);
        assertThat(cluttered.bursts()).hasSize(2).allMatch(burst -> burst.worstWait() < 600);
        assertThat(cluttered.passedOver()).isEqualTo(waiting);
    }

    @Test
    void aLevelBacklogThatIsServedInTurnIsNoLeftover() {
        CapacityReview review = new Recording().backlog(600).run(3600, 6).review();

        assertThat(review.passedOver()).isZero();
        assertThat(review.service().rate()).isEqualTo(6);
    }

    @Test
    void aLoadThatIsStillGoingNeedsWorkersThatKeepUp() {
        CapacityReview review =
                new Recording().morning("acme").workers(12).run(600, 23).review();

        assertThat(Sizing.of(review, ask(600, 0, null, null)).fewest()).hasValue(12);
    }

    @Test
    void aBurstOfSlowerJobsIsReplayedAtTheirPace() {
        CapacityReview review = new Recording()
                .workerRate(1)
                .morning("acme")
                .workerRate(2)
                .morning("acme")
                .morning("acme")
                .morning("acme")
                .review();
        Burst slow = review.bursts().getLast();
        Sizing sizing = Sizing.of(review, ask(60, 0, null, null));

        assertThat(sizing.replay(slow, 3).secondsToClear()).isCloseTo(slow.secondsToClear(), within(15.0));
        assertThat(sizing.fewest()).hasValue(19);
    }

    @Test
    void findsTheGrowthAtWhichTodaysWorkersRunOut() {
        // (3000 g - 600 - 9) / 6 <= 600 s.
        assertThat(Sizing.of(MORNING, ask(600, 0, null, null)).mostGrowth()).isCloseTo(1.403, within(0.002));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 320})
    void expiredLeasesThatAWatchFindsAreNoBurst(int waiting) {
        CapacityReview review = new Recording()
                .origin(HistoryOrigin.RECONSTRUCTED)
                .leftovers(waiting, 20)
                .morning("acme")
                .watched()
                .run(20, 0)
                .review();

        assertThat(review.bursts()).hasSize(1);
        assertThat(review.passedOver()).isEqualTo(waiting + 20);
    }
}
