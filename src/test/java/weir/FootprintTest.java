package weir;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FootprintTest {
    private long live = 60;
    private long garbage;
    private int collections;
    private final Footprint footprint = new Footprint(() -> (live + garbage) << 20, () -> {
        garbage = 0;
        collections++;
    });

    @Test
    void garbageNeverPilesUp() {
        for (int look = 0; look < 1000; look++) {
            garbage++;
            footprint.look();
            assertThat(garbage).isLessThanOrEqualTo(20);
        }
    }

    @Test
    void aLargeActionIsSeldomPausedAndItsMemoryComesBack() {
        for (; live < 512; live += 5) {
            footprint.look();
        }
        assertThat(collections).isLessThan(10);

        garbage = live - 60;
        live = 60;
        for (int look = 0; look < 150; look++) {
            footprint.look();
        }
        assertThat(garbage).isZero();
    }
}
