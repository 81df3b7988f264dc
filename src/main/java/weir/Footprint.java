package weir;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Keeps the heap near what is in use. The limit is high, for the sake of large actions, and the JVM's collectors would
 * sooner grow to it than look for old garbage.
 */
final class Footprint {
    private static final Duration LOOK_EVERY = Duration.ofSeconds(2);
    /** After this many looks, what a finished action held is given back although nothing has grown. */
    private static final int MOST_LOOKS = 150;

    private final LongSupplier heapBytes;
    private final Runnable collect;
    private long settledBytes = 64 << 20;
    private int looks;

    Footprint(LongSupplier heapBytes, Runnable collect) {
        this.heapBytes = heapBytes;
        this.collect = collect;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the JVM ends.
    static void keepSmall() {
        Footprint footprint = new Footprint(Runtime.getRuntime()::totalMemory, System::gc);
        Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().name("weir-footprint").daemon().factory())
                .scheduleWithFixedDelay(
                        footprint::look, 2 * LOOK_EVERY.toSeconds(), LOOK_EVERY.toSeconds(), TimeUnit.SECONDS);
    }

    /** Growth is judged as a ratio, so a job that really needs much is paused only a few times. */
    void look() {
        if (++looks >= MOST_LOOKS || heapBytes.getAsLong() > settledBytes + settledBytes / 4) {
            collect.run();
            settledBytes = heapBytes.getAsLong();
            looks = 0;
        }
    }
}
