package weir.monitor;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import weir.model.JobState;
import weir.monitor.JobTracker.Limits;
import weir.monitor.PollPlan.Listing;
import weir.monitor.totals.CounterCheck;
import weir.monitor.totals.RecountScheduler;
import weir.monitor.tracking.AccessPaths;
import weir.monitor.tracking.CheckRota;
import weir.monitor.tracking.JobQueries;
import weir.monitor.tracking.NewRowSearch;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.TrackedJob;
import weir.monitor.tracking.TrackedJobs;
import weir.scan.QueryBudget;
import weir.sql.Sql;

/** Chooses the least that a poll must read for its counts to be exact, given the table's indexes and what is in doubt. */
final class PollPlanner {
    /** Busy workers hide a few updates from the counters, so jobs that someone has revived are also looked for. */
    private static final int MAX_POLLS_BETWEEN_REVIVAL_LISTINGS = 15;

    /** A listing also reads the jobs that could fall due before the first count has met them. */
    private static final int SOON_SECONDS = 600;

    /**
     * What a poll is up against.
     *
     * @param counted the server counts the writes to just these rows
     * @param vouched even one update that no poll saw would show in those counters, were workers idle
     * @param firstCounted the first count is over
     * @param cautious reads have been timing out, so those that an index could make long are left out
     *
     */
    record Conditions(boolean counted, boolean vouched, boolean firstCounted, boolean cautious) {}

    private final JobQueries queries;
    private final Limits limits;
    private final QueryBudget budget;
    private final TrackedJobs jobs;
    private final NewRowSearch search;
    private final CounterCheck counters;
    private final RecountScheduler recounts;
    private final CheckRota rota;
    private @Nullable ServerProbe last;
    private ServerProbe listedAll;
    private ServerProbe listedRevived;
    private long listedAllInPoll;
    private long listedRevivedInPoll;
    private long polls;
    private boolean workersWereBusy;
    /** The last poll found more rows than it may return, as another listing would. */
    private boolean cutShort;

    PollPlanner(
            JobQueries queries,
            Limits limits,
            QueryBudget budget,
            TrackedJobs jobs,
            NewRowSearch search,
            CounterCheck counters,
            RecountScheduler recounts,
            ServerProbe first) {
        this.queries = queries;
        this.limits = limits;
        this.budget = budget;
        this.jobs = jobs;
        this.search = search;
        this.counters = counters;
        this.recounts = recounts;
        rota = new CheckRota(limits.maxChecked());
        listedAll = first;
        listedRevived = first;
    }

    PollPlan plan(ServerProbe probe, AccessPaths paths, Conditions now) {
        boolean whole = probe.blocks() <= limits.segmentBlocks();
        boolean searches = now.firstCounted() && !now.cautious();
        boolean allWaiting = searches && search.findsWaiting(probe.now());
        if (searches
                && !search.isComplete(probe.now())
                && counters.isSettled(budget.seconds())
                && counters.takeDismissedEarly()) {
            recounts.doubtEverything();
        }
        boolean doubted = recounts.doubtsUnfinishedJobs();
        Listing listing = Listing.NONE;
        boolean fewEnough = jobs.active().size() <= limits.maxChecked() && jobs.horizon() > probe.now() && !cutShort;
        if (!whole && fewEnough && !now.cautious() && paths.states().contains(JobState.QUEUED)) {
            if (doubted
                    && budget.allows(QueryBudget.Work.SPARE)
                    && (!hasListedSinceDoubt() || counters.hasUncountedInserts())) {
                listing = Listing.ALL;
            } else if (doubted || !allWaiting || !now.vouched()) {
                listing = Listing.DUE;
            } else if (polls - listedRevivedInPoll >= MAX_POLLS_BETWEEN_REVIVAL_LISTINGS
                    || budget.allows(QueryBudget.Work.REVIVALS)) {
                listing = Listing.REVIVED;
            }
        }
        // Without busy workers to account for them, new writes are someone's changes, and those may be anywhere.
        boolean explained = last != null && (workersWereBusy || Objects.equals(probe.counters(), last.counters()));
        return new PollPlan(
                whole,
                now.counted(),
                counters.isSettled(budget.seconds()),
                rota.turns(jobs.active().size(), !whole && allWaiting && !doubted && explained && now.vouched()),
                jobs.active().size() <= limits.maxChecked(),
                whole || checksAllAtRest(now),
                searches && search.isComplete(probe.now()),
                allWaiting,
                listing,
                listing == Listing.ALL || listing == Listing.DUE ? paths.states() : Set.of());
    }

    /** The less the counters can tell, the more jobs it is worth checking. */
    private boolean checksAllAtRest(Conditions now) {
        return now.vouched()
                ? jobs.resting().size() <= limits.maxChecked() / 20
                : jobs.size() <= limits.maxChecked() / (now.counted() ? 5 : 1);
    }

    private boolean hasListedSinceDoubt() {
        return listedAllInPoll > recounts.huntingSince();
    }

    /** The followed jobs that the plan checks by their addresses. */
    List<TrackedJob> toCheck(PollPlan plan, double now) {
        List<TrackedJob> checked = rota.choose(jobs.active(), plan.turns());
        checked.addAll(plan.allAtRest() ? jobs.resting() : jobs.fallenDue(now));
        return checked;
    }

    /** The statements of the plan's listing. {@code unseen} is true of the rows written since the last poll. */
    List<Sql> listing(PollPlan plan, double now, String unseen) {
        String followed = jobs.followed() + " AND ";
        return switch (plan.listing()) {
            case NONE -> List.of();
            case DUE -> queries.unfinished(plan.listed(), now + SOON_SECONDS, followed + unseen);
            case REVIVED ->
                queries.unfinished(Set.of(JobState.QUEUED), now, followed + search.revivedSince(listedRevived));
            case ALL -> queries.unfinished(plan.listed(), null, followed + NewRowSearch.mayBeWrittenSince(listedAll));
        };
    }

    /** Ends a poll in which workers took those jobs, and returns as much of its plan as held. */
    PollPlan done(PollPlan plan, ServerProbe probe, List<TrackedJob> started, boolean wasCutShort) {
        polls++;
        cutShort = wasCutShort;
        last = probe;
        workersWereBusy = !started.isEmpty();
        boolean inOrder = rota.sawStart(started);
        if (cutShort || (plan.turns() > 1 && !inOrder)) {
            return plan.fallenShort();
        }
        if (plan.listing() == Listing.REVIVED) {
            listedRevived = probe;
            listedRevivedInPoll = polls;
        }
        if (plan.listing() == Listing.ALL) {
            listedAll = probe;
            listedAllInPoll = polls;
        }
        return plan;
    }

    /** A doubt is about rows that may have been written before the last poll, which only a full listing finds. */
    PollPlan allowingForDoubt(PollPlan plan) {
        boolean unanswered = recounts.doubtsUnfinishedJobs() && !hasListedSinceDoubt() && plan.listing() != Listing.ALL;
        PollPlan held = unanswered && polls > 1 ? plan.fallenShort() : plan;
        return counters.isSettled(budget.seconds()) ? held : held.unsettled();
    }
}
