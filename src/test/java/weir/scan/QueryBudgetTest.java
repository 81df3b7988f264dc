package weir.scan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.db.Database;
import weir.mapping.QueueConnection;
import weir.monitor.Monitor;
import weir.scan.QueryBudget.Work;
import weir.testing.TestDatabase;

class QueryBudgetTest {
    private static final int SECONDS = 3600;
    private static final List<Work> OUTSIDE_POLLS = List.of(Work.BACKFILL, Work.REFRESH);

    private double now;
    private final QueryBudget budget = new QueryBudget(() -> now);

    /**
     * An hour in which each part of a poll asks for so much each second, and the other work takes all that it can get.
     * Returns what each kind got, in milliseconds a second.
     */
    private static Map<Work, Double> anHour(Map<Work, Double> eachPoll, List<Work> others) {
        double[] clock = {0};
        QueryBudget budget = new QueryBudget(() -> clock[0]);
        Map<Work, Double> spent = new EnumMap<>(Work.class);
        for (int tick = 0; tick < SECONDS * 10; tick++) {
            clock[0] = tick / 10.0;
            for (Work work : others) {
                Pace pace = budget.pace(work);
                if (pace.restMillis(0, 0, 0) <= 0) {
                    pace.charge(pace.stepMillis());
                    spent.merge(work, pace.stepMillis() / SECONDS, Double::sum);
                }
            }
            for (Work work : Work.values()) {
                if (tick % 10 == 0 && eachPoll.containsKey(work) && budget.allows(work)) {
                    budget.charge(work, eachPoll.get(work));
                    spent.merge(work, eachPoll.get(work) / SECONDS, Double::sum);
                }
            }
        }
        return spent;
    }

    private static double sum(Map<Work, Double> spent) {
        return spent.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    @Test
    void allBackgroundWorkTogetherStaysUnderFivePercentOfACore() {
        Map<Work, Double> greedy = new EnumMap<>(Work.class);
        for (Work work : Work.values()) {
            if (!OUTSIDE_POLLS.contains(work)) {
                greedy.put(work, 100.0);
            }
        }

        Map<Work, Double> spent = anHour(greedy, OUTSIDE_POLLS);

        assertThat(sum(spent)).isBetween(45.0, 48.0);
        assertThat(spent.get(Work.BACKFILL) + spent.get(Work.REFRESH)).isGreaterThan(2.5);
    }

    @Test
    void pollsGetAsMuchAsTheyWouldAlone() {
        Map<Work, Double> sweeping = Map.of(Work.LIVE, 10.0, Work.SPARE, 500.0);

        assertThat(anHour(sweeping, OUTSIDE_POLLS)).containsAllEntriesOf(anHour(sweeping, List.of()));
    }

    @Test
    void refreshesTakeWhatThePollsLeave() {
        assertThat(anHour(Map.of(Work.LIVE, 2.0), List.of(Work.REFRESH)).get(Work.REFRESH))
                .isCloseTo(40, within(0.5));
        assertThat(anHour(Map.of(Work.LIVE, 27.0), List.of(Work.REFRESH)).get(Work.REFRESH))
                .isCloseTo(20, within(0.5));
    }

    @Test
    void theBackfillKeepsToThreeMillisecondsASecondEvenWithRoomToSpare() {
        assertThat(anHour(Map.of(), List.of(Work.BACKFILL)).get(Work.BACKFILL)).isCloseTo(3, within(0.1));
    }

    @Test
    void aRefreshIsChargedAndAReadThatSomeoneWaitsForIsNot() {
        try (TestDatabase server = TestDatabase.empty();
                Database database = Database.open(server.owner())) {
            // Leaves 1 ms of the total, on a clock that stands still.
            budget.charge(Work.LIVE, 599);
            Pace backfill = budget.pace(Work.BACKFILL);

            sleepIn(database, Progress.NONE);
            assertThat(backfill.restMillis(0, 0, 0)).isZero();

            sleepIn(database, budget.refreshing(Progress.NONE));
            assertThat(backfill.restMillis(0, 0, 0)).isPositive();

            // Would never return if it waited for the budget.
            sleepIn(database, Progress.NONE);
            now += 60;
            assertThat(backfill.restMillis(0, 0, 0)).isZero();
        }
    }

    @Test
    void theMonitorPollsOnItsConnectionsBudget() {
        try (TestDatabase server = TestDatabase.empty().withPipeline();
                QueueConnection connection = server.attachAsReader();
                Monitor _ = Monitor.start(connection, _ -> {})) {
            await().until(() -> connection.budget().pollMillisPerSecond() > 0);
        }
    }

    private static void sleepIn(Database database, Progress progress) {
        new PacedReader(database, progress)
                .read(transaction -> transaction
                        .query("SELECT 1 FROM pg_sleep(0.3)")
                        .mapTo(Integer.class)
                        .one());
    }
}
