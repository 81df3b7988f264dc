package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weir.mapping.Attachment;
import weir.testing.TestDatabase;

class PastTest {
    private static final long BEGAN = 1_000_000_000;

    @AutoClose
    private final TestDatabase database = TestDatabase.empty().withPipeline();

    @AutoClose
    private final Attachment attachment = database.attachAsReader();

    private final Past past = new Past(attachment.queue(), BEGAN);

    @Test
    void theFirstRatesWaitForOldJobsThatMayHaveFinishedJustNow() {
        past.knownBackTo(BEGAN - 86_400);
        assertThat(past.takeSteps()).isEmpty();

        past.knownBackTo(Span.BEGINNING);
        assertThat(past.takeSteps()).isNotEmpty();
    }

    @Test
    void aCountThatWasBrokenOffIsNotDrawnAsAQuietHour() {
        past.close();
        past.knownBackTo(Span.BEGINNING);

        assertThat(past.takeSamples()).isNull();
        assertThat(past.takeSteps()).isEmpty();
    }
}
