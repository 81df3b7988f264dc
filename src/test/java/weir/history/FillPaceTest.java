package weir.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class FillPaceTest {
    @Test
    void unaskedItTakesASecondToEarnThreeMilliseconds() throws InterruptedException {
        long began = System.nanoTime();
        FillPace.rest(3, () -> FillPace.UNASKED);
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void someoneWhoComesToWaitCutsARestShort() throws InterruptedException {
        AtomicInteger looks = new AtomicInteger();
        FillPace.rest(30, () -> looks.incrementAndGet() == 1 ? FillPace.UNASKED : FillPace.ON_SCREEN);
        // Unasked, it would look 50 times in 10 s.
        assertThat(looks.get()).isBetween(4, 5);
    }
}
