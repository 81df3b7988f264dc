package weir.monitor;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.db.Batch;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.JobState;
import weir.monitor.JobLedger.Via;
import weir.monitor.PollPlan.Listing;
import weir.monitor.PollPlanner.Conditions;
import weir.monitor.backfill.RecentPast;
import weir.monitor.rates.MoveLog.Interval;
import weir.monitor.rates.WorkerHabits;
import weir.monitor.totals.CounterCheck;
import weir.monitor.totals.FirstCount;
import weir.monitor.totals.RecountScheduler;
import weir.monitor.totals.RecountScheduler.Share;
import weir.monitor.totals.SegmentCounts;
import weir.monitor.tracking.AccessPaths;
import weir.monitor.tracking.ChangeCheck;
import weir.monitor.tracking.CountKey;
import weir.monitor.tracking.JobQueries;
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
    private final QueryBudget budget;
    private final RecentPast past;
    private final TrackedJobs jobs;
    private final SegmentCounts counts;
    private final FirstCount firstCount;
    private final NewRowSearch search;
    private final WorkerHabits habits;
    private final JobLedger ledger;
    private final CounterCheck counters;
    private final RecountScheduler recounts;
    private final PollPlanner planner;
    private final Certainty certainty;
    private final ServerProbe first;
    private final List<Interval> intervals = new ArrayList<>();
    /** The keys of jobs that Weir's own actions have changed, and that no poll has read since. */
    private final Set<String> written = new HashSet<>();

    private AccessPaths paths;
    private @Nullable ServerProbe last;
    private long poll;
    /** The jobs that were found to have come and gone unseen, and whether a recount found any other move, since the last interval. */
    private long unplaced;

    private boolean surprised;

    JobTracker(
            JobQueries queries,
            AccessPaths paths,
            Limits limits,
            QueryBudget budget,
            RecentPast past,
            ServerProbe first) {
        this.queries = queries;
        this.paths = paths;
        this.budget = budget;
        this.past = past;
        this.first = first;
        MappedQueue queue = queries.queue();
        jobs = new TrackedJobs(queue.jobs(), limits.maxJobs());
        counts = new SegmentCounts(first, limits.segmentBlocks());
        firstCount = new FirstCount(counts, jobs);
        search = new NewRowSearch(queries, paths);
        habits = new WorkerHabits(queue.capabilities());
        ledger = new JobLedger(queue, jobs, counts, search, habits, first.now());
        counters = new CounterCheck(
                budget.seconds(), queue.capabilities().retention().reinsertsOnFailure());
        recounts = new RecountScheduler(jobs, counts, counters, budget);
        planner = new PollPlanner(queries, limits, budget, jobs, search, counters, recounts, first);
        certainty = new Certainty(queue, jobs, counts, counters, recounts, habits);
    }

    void use(AccessPaths others) {
        paths = others;
        search.use(others);
    }

    /** Under traffic the counters cannot show a few writes, so Weir's own actions say which jobs they changed. */
    void expectChanges(Collection<String> keys) {
        written.addAll(keys);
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
        counts.grow(probe);
        if (before == null) {
            search.begin(transaction, probe);
        }
        boolean counted = probe.counters() != null && queries.queue().jobs().isWholeTable();
        // Where jobs vanish, the number of updates to expect is a guess.
        boolean vouched = counted
                && !counters.isLoose(budget.seconds())
                && !certainty.hasMissedChanges()
                && !habits.deletesOnSuccess()
                && jobs.horizon() > probe.now();
        PollPlan plan = planner.plan(probe, paths, new Conditions(counted, vouched, counts.isComplete(), cautious));
        Share share = plan.whole() || !counts.isComplete()
                ? Share.NONE
                : recounts.next(poll + 1, vouched ? Work.ROUTINE_RECOUNT : Work.UNCOUNTED_RECOUNT, plan.allAtRest());
        PollReads reads = read(transaction, probe, plan, share, cautious);

        poll++;
        if (before != null && probe.updatesSince(before) > 0) {
            habits.sawWorker(probe.now());
        }
        enter(reads, probe, before, counted);
        JobLedger.Entries entries = ledger.take();
        plan = planner.done(plan, probe, entries.started(), reads.wasCutShort());
        certainty.saw(entries, written);
        written.removeAll(reads.alsoFetched());
        search.saw(probe, before == null ? List.of() : reads.found().values());
        recounts.done(share, poll, plan.allAtRest());
        boolean mayHaveMissed = reads.wasCutShort() || cautious || (!isLookedUpByKey(probe) && reads.lostAny());
        if (before == null) {
            counters.expectEarly(reads.found().values().stream()
                    .filter(row -> row.enqueued() > probe.now() - EARLY_SECONDS)
                    .count());
        } else if (mayHaveMissed || jobs.makesRoom(counts.unfinished(), probe.now())) {
            recounts.doubtEverything();
        }
        if (counted) {
            reconcile(entries, probe, plan);
        }
        if (counts.isComplete()) {
            recounts.review(poll, plan.whole());
        }
        certainty.note(probe, poll, planner.allowingForDoubt(plan));
        intervals.add(new Interval(
                before == null ? probe.now() : before.now(),
                probe.now(),
                entries.moves(),
                unplaced,
                surprised,
                certainty.sawEveryMove()));
        unplaced = 0;
        surprised = false;
        last = probe;
    }

    private boolean isLookedUpByKey(ServerProbe probe) {
        return paths.byKey() || probe.blocks() <= MAX_BLOCKS_WITHOUT_KEY_INDEX;
    }

    private PollReads read(Transaction transaction, ServerProbe probe, PollPlan plan, Share share, boolean cautious) {
        PollReads reads = new PollReads(queries, jobs, probe);
        String unseen = search.writtenSince(last, probe, jobs.followed());
        ChangeCheck atRest = reads.check(share.jobs(), null);
        if (!queries.queue().jobs().isView()) {
            reads.check(planner.toCheck(plan, probe.now()), last);
            reads.alsoFetch(written);
            reads.search(search.statements(
                    probe,
                    last,
                    cautious ? null : counts().keySet(),
                    plan.whole(),
                    recounts.huntingSince() > 0,
                    unseen));
        }
        Batch.Result<JobVersion> listed = reads.lookUp(planner.listing(plan, probe.now(), unseen));
        if (last == null && plan.listed().contains(JobState.SCHEDULED)) {
            firstCount.showMeanwhile(reads.countWhere(queries.queue().inState(JobState.SCHEDULED))
                    .rows());
        }
        if (plan.whole()) {
            reads.count(counts.all());
        } else if (!counts.isComplete() && last != null) {
            // On a slow link, this is all of the first count that fits in a poll.
            reads.count(firstCount.next());
        } else {
            reads.count(share.segments());
        }
        double spent = transaction.spentMillis();
        try {
            send(transaction, reads, isLookedUpByKey(probe) ? null : unseen);
            return reads;
        } finally {
            double recounting = atRest.millis() + (plan.whole() ? 0 : reads.countingMillis());
            if (counts.isComplete()) {
                budget.charge(share.work(), recounting);
                budget.charge(plan.listing().work(), listed.millis());
                budget.charge(Work.LIVE, transaction.spentMillis() - spent - recounting - listed.millis());
            }
        }
    }

    private void send(Transaction transaction, PollReads reads, @Nullable String near) {
        double spent = transaction.spentMillis();
        reads.find(transaction);
        past.ask(reads.fetching(), reads.firstCounted(past::needs));
        reads.fetch(transaction, paths.byKey(), near, counts.isComplete());
        firstCount.took(transaction.spentMillis() - spent);
    }

    /** Matches what the poll saw with the server's counters. */
    private void reconcile(JobLedger.Entries entries, ServerProbe probe, PollPlan plan) {
        double now = budget.seconds();
        counters.saw(entries.writes(), entries.moves().size(), now);
        counters.sawRowsMove(entries.movedRows());
        if (!counters.take(Objects.requireNonNull(probe.counters()), now)
                || (last != null && last.counters() == null)) {
            recounts.doubtEverything();
        }
        // An insert that no poll saw is a job that came and went, unless that job may be waiting somewhere unseen.
        if (plan.whole()
                || plan.listing() == Listing.ALL
                || (plan.allNew() ? habits.deletesOnSuccess() : plan.allWaiting() && habits.wereSeenLately(probe.now()))
                || recounts.hasLookedEverywhere()) {
            unplaced += counters.takeQuickJobs(habits.deletesOnSuccess(), now);
        }
        recounts.sawRowsMove(entries.movedRows());
    }

    private void countMore(Transaction transaction, ServerProbe probe) {
        PollReads reads = new PollReads(queries, jobs, probe);
        reads.count(firstCount.next());
        send(transaction, reads, null);
        enter(reads, probe, poll == 1 ? null : probe, false);
    }

    private void enter(PollReads reads, ServerProbe probe, @Nullable ServerProbe before, boolean counted) {
        written.addAll(before == null ? List.of() : ledger.pair(reads.found().values()));
        for (Via via : Via.values()) {
            ledger.enter(reads.rows(via), via, probe, before);
        }
        ledger.enterGone(reads.gone(), counted && before != null ? probe.updatesSince(before) : null, probe, before);
        reads.counts().forEach((segment, groups) -> {
            Collection<Long> surprise =
                    counts.replace(segment, groups.rows(), probe, poll).values();
            unplaced +=
                    counters.found(surprise.stream().mapToLong(Long::longValue).sum(), budget.seconds());
            surprised |= surprise.stream().anyMatch(rows -> rows > 0);
            if (!surprise.isEmpty() && counted && recounts.huntingSince() == 0) {
                recounts.doubtEverything();
            }
        });
        // Until the running jobs are known, a lock may be only a claim on its way to being written.
        ledger.enterTime(
                probe,
                reads.found().keySet(),
                before == null && (counts.isComplete() || paths.states().contains(JobState.RUNNING)));
        past.take(counts.isComplete());
        ledger.shed(probe.now());
        if (reads.keysRepeat()) {
            certainty.sawRepeatedKey();
        }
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
        firstCount.standIn(all);
        return all;
    }

    /** How well a state's count is known; null if it is not yet. */
    Certainty.@Nullable Basis basisOf(JobState state) {
        return firstCount.standsInFor(state) ? new Certainty.Basis(true, first.seenAt()) : certainty.of(state);
    }

    WorkerHabits habits() {
        return habits;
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
