package weir.monitor.findings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static weir.model.Verdict.DRAINING;
import static weir.model.Verdict.FALLING_BEHIND;
import static weir.model.Verdict.IDLE;
import static weir.model.Verdict.KEEPING_UP;
import static weir.model.Verdict.NO_DATA;
import static weir.model.Verdict.STALLED;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.model.Backlog;
import weir.model.Count;
import weir.model.Finding;
import weir.model.JobState;
import weir.model.Moves;
import weir.model.Reading;
import weir.model.ServerStatus;
import weir.model.StuckBy;
import weir.model.Verdict;
import weir.model.WaitingGroup;
import weir.monitor.rates.FlowMeter;
import weir.secrets.Secrets;
import weir.testing.Snapshots;

/** Verdicts over long runs of a queue in simulated time. */
class VerdictEvaluatorTest {
    private final VerdictEvaluator evaluator = new VerdictEvaluator();
    private final FlowMeter flow = new FlowMeter();
    private final Deque<Integer> enqueuedAt = new ArrayDeque<>();
    private final List<Verdict> verdicts = new ArrayList<>();
    private Moves unreported = Moves.NONE;
    private int now = 1000;
    private int running;
    private int expired;
    private int countAge;
    private List<Finding> findings;
    private Double drainSeconds;

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 300})
    void aQueueWithHeadroomKeepsUpThroughRandomArrivals(int rate) {
        Random random = new Random(rate);

        run(1800, _ -> poisson(random, rate), _ -> 2 * rate + 1);

        assertThat(verdicts).containsExactly(NO_DATA, KEEPING_UP);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void aNoisyBurstIsToldOnceInOrder(int seed) {
        Random random = new Random(seed);

        run(60, _ -> poisson(random, 5), _ -> poisson(random, 30));
        run(300, _ -> poisson(random, 40), _ -> poisson(random, 30));
        run(300, _ -> poisson(random, 5), _ -> poisson(random, 30));
        run(30, _ -> 0, _ -> 30);

        verdicts.subList(2, verdicts.size() - 2).remove(KEEPING_UP);
        assertThat(verdicts).containsExactly(NO_DATA, KEEPING_UP, FALLING_BEHIND, DRAINING, KEEPING_UP, IDLE);
    }

    @Test
    void aSteadyBacklogUnderNoiseSeldomChangesItsVerdict() {
        Random random = new Random(7);
        IntStream.range(0, 10_000).forEach(_ -> enqueuedAt.add(900));

        run(3600, _ -> poisson(random, 100), _ -> poisson(random, 100));

        assertThat(verdicts).hasSizeLessThan(12);
    }

    @Test
    void slowGrowthIsFoundInTheNoise() {
        Random random = new Random(3);
        IntStream.range(0, 1_000).forEach(_ -> enqueuedAt.add(990));

        run(300, _ -> poisson(random, 108), _ -> 100);

        assertThat(verdicts).endsWith(FALLING_BEHIND).doesNotContain(DRAINING).hasSizeLessThan(6);
    }

    @Test
    void workersThatStopAreAStallUntilOneJobFinishes() {
        running = 4;
        run(30, _ -> 5, _ -> 5);
        run(15, _ -> 5, _ -> 0);
        assertThat(verdicts).endsWith(STALLED);

        run(30, _ -> 5, _ -> 20);
        run(15, _ -> 5, _ -> 0);
        assertThat(verdicts).containsSubsequence(STALLED, KEEPING_UP, STALLED);
    }

    @Test
    void workersThatComeBackAreGivenTimeForTheirFirstJobOnce() {
        run(30, _ -> 5, _ -> 5);
        run(30, _ -> 5, _ -> 0);
        assertThat(verdicts).endsWith(STALLED);

        verdicts.clear();
        running = 3;
        run(8, _ -> 5, _ -> 0);
        assertThat(verdicts).doesNotContain(STALLED);
        run(8, _ -> 5, _ -> 0);
        assertThat(verdicts).endsWith(STALLED);

        verdicts.clear();
        running = 0;
        run(5, _ -> 5, _ -> 0);
        running = 3;
        run(5, _ -> 5, _ -> 0);
        assertThat(verdicts).containsExactly(STALLED);
    }

    @Test
    void slowJobsAreNotAStallOnceTheirPaceIsKnown() {
        running = 1;
        IntStream.range(0, 100).forEach(_ -> enqueuedAt.add(0));
        run(130, _ -> 0, second -> second % 40 == 0 ? 1 : 0);
        verdicts.clear();

        run(900, _ -> 0, second -> second % 40 == 0 ? 1 : 0);

        assertThat(verdicts).containsExactly(DRAINING);
    }

    /** Workers that began together finish together. The watch opens at any point of their jobs. */
    @ParameterizedTest
    @CsvSource({"1, 0", "1, 117", "4, 1", "4, 117", "16, 60"})
    void twoMinuteJobsAreNeverAStallUntilTheyStop(int workers, int begunAgo) {
        running = workers;
        IntStream.range(0, 500).forEach(_ -> enqueuedAt.add(0));
        int began = now - begunAgo;

        run(1500, _ -> 0, second -> second - began >= 120 && (second - began) % 120 < workers ? 1 : 0);
        assertThat(verdicts).doesNotContain(STALLED, FALLING_BEHIND).endsWith(DRAINING);
        assertThat(drainSeconds).isCloseTo(enqueuedAt.size() * 120.0 / workers, withinPercentage(5));

        run(400, _ -> 0, _ -> 0);
        assertThat(verdicts).endsWith(STALLED);
    }

    @Test
    void slowJobsThatNeverWaitedAreNoStallInTheirFirstBurst() {
        for (int job = 0; job < 3; job++) {
            run(1, _ -> 0, _ -> 0);
            unreported = Moves.of(1, 0, 0);
            running = 1;
            run(120, _ -> 0, _ -> 0);
            unreported = Moves.of(0, 1, 0);
            running = 0;
        }
        run(5, _ -> 0, _ -> 0);
        running = 4;
        run(1, _ -> 50, _ -> 0);
        run(120, _ -> 0, _ -> 0);

        assertThat(verdicts).doesNotContain(STALLED);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "0, 900"})
    void workersThatDiedBeforeTheWatchAreAStallOnceALeaseOrPatienceRunsOut(int leases, int seconds) {
        running = 4;
        enqueuedAt.add(0);
        run(200, _ -> 0, _ -> 0);
        assertThat(verdicts).containsExactly(NO_DATA);

        expired = leases;
        run(seconds + 3, _ -> 0, _ -> 0);
        assertThat(verdicts).containsExactly(NO_DATA, STALLED);
    }

    @Test
    void oldCountsBearNoVerdict() {
        run(30, _ -> 5, _ -> 10);
        countAge = 60;
        run(1, _ -> 5, _ -> 10);
        assertThat(verdicts).containsExactly(NO_DATA, KEEPING_UP, NO_DATA);
        assertThat(findings).extracting(Finding::sentence).containsExactly("The last count is 1m old.");
    }

    @Test
    void onlyGrowthThatLastsIsAFinding() {
        running = 3;
        run(30, _ -> 5, _ -> 6);
        for (int second = 0; second < 120; second++) {
            int burst = second < 8 ? 500 : 0;
            run(1, _ -> 5 + burst, _ -> 6);
            assertThat(findings).isEmpty();
        }
        run(30, _ -> 12, _ -> 6);
        assertThat(findings)
                .extracting(Finding::advice)
                .containsExactly("About 6 workers would keep up, in place of 3.");
    }

    private void run(int seconds, IntUnaryOperator arrivals, IntUnaryOperator capacity) {
        for (int end = now + seconds; now < end; now++) {
            int arrived = arrivals.applyAsInt(now);
            IntStream.range(0, arrived).forEach(_ -> enqueuedAt.add(now));
            int completed = Math.min(enqueuedAt.size(), capacity.applyAsInt(now));
            IntStream.range(0, completed).forEach(_ -> enqueuedAt.remove());
            flow.add(now, unreported.plus(Moves.of(arrived, completed, 0)), false, true);
            unreported = Moves.NONE;
            VerdictEvaluator.Result judgement = evaluator.evaluate(
                    reading(), new Setting(Duration.ZERO, null, List.of(), Secrets.USUAL), List.of());
            Verdict verdict = judgement.verdict();
            drainSeconds = judgement.drainSeconds();
            findings = judgement.findings();
            if (verdicts.isEmpty() || verdicts.getLast() != verdict) {
                verdicts.add(verdict);
            }
        }
    }

    private Reading reading() {
        Instant at = Instant.ofEpochSecond(now);
        Count queued = new Count(enqueuedAt.size(), true, at.minusSeconds(countAge));
        List<WaitingGroup> waiting =
                enqueuedAt.isEmpty() ? List.of() : List.of(new WaitingGroup(enqueuedAt.getFirst(), enqueuedAt.size()));
        return new Reading(
                at,
                new ServerStatus(18, false, null),
                List.of(),
                Map.of(JobState.QUEUED, queued, JobState.RUNNING, new Count(running, true, at)),
                Map.of(),
                Map.of(),
                new Backlog(queued, expired, WaitingGroup.ages(waiting, now), false, 0, waiting, StuckBy.LEASE),
                false,
                null,
                null,
                Snapshots.whole(queued.value(), WaitingGroup.ages(waiting, now).oldest(), running - expired, expired),
                flow.flow(!enqueuedAt.isEmpty()),
                1,
                null,
                null,
                List.of(),
                List.of());
    }

    private static int poisson(Random random, double mean) {
        int events = 0;
        for (double time = random.nextExponential(); time < mean; time += random.nextExponential()) {
            events++;
        }
        return events;
    }
}
