package weir.monitor.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import weir.model.JobState;

class BacklogWindowsTest {
    @Test
    void keepsGoingRoundTheMiddleWhileTheTailMovesOn() {
        CountKey queued = new CountKey("queued", JobState.QUEUED, 0);
        List<JobGroup> backlog = LongStream.range(0, 3_000)
                .mapToObj(second ->
                        new JobGroup(queued, second, 100, (double) second, Double.NaN, Double.NaN, Double.NaN, 0, 0))
                .toList();
        BacklogWindows windows = new BacklogWindows();

        long timesRead = LongStream.range(0, 100)
                .mapToObj(poll -> windows.choose(backlog, 3_000 + poll, UnaryOperator.identity(), _ -> false))
                .filter(choice -> choice.windows().stream().anyMatch(window -> window.holds(1_500)))
                .count();

        assertThat(timesRead).isGreaterThanOrEqualTo(5);
    }
}
