package weir.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.model.Finding;
import weir.model.Severity;
import weir.testing.Snapshots;

class VerdictChangesTest {
    private final Snapshots queue = new Snapshots();
    private final VerdictChanges changes = new VerdictChanges();

    private static List<Finding> late(Severity severity) {
        return List.of(new Finding(Finding.What.LATE, severity, Map.of(), Snapshots.START, "late.", "", ""));
    }

    private List<Integer> news(int from, int to, boolean seen) {
        return IntStream.range(from, to)
                .filter(second -> changes.isNews(queue.at(second), seen))
                .boxed()
                .toList();
    }

    @Test
    void troubleIsToldOnceThenIfItWorsensThenWhenItEndsAndAtMostOnceAMinute() {
        assertThat(news(0, 10, false)).isEmpty();
        queue.findings = late(Severity.WARNING);
        assertThat(news(10, 20, false)).containsExactly(10);
        queue.findings = late(Severity.CRITICAL);
        assertThat(news(20, 200, false)).containsExactly(71);
        queue.findings = List.of();
        assertThat(news(200, 400, false)).containsExactly(200);
    }

    @Test
    void whatWasSeenInTheWindowIsNoNews() {
        queue.findings = late(Severity.WARNING);
        assertThat(news(0, 5, true)).isEmpty();
        assertThat(news(5, 100, false)).isEmpty();
    }

    @Test
    void anOutageIsNewsAndAFailedPollIsNot() {
        news(0, 1, false);
        queue.problem = "No answer.";
        assertThat(news(1, 100, false)).containsExactly(15);
        queue.problem = null;
        assertThat(news(100, 200, false)).containsExactly(100);
    }
}
