package weir.ui.breakdown;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import weir.history.DetailedRange;
import weir.history.Details;
import weir.history.DetailsSampler;
import weir.model.Snapshot;

/**
 * The last quarter of an hour by place, for more places than history keeps. It is kept from the start, whether or not
 * the screen is open.
 */
public final class RecentDetails {
    static final Duration SPAN = Duration.ofMinutes(15);
    static final int MAX_PLACES = 200;

    private static final long STEP_SECONDS = 10;

    /** Masking errors is too slow for the FX thread. This one ends by itself once snapshots stop. */
    private final Executor thread = new ThreadPoolExecutor(
            0,
            1,
            STEP_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform().name("weir-places").daemon().factory());

    private final DetailsSampler sampler = new DetailsSampler();
    private volatile DetailedRange range = DetailedRange.NONE;

    public void take(Snapshot snapshot) {
        thread.execute(() -> add(sampler.take(snapshot), snapshot.at()));
    }

    private void add(Details latest, Instant now) {
        if (latest.seconds() > 0) {
            long step = Math.floorDiv(now.getEpochSecond(), STEP_SECONDS) * STEP_SECONDS;
            TreeMap<Long, Details> steps =
                    new TreeMap<>(range.steps().subMap(step - SPAN.toSeconds(), false, step, true));
            steps.put(step, steps.getOrDefault(step, Details.NONE).plus(latest).keeping(MAX_PLACES));
            range = new DetailedRange(Instant.ofEpochSecond(steps.firstKey()), now, STEP_SECONDS, steps, List.of());
        }
    }

    DetailedRange range() {
        return range;
    }
}
