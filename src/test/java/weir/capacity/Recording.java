package weir.capacity;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import weir.history.DimensionShares;
import weir.history.History;
import weir.history.HistoryBucket;
import weir.history.HistoryOrigin;
import weir.history.Measure;
import weir.model.Dimension;

/** A queue's past, made up stretch by stretch. A busy worker finishes two jobs a second and holds three. */
public final class Recording {
    private final List<HistoryBucket> buckets = new ArrayList<>();
    private final Map<Instant, DimensionShares> tenants = new HashMap<>();
    private final Instant start;
    private Instant now;
    private HistoryOrigin origin = HistoryOrigin.WATCHED;
    private int workers = 3;
    private double limit = Double.POSITIVE_INFINITY;
    private double backlog;
    private double unclaimed;
    private double abandoned;
    private double expired;
    private double workerRate = 2;
    private Instant leftAt = Instant.EPOCH;
    private DoubleSupplier held = () -> 3;

    public Recording() {
        this(Instant.parse("2027-01-04T08:00:00Z"));
    }

    public Recording(Instant start) {
        this.start = Instant.ofEpochSecond(start.getEpochSecond() / 60 * 60);
        this.now = this.start;
    }

    public Recording workers(int count) {
        workers = count;
        return this;
    }

    public Recording holding(DoubleSupplier jobs) {
        held = jobs;
        return this;
    }

    public Recording limit(double rate) {
        limit = rate;
        return this;
    }

    public Recording origin(HistoryOrigin known) {
        origin = known;
        return this;
    }

    public Recording backlog(double jobs) {
        backlog = jobs;
        return this;
    }

    /** From now on, so many rows wait and so many seem to run, and no worker touches them. */
    public Recording leftovers(double waiting, double running) {
        unclaimed = waiting;
        abandoned = running;
        leftAt = now;
        return this;
    }

    /** From now on it is watched, which shows that the leases of the abandoned jobs have expired. */
    public Recording watched() {
        expired = abandoned;
        unclaimed += abandoned;
        return origin(HistoryOrigin.WATCHED);
    }

    public Recording workerRate(double rate) {
        workerRate = rate;
        return this;
    }

    public Recording run(int seconds, double arrivals) {
        for (int step = 0; step < seconds / 10; step++) {
            double rate = Math.min(limit, workerRate * workers);
            double next = Math.max(0, backlog + 10 * (arrivals - rate));
            double completions = arrivals - (next - backlog) / 10;
            add(HistoryBucket.at(now, 10, origin)
                    .with(Measure.ARRIVALS, arrivals)
                    .with(Measure.COMPLETIONS, completions)
                    .with(Measure.EXTRA_ATTEMPTS, completions / 9)
                    .with(Measure.EXPIRED, origin == HistoryOrigin.WATCHED ? expired : Double.NaN)
                    .with(Measure.BACKLOG, unclaimed + (backlog + next) / 2, unclaimed + Math.max(backlog, next))
                    .with(
                            Measure.RUNNING,
                            abandoned + (next + backlog > 0 ? held.getAsDouble() * workers : arrivals / 2))
                    .with(
                            Measure.OLDEST_WAIT,
                            unclaimed > 0
                                    ? Duration.between(leftAt, now).toSeconds() + 10.0
                                    : Math.max(backlog, next) / rate));
            backlog = next;
        }
        return this;
    }

    /** What a table with no finish time tells of its past. */
    public Recording arrivalsOnly(int seconds, double arrivals) {
        for (int step = 0; step < seconds / 10; step++) {
            add(HistoryBucket.at(now, 10, HistoryOrigin.RECONSTRUCTED).with(Measure.ARRIVALS, arrivals));
        }
        return this;
    }

    /** Ten quiet minutes, 3,000 jobs in 100 seconds, three quarters of them the tenant's, and an hour of one a second. */
    public Recording morning(String tenant) {
        run(600, 1);
        tenants.put(
                now,
                DimensionShares.of(
                        List.of(new DimensionShares.Share(tenant, 300, 0), new DimensionShares.Share(null, 100, 0))));
        return run(100, 30).run(3500, 1);
    }

    public Recording gap(int seconds) {
        now = now.plusSeconds(seconds);
        return this;
    }

    private void add(HistoryBucket.Builder bucket) {
        buckets.add(bucket.build());
        now = now.plus(Duration.ofSeconds(10));
    }

    public void addTo(History history) {
        history.add(buckets);
        history.addShares(Dimension.TENANT, tenants);
    }

    public CapacityReview review() {
        return review(ZoneOffset.UTC);
    }

    public CapacityReview review(ZoneId zone) {
        try (History history = History.inMemory()) {
            addTo(history);
            return new ReviewReader(history).review("jobs", start, now, zone);
        }
    }
}
