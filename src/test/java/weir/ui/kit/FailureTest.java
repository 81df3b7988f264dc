package weir.ui.kit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureTest {
    @Test
    void aSurpriseIsToldBrieflyAndWithoutItsSecret() {
        Failure failure = Failure.of(new IllegalStateException("postgres://ro:hunter2@db/app " + "x".repeat(500)));
        assertThat(failure.sentence())
                .contains("IllegalStateException", "Its log")
                .doesNotContain("hunter2")
                .hasSizeLessThan(260);
    }
}
