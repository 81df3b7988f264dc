package weir.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Backlog;
import weir.model.Breakdown;
import weir.model.ChartSample;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.EpochSeconds;
import weir.model.Field;
import weir.model.Flow;
import weir.model.OutboxBacklog;
import weir.model.Reading;
import weir.monitor.backfill.RecentPast;
import weir.monitor.backfill.Reconstruction;
import weir.monitor.line.LineLog;
import weir.monitor.line.Lines;
import weir.monitor.rates.FlowMeter;
import weir.monitor.rates.MoveLog;
import weir.monitor.tracking.AccessPaths;
import weir.monitor.tracking.JobQueries;
import weir.monitor.tracking.Lookups;
import weir.monitor.tracking.OutboxReader;
import weir.monitor.tracking.ServerProbe;
import weir.monitor.tracking.StandbyLag;
import weir.scan.QueryBudget;

/**
 * Runs one poll of a queue: probes the server, has the tracker follow the jobs, reads the outbox, and puts it all in a
 * reading. It starts a new tracker when the table has been rewritten or its mapping has changed. One thread at a time may
 * use it.
 */
public final class Poller {
    /** Polls further apart than this have a gap between them, in the charts and in the rates. */
    static final double GAP_SECONDS = 4.5;

    private static final double REFIT_SECONDS = 60;
    private static final int TIMEOUTS_BEFORE_CAUTION = 2;

    /**
     * What one poll found.
     *
     * @param past the hour before polling began, whenever more of it has become known
     * @param pastSteps its completions, once: in the poll that has counted the whole table
     */
    public record Result(
            MappedQueue queue,
            Reading reading,
            @Nullable List<ChartSample> past,
            List<Reconstruction.Step> pastSteps,
            double costMillisPerSecond) {}

    private final QueryBudget budget;
    private final JobTracker.Limits limits;

    private final MoveLog log = new MoveLog();
    private final LineLog lineLog = new LineLog();
    private final QueueTrail trail = new QueueTrail();
    private final StandbyLag lag = new StandbyLag();
    private final OptionalMeasure<Boolean> outboxPast;
    private final List<String> written = new ArrayList<>();

    // These are of the chosen named queue. All else is of the whole table.
    private QueueConnection connection;
    private FlowMeter flow = new FlowMeter();
    private OptionalMeasure<OutboxBacklog> outbox;
    private UnseenQueueCheck unseenQueue;
    private boolean justChosen;

    /** What the table had shown of it before it was chosen. */
    private List<ChartSample> beforeChoice = List.of();

    private @Nullable JobTracker tracker;
    private @Nullable RecentPast past;
    /** Null when the indexes must be looked at again. */
    private @Nullable AccessPaths paths;

    private @Nullable MappedTable pathsTo;
    private Lookups lookups = Lookups.NONE;
    /** The first probe since then, against which a migration shows. */
    private @Nullable ServerProbe fitted;

    private double refitAt;
    private double lastPollAt = Double.NaN;

    private int timeouts;
    private double cautiousUntil = Double.NEGATIVE_INFINITY;
    private double withoutDocumentsUntil = Double.NEGATIVE_INFINITY;
    private boolean outboxPastRead;
    private boolean answered;

    Poller(QueueConnection connection, QueryBudget budget, JobTracker.Limits limits) {
        this.connection = connection;
        this.budget = budget;
        this.limits = limits;
        refitAt = budget.seconds() + REFIT_SECONDS;
        outbox = outboxMeasure();
        outboxPast = new OptionalMeasure<>("The outbox's past", QueryBudget.Work.SPARE, connection.database(), budget);
        unseenQueue = new UnseenQueueCheck(connection, budget);
    }

    private OptionalMeasure<OutboxBacklog> outboxMeasure() {
        return new OptionalMeasure<>("The outbox", QueryBudget.Work.OUTBOX, connection.database(), budget);
    }

    /** Reads for another named queue of the same table from now on. Its rates come from the moves of the last minute. */
    void choose(QueueConnection chosen) {
        connection = chosen;
        String scope = chosen.queue().jobs().scope();
        flow = FlowMeter.of(log, scope);
        outbox = outboxMeasure();
        unseenQueue = new UnseenQueueCheck(chosen, budget);
        beforeChoice = trail.of(scope);
        justChosen = true;
        if (past != null) {
            past.choose(chosen.queue());
            flow.precede(past.finishedSteps());
        }
    }

    /** Throws {@link DatabaseException} or {@link weir.model.UsageException} if the queue cannot be read; the next poll tries again. */
    Result poll() {
        answered = false;
        ServerProbe probe = trackOrRecover();
        answered = true;
        JobTracker tracking = Objects.requireNonNull(tracker);
        RecentPast hour = Objects.requireNonNull(past);
        MappedQueue queue = connection.queue();
        String scope = queue.jobs().scope();
        boolean afterGap = Math.abs(probe.now() - lastPollAt) > GAP_SECONDS;
        lastPollAt = probe.now();
        List<MoveLog.Interval> intervals = tracking.takeIntervals();
        for (MoveLog.Interval interval : intervals) {
            if (afterGap) {
                flow.restart();
            } else {
                lineLog.add(interval, tracking.jobs().active());
            }
            flow.add(interval.to(), interval.moves(scope), interval.isInferred(), interval.complete());
            log.add(interval);
        }
        if (afterGap) {
            log.clear();
        }
        List<Reconstruction.Step> pastSteps = hour.takeSteps();
        flow.precede(pastSteps);

        MappedTable outboxTable = queue.outbox();
        OutboxBacklog unpublished = outboxTable == null
                ? null
                : outbox.refresh(
                        transaction -> OutboxReader.read(transaction, queue.jobs(), outboxTable, probe.seenAt()));
        // The outbox's past is read by its own key alone, which cannot tell one queue's rows from another's.
        readOutboxPast(hour, queue.jobs().isFiltered() ? null : outboxTable);

        ReadingBuilder parts = new ReadingBuilder(queue, tracking);
        Backlog backlog = parts.backlog();
        Breakdown breakdown = parts.breakdown(log, !intervals.isEmpty());
        Flow flowSoFar = flow.flow(backlog != null && backlog.size().value() > 0);
        Reading reading = new Reading(
                EpochSeconds.instant(probe.now()),
                probe.server(),
                parts.states(),
                parts.counts(),
                parts.otherValues(),
                parts.attempts(),
                backlog,
                outboxTable != null,
                unpublished,
                ReadingBuilder.tenants(breakdown, backlog),
                breakdown,
                flowSoFar,
                tracking.progress(),
                unseenQueue.describe(parts.hasJobs() || flowSoFar.arrived() > 0),
                tracking.certainty().blindSpot(),
                notes(queue, tracking),
                queue.doubts());

        if (queue.capabilities().slicesBy(Dimension.QUEUE) && backlog != null && trail.isDue(probe.now())) {
            trail.add(
                    probe.now(),
                    tracking,
                    scope == null ? breakdown : new ReadingBuilder(connection.whole(), tracking).breakdown(log, false));
        }
        return new Result(queue, reading, newPast(hour), pastSteps, budget.pollMillisPerSecond());
    }

    /** The lines as the last poll left them; empty if it failed. */
    Optional<Lines> lines() {
        return Optional.ofNullable(answered ? tracker : null)
                .map(jobs -> FollowedLines.of(lineLog, connection.queue(), jobs));
    }

    private @Nullable List<ChartSample> newPast(RecentPast hour) {
        List<ChartSample> reconstructed = hour.takeSamples();
        if (reconstructed == null && !justChosen) {
            return null;
        }
        justChosen = false;
        return QueueTrail.join(reconstructed == null ? List.of() : reconstructed, beforeChoice);
    }

    private List<String> notes(MappedQueue queue, JobTracker tracking) {
        List<String> notes = new ArrayList<>(queue.notes());
        notes.addAll(tracking.certainty().notes());
        if (tracking.certainty().missesQuickJobs(queue.jobs().scope() != null)) {
            notes.add("Jobs that come and go between two polls are not seen here, so the true rates may be higher.");
        }
        if (queue.capabilities().slicesBy(Dimension.TENANT)
                && !tracking.queries().reads(Dimension.TENANT)) {
            notes.add("Tenants could not be read, since the documents table is locked.");
        }
        notes.addAll(queue.outbox() == null ? List.of() : outbox.notes());
        return List.copyOf(notes);
    }

    private void readOutboxPast(RecentPast hour, @Nullable MappedTable outboxTable) {
        if (!outboxPastRead
                && outboxTable != null
                && outboxTable.has(Field.KEY)
                && budget.allows(QueryBudget.Work.SPARE)) {
            outboxPastRead = true;
            outboxPast.refresh(transaction -> {
                hour.readOutbox(transaction, outboxTable);
                return true;
            });
        }
    }

    private ServerProbe trackOrRecover() {
        // Taken before the poll's snapshot, so that it sees those changes.
        written.addAll(connection.takeWritten());
        try {
            ServerProbe probe = null;
            while (probe == null) {
                AccessPaths ways = refit();
                probe = connection.database().poll(transaction -> track(transaction, ways));
            }
            timeouts = 0;
            return probe;
        } catch (DatabaseException failure) {
            switch (failure.kind()) {
                case TOO_SLOW ->
                    cautiousUntil =
                            ++timeouts < TIMEOUTS_BEFORE_CAUTION ? cautiousUntil : budget.seconds() + REFIT_SECONDS;
                case SCHEMA_CHANGED, NO_RIGHT, OTHER -> forgetFit();
                default -> {}
            }
            throw failure;
        }
    }

    private void forgetFit() {
        refitAt = Double.NEGATIVE_INFINITY;
        paths = null;
    }

    /** Fits the mapping again when that is due, so that a migration or a new index takes effect while Weir stays open. */
    private AccessPaths refit() {
        if (budget.seconds() >= refitAt) {
            try {
                connection.database().poll(connection::refit);
            } catch (DatabaseException failure) {
                // Refitting also reads the tables beside the jobs, and a lock on one of those need not stop the counts.
                if (failure.kind() != DatabaseException.Kind.LOCKED || paths == null) {
                    throw failure;
                }
            }
            refitAt = budget.seconds() + REFIT_SECONDS;
        }
        MappedTable jobs = connection.whole().jobs();
        if (paths == null || pathsTo == null || !pathsTo.readsAlike(jobs)) {
            pathsTo = jobs;
            lookups = Lookups.of(connection.database(), jobs);
            paths = AccessPaths.of(connection.database(), jobs);
            fitted = null;
        }
        return paths;
    }

    /** Null if the poll must be run again, since the tables have changed, or the documents or the lag cannot be read. */
    private @Nullable ServerProbe track(Transaction transaction, AccessPaths ways) {
        MappedQueue whole = connection.whole();
        boolean withDocuments = budget.seconds() >= withoutDocumentsUntil;
        boolean probed = false;
        boolean asksForLag = !lag.isRefused();
        try {
            ServerProbe probe = ServerProbe.take(transaction, whole, lookups, lag);
            probed = true;
            if (fitted != null && probe.showsMigrationSince(fitted)) {
                forgetFit();
                return null;
            }
            fitted = probe;

            JobTracker current = tracker;
            if (current == null
                    || !current.canFollow(probe)
                    || !current.queries().readsAlike(whole, withDocuments)) {
                current = startOver(new JobQueries(whole, withDocuments), ways, probe);
            }
            current.use(ways);
            current.expectChanges(written);
            written.clear();
            current.poll(transaction, probe, budget.seconds() < cautiousUntil);
            return probe;
        } catch (RuntimeException failure) {
            if (asksForLag && lag.isRefused()) {
                return null;
            }
            if (probed
                    && withDocuments
                    && !Objects.equals(whole.tableOf(Field.TENANT), whole.jobs())
                    && Transaction.isLockTimeout(failure)) {
                withoutDocumentsUntil = budget.seconds() + REFIT_SECONDS;
                return null;
            }
            throw failure;
        } finally {
            budget.recordPoll(transaction);
        }
    }

    private JobTracker startOver(JobQueries queries, AccessPaths ways, ServerProbe probe) {
        if (past == null || Double.isNaN(lastPollAt)) {
            past = new RecentPast(connection.whole(), connection.queue(), probe.now());
        } else {
            past.close();
            flow.loseTrack();
            log.clear();
        }
        tracker = new JobTracker(queries, ways, limits, budget, past, probe);
        return tracker;
    }
}
