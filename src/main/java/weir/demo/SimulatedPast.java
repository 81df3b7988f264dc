package weir.demo;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that the demo's tables start with, made by running its traffic through a model of its workers. Times are in
 * seconds from when the demo opens, so they are negative.
 */
final class SimulatedPast {
    private static final WorkerSettings SETTINGS = WorkerSettings.DEMO;
    private static final int DAY = 86_400;
    private static final int DAYS = 3;
    private static final double EARLIER_JOBS_PER_SECOND = 0.008;
    private static final double PAUSED_AT = -1500;
    private static final double CANCELLED_SHARE = 0.01;

    /**
     * One job when the demo opens. Its first {@code pagesDone} pages are done; if it is partial, the next one failed.
     */
    record Job(
            Upload upload,
            double enqueued,
            String state,
            int attempt,
            @Nullable Double started,
            @Nullable Double finished,
            @Nullable String worker,
            int pagesDone,
            @Nullable String error) {}

    private record Arrival(Upload upload, double at) {}

    private static final Comparator<Arrival> CLAIM_ORDER = Comparator.comparingInt(
                    (Arrival arrival) -> -arrival.upload().urgency())
            .thenComparingDouble(Arrival::at);

    private final RandomGenerator random = new SplittableRandom(1);

    private final List<Job> jobs = new ArrayList<>();

    /** Every job, oldest first. The same each time. */
    static List<Job> play() {
        SimulatedPast past = new SimulatedPast();
        List<Arrival> arrivals = past.arrivals();
        past.addCrash(past.work(Channel.UPLOADS, MorningTraffic.WORKERS, arrivals));
        past.work(Channel.EMAIL, MorningTraffic.EMAIL_WORKERS, arrivals);
        past.addPausedReport();
        past.jobs.sort(Comparator.comparingDouble(Job::enqueued));
        return past.jobs;
    }

    private List<Arrival> arrivals() {
        List<Arrival> arrivals = new ArrayList<>();
        for (double at = -DAYS * DAY; at < MorningTraffic.BEGAN; at += random.nextExponential() / earlierRate(at)) {
            arrivals.add(new Arrival(Upload.everyday(random), at));
        }
        MorningTraffic morning = new MorningTraffic();
        for (double second = MorningTraffic.BEGAN; second < 0; second++) {
            for (Upload upload : morning.between(second, second + 1, random)) {
                arrivals.add(new Arrival(upload, second + random.nextDouble()));
            }
        }
        arrivals.sort(Comparator.comparingDouble(Arrival::at));
        return arrivals;
    }

    /** The arrival rate on the earlier days, which peaks three hours after the time of day at which the demo opens. */
    private static double earlierRate(double at) {
        return EARLIER_JOBS_PER_SECOND * (1 + 0.8 * Math.cos(2 * Math.PI * (at / DAY - 0.125)));
    }

    /** Works one queue's share of the arrivals. Returns the arrival time at the head of the line that is left. */
    private double work(Channel channel, int workers, List<Arrival> all) {
        Deque<Arrival> coming = all.stream()
                .filter(arrival -> arrival.upload().channel() == channel)
                .collect(Collectors.toCollection(ArrayDeque::new));
        Queue<Arrival> line = new PriorityQueue<>(CLAIM_ORDER);
        double[] freeAt = new double[workers];
        Arrays.fill(freeAt, -DAYS * DAY);
        double claimed = -DAYS * DAY;
        while (!(line.isEmpty() && coming.isEmpty())) {
            int worker = ArrayUtils.indexOf(freeAt, NumberUtils.min(freeAt));
            double noticed = line.isEmpty()
                    ? coming.element().at() + random.nextExponential() * SETTINGS.idleSeconds() / workers
                    : claimed;
            claimed = Math.max(freeAt[worker], noticed);
            if (claimed >= 0) {
                break;
            }
            while (!coming.isEmpty() && coming.element().at() <= claimed) {
                line.add(coming.remove());
            }
            double now = claimed;
            for (int taken = 0; taken < SETTINGS.batch() && !line.isEmpty(); taken++) {
                Arrival arrival = line.remove();
                now += (SETTINGS.openingSeconds() + arrival.upload().pages() * SETTINGS.pageSeconds())
                        * random.nextDouble(0.6, 1.4);
                jobs.add(now < 0 ? outcome(arrival, claimed, now, channel.worker(worker + 1)) : waiting(arrival));
            }
            freeAt[worker] = now;
        }
        Stream.concat(line.stream(), coming.stream()).forEach(arrival -> jobs.add(waiting(arrival)));
        return line.stream().mapToDouble(Arrival::at).min().orElse(0);
    }

    private static Job waiting(Arrival arrival) {
        return new Job(arrival.upload(), arrival.at(), "queued", 0, null, null, null, 0, null);
    }

    private Job outcome(Arrival arrival, double started, double ended, String worker) {
        Upload upload = arrival.upload();
        UUID id = upload.job();
        DocumentFlaw flaw = DocumentFlaw.of(id);
        if (ended < MorningTraffic.BEGAN && random.nextDouble() < CANCELLED_SHARE) {
            return new Job(upload, arrival.at(), "cancelled", 0, null, started, null, 0, null);
        }
        if (flaw == DocumentFlaw.POISON || flaw.isUnreadable()) {
            int attempt = flaw == DocumentFlaw.POISON ? DocumentFlaw.LAST_ATTEMPT : 1;
            return new Job(upload, arrival.at(), "failed", attempt, started, ended, worker, 0, flaw.error(id, 0));
        }
        int bad = flaw.badPage(id, upload.pages());
        if (bad > 0) {
            return new Job(upload, arrival.at(), "partial", 1, started, null, worker, bad - 1, flaw.error(id, bad));
        }
        int attempt = 1 + flaw.failedDownloads(id);
        return new Job(upload, arrival.at(), "done", attempt, started, ended, worker, upload.pages(), null);
    }

    /** A batch whose worker died on its first job, one lease ago. */
    private void addCrash(double headOfQueue) {
        double claimed = -WorkerSettings.seconds(SETTINGS.lease());
        for (int i = 0; i < SETTINGS.batch(); i++) {
            Upload upload = (i == 0 ? DocumentFlaw.POISON : DocumentFlaw.NONE).drawUpload(() -> Upload.inBurst(random));
            jobs.add(new Job(
                    upload,
                    headOfQueue - 3 + i * 0.01,
                    "running",
                    1,
                    claimed,
                    null,
                    Channel.UPLOADS.worker(3),
                    0,
                    null));
        }
    }

    private void addPausedReport() {
        Upload report = DocumentFlaw.NONE.drawUpload(
                () -> Upload.of(random, "tumbleweed-legal", "report", "annual-report.pdf", 212));
        String error = DocumentFlaw.SLOW_PAGE.error(report.job(), 34);
        jobs.add(new Job(report, PAUSED_AT, "partial", 1, PAUSED_AT + 0.1, null, Channel.UPLOADS.worker(5), 33, error));
    }
}
