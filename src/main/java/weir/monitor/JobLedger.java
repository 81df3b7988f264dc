package weir.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.model.Moves;
import weir.monitor.rates.JobMoves;
import weir.monitor.rates.MoveClassifier;
import weir.monitor.rates.VanishedJobs;
import weir.monitor.rates.WorkerHabits;
import weir.monitor.totals.CounterCheck.Writes;
import weir.monitor.totals.SegmentCounts;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.NewRowSearch;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.TrackedJob;
import weir.monitor.tracking.TrackedJob.Origin;
import weir.monitor.tracking.TrackedJobs;

/** Enters the rows that a poll read, so that each job is either followed or counted, once, and notes how each moved. */
final class JobLedger {
    /** A transaction that writes or locks this many jobs is taken for someone's bulk change. */
    private static final int BULK = 20;

    /** Workers that write heartbeats or progress may do so a few times between two polls. */
    private static final int UPDATES_OF_A_RUNNING_JOB = 5;

    private static final int MANY_DONE = 100;

    /** A row that several transactions lock holds a number of another kind, which can seem far ahead. */
    private static final int MAX_UNENDED_TRANSACTIONS = 10_000;

    /** How a row came to be read. */
    enum Via {
        /** It was written since the last poll. */
        SEARCH,
        /** By its key, or through an index on its state. */
        LOOKUP,
        /** A count of its segment passed it, and left it out. */
        COUNT
    }

    /**
     * What has been entered since it was last taken.
     *
     * @param started the queued jobs that workers took, as they were before
     * @param writes what the server's counters should come to report for it
     * @param movedRows rows that turned up while an older copy of each may still be in some segment's count
     * @param foundLate the keys of rows at rest that were written before the last poll, which did not see that
     * @param mayBeRequeued a row that was taken for new may be a done job, whose old copy is still counted
     */
    record Entries(
            List<JobMoves> moves,
            List<TrackedJob> started,
            Writes writes,
            long movedRows,
            Set<String> foundLate,
            boolean mayBeRequeued) {}

    private final MappedQueue queue;
    private final TrackedJobs jobs;
    private final SegmentCounts counts;
    private final NewRowSearch search;
    private final WorkerHabits habits;
    private final MoveClassifier classifier;
    private final VanishedJobs vanished;
    private final Successions successions;
    private final double began;
    private final List<JobMoves> moves = new ArrayList<>();
    private final List<TrackedJob> started = new ArrayList<>();
    private final Set<String> foundLate = new HashSet<>();
    private long inserted;
    private long updated;
    private long deleted;
    private long movedRows;
    private boolean mayBeRequeued;
    private boolean rewritesEnqueueTimes;

    JobLedger(
            MappedQueue queue,
            TrackedJobs jobs,
            SegmentCounts counts,
            NewRowSearch search,
            WorkerHabits habits,
            double began) {
        this.queue = queue;
        this.jobs = jobs;
        this.counts = counts;
        this.search = search;
        this.habits = habits;
        this.began = began;
        classifier = new MoveClassifier(queue.capabilities(), habits);
        vanished = new VanishedJobs(queue.capabilities(), habits);
        successions = new Successions(queue.jobs(), jobs);
    }

    /** Call before entering a poll's rows. Returns the keys of jobs that the next poll should read again. */
    List<String> pair(Collection<JobVersion> rows) {
        return successions.pair(rows);
    }

    /** Enters rows that were read. {@code last} is the poll before, and null at the first. */
    void enter(Collection<JobVersion> rows, Via via, ServerProbe probe, @Nullable ServerProbe last) {
        double since = (last == null ? probe : last).now();
        Map<Long, Long> byWriter =
                rows.stream().collect(Collectors.groupingBy(JobVersion::writer, Collectors.counting()));
        for (JobVersion row : rows) {
            TrackedJob followed = jobs.get(row.key());
            TrackedJob before = followed != null ? followed : jobs.remembered(row.key());
            TrackedJob earlier = before == null ? successions.predecessorOf(row) : null;
            boolean inBulk = row.writer() != 0 && byWriter.getOrDefault(row.writer(), 0L) >= BULK;
            if (row.key().isEmpty()) {
                counts.doubt(row);
            } else if (earlier != null) {
                enterSuccessor(earlier, earlier.next(row, false, probe.now()), probe.now());
            } else if (before == null) {
                enterUnknown(row, via, inBulk, probe.now(), last);
            } else if (before.row().stamp() != row.stamp()) {
                if (followed == null) {
                    counts.remove(before.row(), before.counted(), row);
                }
                if (!before.isActive() && before.row().writer() != row.writer()) {
                    noteIfLate(row, last);
                }
                boolean stillLocked = before.isLocked() && before.row().locker() == row.locker();
                move(before, before.next(row, stillLocked, probe.now()), inBulk, since, probe.now());
            } else if (followed == null && via == Via.COUNT) {
                jobs.put(before.next(row, false, probe.now()));
            }
        }
    }

    private void enterSuccessor(TrackedJob earlier, TrackedJob job, double now) {
        habits.saw(job, true, true, now);
        inserted++;
        note(classifier.between(earlier, job, false, now, now).from(earlier.row()), 0, 1);
        keep(job, now);
    }

    private void enterUnknown(JobVersion row, Via via, boolean inBulk, double now, @Nullable ServerProbe last) {
        boolean mayHaveBeenActive = !counts.isComplete() || jobs.horizon() <= now;
        boolean surelyNew = last != null
                && via == Via.SEARCH
                && search.isNew(row)
                && !(mayHaveBeenActive && row.enqueued() < began);
        // A count lists every row that is to be followed, so one that it did not list came after it.
        boolean newer = counts.isNewerThanItsCount(row) || (counts.hasCounted(row) && jobs.hasAlwaysFollowed(row));
        if (last == null || !(surelyNew || newer || queue.jobs().isView())) {
            TrackedJob job = TrackedJob.first(row, Origin.BEFORE_THE_WATCH, false, now);
            habits.saw(job, false, false, now);
            keep(job, now);
            return;
        }
        surelyNew |= counts.isComplete() && counts.total().isEmpty();
        boolean neverRan = !row.hasRun() && row.state() == JobState.QUEUED;
        if (surelyNew
                || (neverRan && !(mayHaveBeenActive && row.enqueued() < began))
                || (!mayHaveBeenActive && !search.tellsNewRows())
                || (!search.isComplete(now) && row.enqueued() >= began)) {
            TrackedJob job = TrackedJob.first(row, Origin.NEW, false, now);
            habits.saw(job, true, true, now);
            search.sawNewRow(row, now);
            JobMoves its = classifier.between(null, job, inBulk, last.now(), now);
            // A done job that was requeued can look new, if its attempts were reset or its enqueue time was rewritten.
            boolean cameSinceLastPoll =
                    row.enqueued() > last.now() && !rewritesEnqueueTimes && !(row.enqueued() >= row.started());
            boolean sure = surelyNew
                    ? search.usesKeys() || row.attempt() <= 1 || cameSinceLastPoll
                    : neverRan && row.enqueued() >= began;
            note(sure ? its : its.asGuess(), 0);
            mayBeRequeued |= surelyNew && !sure;
            inserted++;
            keep(job, now);
            return;
        }
        TrackedJob job = TrackedJob.first(row, Origin.UNFOLLOWED, false, now);
        noteIfLate(row, last);
        note(classifier.ofUnfollowed(job, mayHaveBeenActive, last.now(), now), 1);
        movedRows += counts.isComplete() || job.state() == JobState.QUEUED ? 1 : 0;
        keep(job, now);
    }

    private void noteIfLate(JobVersion row, @Nullable ServerProbe last) {
        if (last != null && counts.isComplete() && !last.visibility().hides(row.writer())) {
            foundLate.add(row.key());
        }
    }

    private void move(TrackedJob before, TrackedJob after, boolean inBulk, double since, double now) {
        boolean written = before.row().writer() != after.row().writer()
                || !before.row().address().equals(after.row().address());
        habits.saw(after, written || after.row().locker() != before.row().locker(), before.isUnderWay(), now);
        rewritesEnqueueTimes |= after.row().enqueued() > before.row().enqueued();
        JobMoves its = classifier.between(before, after, inBulk, since, now).from(before.row());
        if (before.state() == JobState.QUEUED && its.moves().started() > 0) {
            started.add(before);
        }
        if (written && after.state() == JobState.RUNNING && its.moves().equals(Moves.NONE)) {
            habits.sawHeartbeat(after.row().worker(), now);
        }
        boolean beating = before.state() == JobState.RUNNING && habits.sendHeartbeats();
        note(its, written ? 1 + (beating ? UPDATES_OF_A_RUNNING_JOB : 0) : 0);
        keep(its.moves().succeeded() > 0 && after.state() == JobState.SCHEDULED ? after.asNextRun() : after, now);
    }

    private void keep(TrackedJob job, double now) {
        if (!jobs.put(job)) {
            counts.add(job.row(), job.counted(), now);
        }
    }

    private void note(JobMoves job, long leastUpdates) {
        note(job, leastUpdates, 0);
    }

    /** Each claim and each end of an attempt is an update. {@code reinsertsSeen} are counted already, as rows. */
    private void note(JobMoves job, long leastUpdates, long reinsertsSeen) {
        Moves its = job.moves();
        updated += Math.max(leastUpdates, its.started() + its.attemptsEnded());
        long reinserted = queue.capabilities().retention().reinsertsOnFailure()
                ? Math.max(0, its.attemptsFailed() - reinsertsSeen)
                : 0;
        inserted += reinserted;
        deleted += reinserted;
        if ((!its.equals(Moves.NONE) || job.guessed())
                && !successions.isReplaced(job.row().key())) {
            moves.add(job);
        }
    }

    /** Enters followed jobs whose rows are gone. {@code updates} is how many the server has counted since the last poll, if it counts. */
    void enterGone(List<TrackedJob> gone, @Nullable Long updates, ServerProbe probe, @Nullable ServerProbe last) {
        double now = probe.now();
        double since = (last == null ? probe : last).now();
        gone.forEach(job -> jobs.remove(job.key()));
        deleted += gone.size();
        long done = counts.total().values().stream().mapToLong(Long::longValue).sum();
        Map<String, TrackedJob> lost = new LinkedHashMap<>();
        gone.stream().filter(job -> !successions.isReplaced(job.key())).forEach(job -> lost.put(job.key(), job));
        for (JobMoves job :
                vanished.classify(List.copyOf(lost.values()), jobs.active(), updates, done >= MANY_DONE, since, now)) {
            updated += job.moves().started();
            successions.vanish(Objects.requireNonNull(lost.get(job.row().key())), job);
        }
    }

    /**
     * Enters what changes with no write: jobs fall due, and workers take and drop locks. A lock counts from the second
     * poll that sees it, since any write holds one for a moment.
     *
     * @param fresh the keys of the rows that this poll read
     * @param first it is the first poll, and its locks count at once
     */
    void enterTime(ServerProbe probe, Collection<String> fresh, boolean first) {
        double now = probe.now();
        for (TrackedJob job : jobs.fallenDue(now)) {
            move(job, job.next(job.row(), false, now), false, now, now);
        }
        Map<Long, List<TrackedJob>> byLocker = new HashMap<>();
        for (TrackedJob job : jobs.active()) {
            if (job.row().locker() != 0 && job.row().state() == JobState.QUEUED && job.isActive()) {
                byLocker.computeIfAbsent(job.row().locker(), _ -> new ArrayList<>())
                        .add(job);
            }
        }
        byLocker.forEach((locker, its) -> {
            boolean open = probe.visibility().hides(locker)
                    && locker < probe.visibility().next() + MAX_UNENDED_TRANSACTIONS;
            boolean worker = open && !habits.writesClaims() && its.size() < 5 * BULK;
            for (TrackedJob job : its) {
                if (job.isLocked() ? !open : worker && (first || !fresh.contains(job.key()))) {
                    TrackedJob after = job.next(job.row(), open, first ? Double.NaN : now);
                    if (first) {
                        jobs.put(after);
                    } else {
                        move(job, after, false, now, now);
                    }
                }
            }
        });
    }

    /** Counts the jobs that there is no room to follow. */
    void shed(double now) {
        jobs.shed(now)
                .forEach(job -> counts.addUnfollowed(
                        job.row(), job.isLocked() ? job.row().counted() : job.counted()));
    }

    Entries take() {
        moves.addAll(successions.settle());
        Entries entries = new Entries(
                List.copyOf(moves),
                List.copyOf(started),
                new Writes(inserted, updated, deleted),
                movedRows,
                Set.copyOf(foundLate),
                mayBeRequeued);
        mayBeRequeued = false;
        foundLate.clear();
        moves.clear();
        started.clear();
        inserted = 0;
        updated = 0;
        deleted = 0;
        movedRows = 0;
        return entries;
    }
}
