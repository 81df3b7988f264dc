package weir.demo;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import weir.history.DimensionShares;
import weir.history.History;
import weir.history.HistoryBucket;
import weir.history.HistoryOrigin;
import weir.history.Measure;
import weir.history.Recording;
import weir.history.WaitHistogram;
import weir.mapping.QueueConnection;
import weir.model.Dimension;
import weir.model.WaitingGroup;

/**
 * Writes two weeks of made-up history for the demo's Capacity screen. Each weekday has a burst at 09:00 and its own
 * number of workers, who share an OCR service that takes 40 jobs a second. On one morning that service is down.
 */
public final class SimulatedHistory {
    private static final int DAYS = 14;
    /** In seconds. */
    private static final int STEP = 10;

    private static final int[] DAILY_WORKERS = {8, 12, 24, 8, 16, 4, 8, 20, 12, 32, 8};
    private static final double WORKER_RATE = 1 / WorkerSettings.seconds(WorkerSettings.DEMO.jobTime());
    /** A worker finishes its batch one job at a time, so on average it holds about half of it. */
    private static final double CLAIMED_BY_A_WORKER = (WorkerSettings.DEMO.batch() + 1) / 2.0;

    private static final double SHARED_LIMIT = 40;
    private static final int TENANT_DRAWS = 12;

    private final RandomGenerator random;
    private final ZonedDateTime midnight;
    private final double nine;
    private final boolean weekday;
    private final boolean incident;
    private final int workers;
    private final double peak;
    private final List<WaitingGroup> backlog = new ArrayList<>();

    private SimulatedHistory(LocalDate day, ZoneId zone, int daysAgo, boolean incident) {
        this.incident = incident;
        random = new SplittableRandom(day.toEpochDay());
        midnight = day.atStartOfDay(zone);
        nine = (double) day.atTime(9, 0).atZone(zone).toEpochSecond();
        weekday = day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0;
        workers = weekday && !incident ? DAILY_WORKERS[daysAgo % DAILY_WORKERS.length] : MorningTraffic.WORKERS;
        peak = (day.getDayOfWeek() == DayOfWeek.MONDAY ? 84 : 56) * random.nextDouble(0.85, 1.15);
    }

    /** An in-memory history, simulated up to the time from which the demo's table can be used to reconstruct it. */
    public static Recording recording(QueueConnection demo, Instant opening, ZoneId zone) {
        History history = History.inMemory();
        long until = Math.floorDiv(opening.getEpochSecond() + (long) MorningTraffic.BEGAN, 60) * 60 + 60;
        return new Recording(history, demo, fill -> {
            simulate(history, Instant.ofEpochSecond(until), zone);
            fill.markFloor(until);
        });
    }

    /** Newest day first. */
    public static void simulate(History history, Instant until, ZoneId zone) {
        LocalDate today = until.atZone(zone).toLocalDate();
        for (int ago = 0; ago <= DAYS; ago++) {
            LocalDate day = today.minusDays(ago);
            boolean incident = day.getDayOfWeek() == DayOfWeek.WEDNESDAY && ago >= 1 && ago <= 7;
            new SimulatedHistory(day, zone, ago, incident).play(history, until.getEpochSecond());
        }
    }

    private void play(History history, long until) {
        List<HistoryBucket> buckets = new ArrayList<>();
        Map<Instant, DimensionShares> tenants = new HashMap<>();
        long end = Math.min(until, midnight.plusDays(1).toEpochSecond());
        for (long second = midnight.toEpochSecond(); second < end; second += STEP) {
            HistoryBucket bucket = step(second);
            buckets.add(bucket);
            int everyMinutes = bucket.mean(Measure.BACKLOG) > 50 ? 1 : 30;
            if (second % (60L * everyMinutes) == 0) {
                tenants.put(
                        bucket.start(),
                        tenants(bucket, 60 * everyMinutes, everyMinutes == 1 ? Upload::inBurst : Upload::everyday));
            }
        }
        history.add(buckets);
        history.addShares(Dimension.TENANT, tenants);
    }

    private HistoryBucket step(long second) {
        double sinceNine = (double) second - nine;
        double daylight = Math.exp(-Math.pow((sinceNine / 3600 - 4) / 5, 4));
        double rate =
                0.3 + (weekday ? 2.7 : 0.7) * daylight + (weekday ? MorningTraffic.burstRate(peak, sinceNine) : 0);
        long arrived = noisy(rate * STEP);
        backlog.add(new WaitingGroup(second + STEP / 2.0, arrived));
        boolean down = incident && sinceNine > 240 && sinceNine < 1740;
        boolean flaky = incident && sinceNine >= 1740 && sinceNine < 2100;
        double capacity = Math.min(SHARED_LIMIT, workers * WORKER_RATE) * (flaky ? 0.7 : 1);
        long completed = claim(Math.round((down ? 0 : capacity) * STEP * random.nextDouble(0.95, 1.05)));
        boolean busy = !backlog.isEmpty();
        if (!busy && arrived > 0) {
            // Even idle workers leave a job waiting until their next poll.
            backlog.add(new WaitingGroup(second + STEP - random.nextDouble(0.05, 0.4), noisy(0.1 * rate)));
        }
        backlog.removeIf(jobs -> jobs.count() == 0);
        double waiting =
                (double) backlog.stream().mapToLong(WaitingGroup::count).sum();
        double now = (double) second + STEP;
        double running = busy ? workers * CLAIMED_BY_A_WORKER * random.nextDouble(0.95, 1.05) : rate / WORKER_RATE;
        double oldestWait = backlog.isEmpty() ? 0 : now - backlog.getFirst().since();
        HistoryBucket bucket = HistoryBucket.at(Instant.ofEpochSecond(second), STEP, HistoryOrigin.SIMULATED)
                .with(Measure.ARRIVALS, (double) arrived / STEP)
                .with(Measure.COMPLETIONS, (double) completed / STEP)
                .with(Measure.FAILURES, completed * (flaky ? 0.3 : 0.005) / STEP)
                .with(Measure.EXTRA_ATTEMPTS, completed * (flaky ? 1.2 : 0.03) / STEP)
                .with(Measure.FAILED_ATTEMPTS, completed * (flaky ? 1.5 : 0.035) / STEP)
                .with(Measure.SCHEDULED, 0)
                .with(Measure.BACKLOG, waiting)
                .with(Measure.QUEUED, waiting)
                .with(Measure.RUNNING, running)
                .with(Measure.PARTIAL, 0)
                .with(Measure.OLDEST_WAIT, oldestWait)
                .with(Measure.OUTBOX_AGE, random.nextDouble(0.05, 0.3))
                .waits(WaitHistogram.of(backlog, now, STEP))
                .build();
        if (!busy) {
            backlog.clear();
        }
        return bucket;
    }

    /** Takes up to that many of the oldest jobs, and tells how many there were. */
    private long claim(long limit) {
        long left = limit;
        while (left > 0 && !backlog.isEmpty()) {
            WaitingGroup oldest = backlog.removeFirst();
            if (oldest.count() > left) {
                backlog.addFirst(new WaitingGroup(oldest.since(), oldest.count() - left));
            }
            left -= Math.min(left, oldest.count());
        }
        return limit - left;
    }

    private long noisy(double mean) {
        return Math.max(0, Math.round(random.nextGaussian(mean, Math.sqrt(mean))));
    }

    private DimensionShares tenants(HistoryBucket bucket, int seconds, Function<RandomGenerator, Upload> uploads) {
        List<DimensionShares.Share> shares = new ArrayList<>();
        for (int draw = 0; draw < TENANT_DRAWS; draw++) {
            shares.add(new DimensionShares.Share(
                    uploads.apply(random).tenant(),
                    bucket.mean(Measure.BACKLOG) * seconds / TENANT_DRAWS,
                    bucket.mean(Measure.ARRIVALS) * seconds / TENANT_DRAWS));
        }
        return DimensionShares.of(shares);
    }
}
