package weir.monitor.backfill;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.mapping.QueueConnection;
import weir.testing.TestDatabase;

class RecentPastTest {
    private static final long BEGAN = 1_000_000_000;

    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withPipeline();

    @AutoClose
    private final QueueConnection connection = database.attachAsReader();

    private final RecentPast past = new RecentPast(connection.whole(), connection.queue(), BEGAN);

    @Test
    void theFirstRatesWaitForOldJobsThatMayHaveFinishedJustNow() {
        past.take(false);
        assertThat(past.takeSteps()).isEmpty();

        past.take(true);
        assertThat(past.takeSteps()).isNotEmpty();
    }

    @Test
    void aCountThatWasBrokenOffIsNotDrawnAsAQuietHour() {
        past.close();
        past.take(true);

        assertThat(past.takeSamples()).isNull();
        assertThat(past.takeSteps()).isEmpty();
    }
}
