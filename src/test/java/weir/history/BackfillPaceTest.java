package weir.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import weir.scan.Pace;
import weir.scan.QueryBudget;

class BackfillPaceTest {
    @Test
    void unaskedItTakesASecondToEarnThreeMilliseconds() throws InterruptedException {
        long began = System.nanoTime();
        rest(3, () -> BackfillPace.UNASKED);
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void someoneWhoComesToWaitCutsARestShort() throws InterruptedException {
        AtomicInteger looks = new AtomicInteger();
        rest(30, () -> looks.incrementAndGet() == 1 ? BackfillPace.UNASKED : BackfillPace.ON_SCREEN);
        // Unasked, it would look 50 times in 10 s.
        assertThat(looks.get()).isBetween(4, 5);
    }

    private static void rest(double stepMillis, Supplier<BackfillPace> pace) throws InterruptedException {
        QueryBudget budget = new QueryBudget(() -> System.nanoTime() / 1e9);
        BackfillPace.UNASKED.within(budget).charge(stepMillis);
        Pace.rest(() -> pace.get().within(budget), stepMillis, stepMillis, 0, () -> false);
    }
}
