package weir.monitor.backfill;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.mapping.QueueConnection;
import weir.monitor.tracking.EnqueueSpan;
import weir.testing.TestDatabase;

class RecentPastTest {
    private static final long BEGAN = 1_000_000_000;

    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withPipeline();

    @AutoClose
    private final QueueConnection connection = database.attachAsReader();

    private final RecentPast past = new RecentPast(connection.queue(), BEGAN);

    @Test
    void theFirstRatesWaitForOldJobsThatMayHaveFinishedJustNow() {
        past.knownBackTo(BEGAN - 86_400);
        assertThat(past.takeSteps()).isEmpty();

        past.knownBackTo(EnqueueSpan.BEGINNING);
        assertThat(past.takeSteps()).isNotEmpty();
    }

    @Test
    void aCountThatWasBrokenOffIsNotDrawnAsAQuietHour() {
        past.close();
        past.knownBackTo(EnqueueSpan.BEGINNING);

        assertThat(past.takeSamples()).isNull();
        assertThat(past.takeSteps()).isEmpty();
    }
}
