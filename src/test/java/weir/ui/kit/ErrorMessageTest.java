package weir.ui.kit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

class ErrorMessageTest {
    private static final Logger LOG = Logger.getLogger(ErrorMessage.class.getName());

    @Test
    void aSurpriseIsToldBrieflyAndWithoutItsSecret() {
        // The masking of the log is tested with the log; here it would only clutter the output.
        LOG.setFilter(record -> !String.valueOf(record.getThrown()).contains("hunter2"));
        ErrorMessage failure =
                ErrorMessage.of(new IllegalStateException("postgres://ro:hunter2@db/app " + "x".repeat(500)));
        assertThat(failure.sentence())
                .contains("IllegalStateException", "Its log")
                .doesNotContain("hunter2")
                .hasSizeLessThan(260);
    }
}
