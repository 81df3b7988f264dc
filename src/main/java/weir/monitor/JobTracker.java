package weir.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.monitor.JobLedger.Via;
import weir.monitor.backfill.RecentPast;
import weir.monitor.rates.MoveLog.Interval;
import weir.monitor.rates.WorkerHabits;
import weir.monitor.totals.CounterCheck;
import weir.monitor.totals.RecountScheduler;
import weir.monitor.totals.RecountScheduler.Share;
import weir.monitor.totals.Segment;
import weir.monitor.totals.SegmentCounts;
import weir.monitor.tracking.AccessPaths;
import weir.monitor.tracking.ChangeCheck;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.JobQueries;
import weir.monitor.tracking.JobQueries.Group;
import weir.monitor.tracking.JobVersion;
import weir.monitor.tracking.NewRowSearch;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.TrackedJobs;
import weir.scan.QueryBudget;
import weir.scan.QueryBudget.Work;

/**
 * Follows a table's jobs from poll to poll. Each poll checks the jobs that wait or run, and looks for new rows. The
 * others are counted once, and looked at again in turn, or at once when the server's counters tell of unseen writes.
 */
final class JobTracker {
    /** Up to this size, reading the table for jobs by key costs little even with no index. */
    private static final long MAX_BLOCKS_WITHOUT_KEY_INDEX = 4_000;

    private static final int MAX_FIRST_COUNT_SEGMENTS = 32;
    private static final long FIRST_COUNT_STEP_MILLIS = 120;

    /** The first poll also reads the jobs that could fall due before the first count has met them. */
    private static final int SOON_SECONDS = 600;

    /** The counters may yet report the rows that were enqueued this long before the first poll. */
    private static final double EARLY_SECONDS = 15;

    /**
     * Where following stops. Tests shrink these, so that a small table is followed as a huge one is.
     *
     * @param maxJobs the most that are kept in memory
     * @param maxChecked the most that one poll checks
     * @param segmentBlocks a table up to this size is also read whole at each poll
     */
    record Limits(int maxJobs, int maxChecked, long segmentBlocks) {
        static final Limits USUAL = new Limits(400_000, 100_000, 256);
    }

    private final JobQueries queries;
    private final Limits limits;
    private final QueryBudget budget;
    private final RecentPast past;
    private final TrackedJobs jobs;
    private final SegmentCounts counts;
    private final NewRowSearch search;
    private final WorkerHabits habits;
    private final JobLedger ledger;
    private final CounterCheck counters;
    private final RecountScheduler recounts;
    private final Certainty certainty;
    private final ServerProbe first;
    private final List<Interval> intervals = new ArrayList<>();
    private AccessPaths paths;
    private @Nullable ServerProbe last;
    /** The last poll to read all unfinished rows that an index finds. */
    private ServerProbe listedAll;

    private long listedAllInPoll;
    private long poll;
    private boolean surprised;
    private int firstCountSegments = 1;
    /** The scheduled jobs, as an index gave them at the first poll, to show until the first count has met them. */
    private @Nullable List<Group> firstScheduled;

    JobTracker(
            JobQueries queries,
            AccessPaths paths,
            Limits limits,
            QueryBudget budget,
            RecentPast past,
            ServerProbe first) {
        this.queries = queries;
        this.paths = paths;
        this.limits = limits;
        this.budget = budget;
        this.past = past;
        this.first = first;
        MappedQueue queue = queries.queue();
        listedAll = first;
        jobs = new TrackedJobs(queue.jobs(), limits.maxJobs());
        counts = new SegmentCounts(first, limits.segmentBlocks());
        search = new NewRowSearch(queries, paths);
        habits = new WorkerHabits(queue.capabilities());
        ledger = new JobLedger(queue, jobs, counts, search, habits, first.now());
        counters = new CounterCheck(
                budget.seconds(), queue.capabilities().retention().reinsertsOnFailure());
        recounts = new RecountScheduler(jobs, counts, counters, budget);
        certainty = new Certainty(queue, jobs, counts, recounts, counters, habits);
    }

    void use(AccessPaths others) {
        paths = others;
        search.use(others);
    }

    /** A tracker whose first poll failed starts over, since its segments are those of that moment. */
    boolean canFollow(ServerProbe probe) {
        return last != null && !probe.showsRewriteSince(last);
    }

    /**
     * Does one poll's reading.
     *
     * @param cautious reads have been timing out, so it leaves out those that an index could make long
     */
    void poll(Transaction transaction, ServerProbe probe, boolean cautious) {
        if (last != null && !budget.allows(Work.LIVE)) {
            return;
        }
        follow(transaction, probe, cautious);
        while (!counts.isComplete() && budget.hasRoom(transaction)) {
            countMore(transaction, probe);
        }
    }

    private void follow(Transaction transaction, ServerProbe probe, boolean cautious) {
        ServerProbe before = last;
        double spent = transaction.spentMillis();
        boolean view = queries.queue().jobs().isView();
        boolean whole = probe.blocks() <= limits.segmentBlocks();
        boolean counted = probe.counters() != null && queries.queue().jobs().isWholeTable();
        // Whether a job that vanished had been claimed is a guess, and so then is the number of updates to expect.
        boolean watchful = counted && !counters.isLoose(budget.seconds()) && !habits.deletesOnSuccess();
        counts.grow(probe);
        if (before == null) {
            search.begin(transaction, probe);
        }
        Share share = whole || !counts.isComplete()
                ? Share.NONE
                : recounts.next(poll + 1, watchful ? Work.ROUTINE_RECOUNT : Work.UNCOUNTED_RECOUNT);
        boolean allAtRest = whole || (!watchful && jobs.size() <= limits.maxChecked() / (counted ? 5 : 1));
        boolean complete = !cautious && counts.isComplete() && search.isComplete(probe.now());
        boolean doubted = recounts.doubtsUnfinishedJobs();
        boolean lists = !whole && !cautious && paths.states().contains(JobState.QUEUED);
        boolean listsAll = lists
                && doubted
                && budget.allows(Work.SPARE)
                && (listedAllInPoll <= recounts.huntingSince() || counters.hasUncountedInserts());
        boolean listsDue = lists && (!complete || !watchful || doubted);

        PollReads reads = new PollReads(queries, jobs, probe);
        reads.check(view ? List.of() : jobs.toCheck(probe.now(), allAtRest, limits.maxChecked(), poll));
        ChangeCheck atRest = reads.check(share.jobs());
        String unseen = search.writtenSince(before, probe, jobs.followed());
        Batch.Result<JobVersion> searched = reads.search(
                view ? List.of() : search.statements(probe, before, cautious ? null : known(), whole, unseen));

        Batch.Result<JobVersion> listed = reads.lookUp(
                listsAll || listsDue
                        ? queries.unfinished(
                                paths.states(),
                                listsAll ? null : probe.now() + SOON_SECONDS,
                                jobs.followed() + " AND "
                                        + (listsAll ? NewRowSearch.mayBeWrittenSince(listedAll) : unseen))
                        : List.of());
        Batch.Result<Group> scheduled =
                before == null && lists && paths.states().contains(JobState.SCHEDULED)
                        ? reads.countWhere(queries.queue().inState(JobState.SCHEDULED))
                        : null;
        reads.count(whole ? counts.all() : share.segments());
        double restMillis;
        try {
            reads.find(transaction);
            boolean near = !paths.byKey() && probe.blocks() > MAX_BLOCKS_WITHOUT_KEY_INDEX;
            past.ask(reads.fetching(), toReconstruct(reads));
            reads.fetch(transaction, paths.byKey(), near ? unseen : null, counts.isComplete());
            if (near && !reads.gone().isEmpty()) {
                recounts.doubtEverything();
            }
        } finally {
            restMillis = atRest.millis()
                    + (listsAll ? listed.millis() : 0)
                    + (whole
                            ? 0
                            : reads.counts().values().stream()
                                    .mapToDouble(Batch.Result::millis)
                                    .sum());
            budget.charge(share.work(), restMillis);
            budget.charge(Work.LIVE, before == null ? 0 : transaction.spentMillis() - spent - restMillis);
        }

        poll++;
        boolean checkedAll = jobs.active().size() <= limits.maxChecked();
        boolean cut = Math.max(searched.rows().size(), listed.rows().size()) >= JobQueries.MAX_ROWS;
        if (before != null
                && before.counters() != null
                && probe.counters() != null
                && probe.counters().updated() > before.counters().updated()) {
            habits.sawWorker(probe.now());
        }
        long unplaced = enter(reads, probe, before, counted, whole);
        ledger.enterTime(probe, reads.found().keySet(), before == null);
        search.saw(probe, before == null ? List.of() : reads.found().values());
        recounts.done(share);
        if (listsAll && !cut) {
            listedAll = probe;
            listedAllInPoll = poll;
        }
        firstScheduled = scheduled == null ? firstScheduled : scheduled.rows();
        if (before != null
                && (cut
                        || cautious
                        || jobs.makesRoom(counts.unfinished(), probe.now())
                        || jobs.horizon() <= probe.now())) {
            recounts.doubtEverything();
        }

        JobLedger.Entries entries = ledger.take();
        if (counted && probe.counters() != null) {
            if (before == null) {
                counters.expectEarly(reads.found().values().stream()
                        .filter(row -> row.enqueued() > probe.now() - EARLY_SECONDS)
                        .count());
            }
            counters.saw(entries.writes(), entries.moves().size(), budget.seconds());
            counters.sawRowsMove(entries.movedRows());
            if (!counters.take(probe.counters(), budget.seconds()) || (before != null && before.counters() == null)) {
                recounts.doubtEverything();
            }
            if (whole
                    || (listsAll && !cut)
                    || (complete && habits.deletesOnSuccess())
                    || recounts.hasLookedEverywhere()) {
                unplaced += counters.takeQuickJobs(habits.deletesOnSuccess(), budget.seconds());
            }
        }
        if (counts.isComplete()) {
            recounts.review(poll, whole);
        }
        Set<JobState> indexed = EnumSet.noneOf(JobState.class);
        if ((listsAll || listsDue) && !cut && (!doubted || listedAllInPoll > recounts.huntingSince())) {
            indexed.addAll(paths.states());
        }
        certainty.note(
                probe, poll, new Certainty.Coverage(whole, counted, checkedAll, allAtRest, complete && !cut, indexed));
        intervals.add(new Interval(
                before == null ? probe.now() : before.now(),
                probe.now(),
                entries.moves(),
                unplaced,
                surprised,
                certainty.sawEveryMove()));
        surprised = false;
        last = probe;
    }

    /** One step of the first count, which grows while the disk keeps up. */
    private void countMore(Transaction transaction, ServerProbe probe) {
        long began = transaction.elapsed().toMillis();
        int segments = firstCountSegments;
        firstCountSegments = 1;
        PollReads reads = new PollReads(queries, jobs, probe);
        reads.count(counts.uncounted(segments));
        reads.find(transaction);
        past.ask(reads.fetching(), toReconstruct(reads));
        reads.fetch(transaction, paths.byKey(), null, false);
        enter(reads, probe, poll == 1 ? null : probe, false, false);
        ledger.enterTime(probe, reads.found().keySet(), poll == 1);
        boolean quick = transaction.elapsed().toMillis() - began < FIRST_COUNT_STEP_MILLIS;
        firstCountSegments = Math.clamp(quick ? 2L * segments : segments / 2, 1, MAX_FIRST_COUNT_SEGMENTS);
    }

    /** The segments that are counted for the first time, and hold jobs of the hour before the watch. */
    private List<RecentPast.Rows> toReconstruct(PollReads reads) {
        List<RecentPast.Rows> wanted = new ArrayList<>();
        reads.counts().forEach((segment, groups) -> {
            if (!segment.isCounted()
                    && groups.rows().stream()
                            .anyMatch(group -> past.needs(group.key().state(), group.newest()))) {
                wanted.add(new RecentPast.Rows(reads.partitionOf(segment).from(), reads.blocksOf(segment)));
            }
        });
        return wanted;
    }

    /** Returns how many jobs the recounts found to have come and finished unseen. */
    private long enter(
            PollReads reads, ServerProbe probe, @Nullable ServerProbe before, boolean counted, boolean whole) {
        for (Via via : Via.values()) {
            ledger.enter(reads.rows(via), via, probe, before);
        }
        ledger.enterGone(reads.gone(), counted, probe.now());
        long unplaced = 0;
        for (Map.Entry<Segment, Batch.Result<Group>> count : reads.counts().entrySet()) {
            Map<CountKey, Long> surprise =
                    counts.replace(count.getKey(), count.getValue().rows(), probe, poll);
            unplaced += counters.found(
                    surprise.values().stream().mapToLong(Long::longValue).sum(), budget.seconds());
            surprised |= surprise.values().stream().anyMatch(rows -> rows > 0);
            if (!surprise.isEmpty() && counted && !whole && recounts.huntingSince() == 0) {
                recounts.doubtEverything();
            }
        }
        past.take(counts.isComplete());
        ledger.shed(probe.now());
        if (reads.keysRepeat()) {
            certainty.sawRepeatedKey();
        }
        return unplaced;
    }

    private Collection<CountKey> known() {
        return Stream.concat(jobs.counts().keySet().stream(), counts.total().keySet().stream())
                .toList();
    }

    /** What has moved since this was last asked, poll by poll. */
    List<Interval> takeIntervals() {
        List<Interval> taken = List.copyOf(intervals);
        intervals.clear();
        return taken;
    }

    /** Every row that has been counted. */
    Map<CountKey, Long> counts() {
        Map<CountKey, Long> all = new HashMap<>(counts.total());
        jobs.counts().forEach((key, rows) -> all.merge(key, rows, Long::sum));
        if (!counts.isComplete() && firstScheduled != null) {
            all.keySet().removeIf(key -> key.state() == JobState.SCHEDULED);
            firstScheduled.forEach(group -> all.merge(group.key(), (long) group.others(), Long::sum));
        }
        return all;
    }

    /** How well a state's count is known; null if it is not yet. */
    Certainty.@Nullable Basis basisOf(JobState state) {
        boolean early = state == JobState.SCHEDULED && !counts.isComplete() && firstScheduled != null;
        return early ? new Certainty.Basis(true, first.seenAt()) : certainty.of(state);
    }

    Certainty certainty() {
        return certainty;
    }

    TrackedJobs jobs() {
        return jobs;
    }

    JobQueries queries() {
        return queries;
    }

    /** The last poll that had time to read. */
    ServerProbe followedUntil() {
        return last == null ? first : last;
    }

    /** How much of the first count is done, from 0 to 1. */
    double progress() {
        return counts.progress();
    }
}
