package weir;

import java.time.Duration;

/**
 * Keeps the heap near what is in use. The serial collector grows it to the limit of 2 GB before it collects old objects,
 * and a watch makes those steadily: each job is remembered for a minute or more.
 */
final class HeapTrimmer {
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final long MIN_GROWTH_BYTES = 32L << 20;

    private HeapTrimmer() {}

    static void start() {
        Thread.ofPlatform().name("weir-heap").daemon().start(() -> {
            long trimmed = Runtime.getRuntime().totalMemory();
            try {
                while (true) {
                    Thread.sleep(PAUSE);
                    if (Runtime.getRuntime().totalMemory() > trimmed + Math.max(MIN_GROWTH_BYTES, trimmed / 5)) {
                        System.gc();
                        trimmed = Runtime.getRuntime().totalMemory();
                    }
                }
            } catch (InterruptedException ended) {
                Thread.currentThread().interrupt();
            }
        });
    }
}
