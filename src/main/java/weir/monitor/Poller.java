package weir.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Backlog;
import weir.model.ChartSample;
import weir.model.DatabaseException;
import weir.model.Dimension;
import weir.model.EpochSeconds;
import weir.model.Field;
import weir.model.Flow;
import weir.model.JobState;
import weir.model.OutboxBacklog;
import weir.model.Rates;
import weir.model.Reading;
import weir.model.TenantBacklogs;
import weir.monitor.backfill.RecentPast;
import weir.monitor.backfill.Reconstruction;
import weir.monitor.rates.FlowMeter;
import weir.monitor.tracking.CountedJobs;
import weir.monitor.tracking.JobCounter;
import weir.monitor.tracking.OutboxReader;
import weir.monitor.tracking.ServerProbe;
import weir.scan.QueryBudget;

/**
 * Runs one poll of a queue: probes the server, counts the jobs, reads the optional measures and puts them in a reading.
 * It keeps the counter between polls, and replaces it after a migration or repeated timeouts. One thread at a time may
 * use it.
 */
public final class Poller {
    /** Polls further apart than this have a gap between them, in the charts and in the rates. */
    static final double GAP_SECONDS = 4.5;

    private static final double REFIT_SECONDS = 60;
    private static final double RETRY_BEST_STRATEGY_SECONDS = 900;
    private static final int TIMEOUTS_BEFORE_FALLBACK = 2;

    /**
     * What one poll found.
     *
     * @param trend the rates over the last minute
     * @param past the hour before polling began, whenever more of it has become known
     * @param pastSteps its completions, once: in the poll that has counted the whole table
     */
    public record Result(
            Reading reading,
            @Nullable Rates trend,
            @Nullable List<ChartSample> past,
            List<Reconstruction.Step> pastSteps,
            double costMillisPerSecond) {}

    /**
     * The counter in use.
     *
     * @param best the strategy that the indexes allow
     * @param chosen the one in use, which is a fallback if the best has failed
     * @param since when it was started, by the budget's clock
     */
    private record Counting(
            CountingStrategy best, CountingStrategy chosen, JobCounter counter, RecentPast past, double since) {}

    private record Counted(ServerProbe probe, Counting counting) {}

    private final QueueConnection connection;
    private final QueryBudget budget;
    private final FlowMeter flow = new FlowMeter();
    private final BacklogClock backlogClock = new BacklogClock();
    private final OptionalMeasure<OutboxBacklog> outbox;
    private final OptionalMeasure<TenantBacklogs> tenants;
    private final OptionalMeasure<Boolean> outboxPast;

    private final UnseenQueueCheck unseenQueue;
    private @Nullable Counting counting;
    private @Nullable ServerProbe lastProbe;
    private double refitAt = Double.NEGATIVE_INFINITY;
    /** When a standby was last seen with no lag. */
    private double caughtUpAt = Double.NEGATIVE_INFINITY;

    private int timeouts;
    private boolean polled;
    private boolean outboxPastRead;

    Poller(QueueConnection connection, QueryBudget budget) {
        this.connection = connection;
        this.budget = budget;
        this.outbox = new OptionalMeasure<>("The outbox", QueryBudget.Work.OUTBOX, connection.database(), budget);
        this.tenants =
                new OptionalMeasure<>("The backlog by tenant", QueryBudget.Work.TENANTS, connection.database(), budget);
        this.outboxPast =
                new OptionalMeasure<>("The outbox's past", QueryBudget.Work.SPARE, connection.database(), budget);
        this.unseenQueue = new UnseenQueueCheck(connection, budget);
    }

    /**
     * Throws {@link DatabaseException} or {@link weir.model.UsageException} if the queue cannot be read; the next poll
     * tries again.
     */
    Result poll() {
        Counted counted = countOrFallBack();
        ServerProbe probe = counted.probe();
        JobCounter counter = counted.counting().counter();
        RecentPast past = counted.counting().past();
        MappedQueue queue = connection.queue();
        MappedTable outboxTable = queue.outbox();

        CountedJobs countedJobs = counter.countedJobs();
        if (countedJobs.bases().containsKey(JobState.SCHEDULED)) {
            flow.markScheduled(countedJobs.all().sum(key -> key.state() == JobState.SCHEDULED));
        }
        Backlog backlog = backlogClock.measure(countedJobs, queue.capabilities().stuckBy());
        OutboxBacklog unpublished = outboxTable == null
                ? null
                : outbox.refresh(
                        transaction -> OutboxReader.read(transaction, queue.jobs(), outboxTable, probe.seenAt()));
        TenantBacklogs tenantBacklogs = queue.capabilities().slicesBy(Dimension.TENANT)
                ? tenants.refresh(transaction -> TenantBacklogReader.read(transaction, queue, probe.seenAt()))
                : null;
        // The outbox's past is read by its own key alone, which cannot tell one queue's rows from another's.
        readOutboxPast(past, queue.jobs().isFiltered() ? null : outboxTable);
        List<Reconstruction.Step> pastSteps = past.takeSteps();
        flow.precede(pastSteps);
        Flow flowSoFar = flow.flow(backlog != null && backlog.size().value() > 0);

        List<String> notes = new ArrayList<>(queue.notes());
        notes.addAll(counter.notes());
        notes.addAll(outboxTable == null ? List.of() : outbox.notes());
        notes.addAll(queue.capabilities().slicesBy(Dimension.TENANT) ? tenants.notes() : List.of());
        StateCounts counts = new StateCounts(queue, countedJobs);
        Reading reading = new Reading(
                EpochSeconds.instant(probe.now()),
                probe.server(),
                counts.shown(),
                counts.byState(),
                counts.otherValues(),
                counts.byAttempt(),
                backlog,
                outboxTable != null,
                unpublished,
                tenantBacklogs,
                flowSoFar,
                counter.progress(),
                unseenQueue.describe(countedJobs.all().sum() + flowSoFar.arrived() > 0),
                List.copyOf(notes));
        return new Result(
                reading,
                flow.over(FlowMeter.LONG_SECONDS),
                past.takeSamples(),
                pastSteps,
                budget.pollMillisPerSecond());
    }

    private void readOutboxPast(RecentPast past, @Nullable MappedTable outboxTable) {
        if (!outboxPastRead
                && outboxTable != null
                && outboxTable.has(Field.KEY)
                && budget.allows(QueryBudget.Work.SPARE)) {
            outboxPastRead = true;
            outboxPast.refresh(transaction -> {
                past.readOutbox(transaction, outboxTable);
                return true;
            });
        }
    }

    /** Counts, and changes to a cheaper strategy if the table does not suit this one or it keeps timing out. */
    private Counted countOrFallBack() {
        try {
            Counted counted = connection.database().poll(this::count);
            timeouts = 0;
            return counted;
        } catch (JobCounter.Unsuited unsuited) {
            fallBack(String.valueOf(unsuited.getMessage()));
            return countOrFallBack();
        } catch (DatabaseException failure) {
            switch (failure.kind()) {
                case TOO_SLOW -> {
                    if (++timeouts >= TIMEOUTS_BEFORE_FALLBACK) {
                        fallBack("larger queries took too long");
                    }
                }
                case LOCKED -> {
                    // Refitting also reads the tables beside the jobs, and a lock on one of those need not stop the
                    // counts.
                    if (counting != null && budget.seconds() >= refitAt) {
                        refitAt = budget.seconds() + REFIT_SECONDS;
                        return countOrFallBack();
                    }
                }
                case SCHEMA_CHANGED, NO_RIGHT, OTHER -> refitAt = Double.NEGATIVE_INFINITY;
                default -> {}
            }
            throw failure;
        }
    }

    private Counted count(Transaction transaction) {
        try {
            boolean refitDue = budget.seconds() >= refitAt;
            if (refitDue && polled) {
                // Before the probe, which would fail on a table or view that can no longer be read.
                connection.refit(transaction);
            }
            polled = true;
            ServerProbe probe = ServerProbe.take(transaction, connection.queue(), caughtUpAt);
            boolean migrated = lastProbe != null && probe.showsMigrationSince(lastProbe);
            if (migrated && !refitDue) {
                connection.refit(transaction);
            }
            if (Objects.equals(probe.server().lagSeconds(), 0.0)) {
                caughtUpAt = probe.now();
            }
            if (lastProbe != null && Math.abs(probe.now() - lastProbe.now()) > GAP_SECONDS) {
                flow.restart();
            }
            Counting current = counting;
            if (current == null || refitDue || migrated) {
                current = chooseCounter(transaction, probe);
            }
            current.counter().count(transaction, probe);
            lastProbe = probe;
            return new Counted(probe, current);
        } finally {
            budget.recordPoll(transaction);
        }
    }

    /** Chooses again, so that a migration or a new index takes effect while Weir stays open. */
    private Counting chooseCounter(Transaction transaction, ServerProbe probe) {
        Counting current = counting;
        MappedQueue queue = connection.queue();
        CountingStrategy best = CountingStrategy.best(transaction, queue);
        refitAt = budget.seconds() + REFIT_SECONDS;
        if (current == null) {
            return start(best, best, new RecentPast(queue, probe.now()));
        }
        boolean retry = !current.chosen().equals(current.best())
                && budget.seconds() - current.since() > RETRY_BEST_STRATEGY_SECONDS;
        return (current.best().countsAlike(best) && !retry) ? current : start(best, best, current.past());
    }

    private void fallBack(String reason) {
        timeouts = 0;
        if (counting != null) {
            start(counting.best(), counting.chosen().fallback(reason), counting.past());
        }
    }

    private Counting start(CountingStrategy best, CountingStrategy chosen, RecentPast past) {
        if (lastProbe != null) {
            flow.loseTrack();
        }
        if (counting != null && counting.counter().progress() > 0) {
            past.close();
        }
        counting = new Counting(
                best, chosen, chosen.start(connection.queue(), budget, flow, past), past, budget.seconds());
        return counting;
    }
}
