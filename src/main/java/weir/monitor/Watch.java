package weir.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import weir.connect.DatabaseException;
import weir.connect.Transaction;
import weir.mapping.Attachment;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.Backlog;
import weir.queue.Epoch;
import weir.queue.Flow;
import weir.queue.JobState;
import weir.queue.Rates;
import weir.queue.Reading;
import weir.queue.Sample;
import weir.queue.Tenants;
import weir.queue.Unpublished;
import weir.queue.UsageException;

/** Polls one queue, and keeps what must last from one poll to the next. One thread at a time may use it. */
final class Watch {
    /** Polls further apart than this have a gap between them, in the charts and in the rates. */
    static final double GAP_SECONDS = 4.5;

    private static final double REFIT_SECONDS = 60;
    private static final double RETRY_BEST_SECONDS = 900;
    private static final int TIMEOUTS_BEFORE_FALLBACK = 2;

    /**
     * What one poll found.
     *
     * @param trend the rates over the last minute
     * @param past the hour before the watch, whenever more of it has become known
     * @param pastSteps its completions, once: in the poll that has counted the whole table
     */
    record Result(
            Reading reading,
            @Nullable Rates trend,
            @Nullable List<Sample> past,
            List<Reconstruction.Step> pastSteps,
            double costMillisPerSecond) {}

    private record Counting(CensusChoice best, CensusChoice chosen, Census census, Past past, double since) {}

    private record Counted(Probe probe, Counting counting) {}

    private final Attachment attachment;
    private final Governor governor;
    private final FlowMeter flow = new FlowMeter();
    private final BacklogClock backlogClock = new BacklogClock();
    private final SideReading<Unpublished> outbox;
    private final SideReading<Tenants> tenants;
    private final SideReading<Boolean> outboxPast;

    private final UnseenQueue unseenQueue;
    private @Nullable Counting counting;
    private @Nullable Probe last;
    private double refitAt = Double.NEGATIVE_INFINITY;
    private double caughtUpAt = Double.NEGATIVE_INFINITY;
    private int timeouts;
    private boolean polled;
    private boolean outboxPastRead;

    /** The clock, in seconds, must be one that never jumps. */
    Watch(Attachment attachment, DoubleSupplier seconds) {
        this.attachment = attachment;
        this.governor = new Governor(seconds);
        this.outbox = new SideReading<>("The outbox", Governor.Lane.OUTBOX, attachment.database(), governor);
        this.tenants =
                new SideReading<>("The backlog by tenant", Governor.Lane.TENANTS, attachment.database(), governor);
        this.outboxPast = new SideReading<>("The outbox's past", Governor.Lane.SPARE, attachment.database(), governor);
        this.unseenQueue = new UnseenQueue(attachment, governor);
    }

    /** Throws {@link DatabaseException} or {@link UsageException} if the queue cannot be read; the next poll tries again. */
    Result poll() {
        Counted counted = countOrFallBack();
        Probe probe = counted.probe();
        Census census = counted.counting().census();
        Past past = counted.counting().past();
        MappedQueue queue = attachment.queue();
        MappedTable outboxTable = queue.outbox();

        Stock stock = census.stock();
        if (stock.bases().containsKey(JobState.SCHEDULED)) {
            flow.markScheduled(stock.all().sum(cell -> cell.state() == JobState.SCHEDULED));
        }
        Backlog backlog = backlogClock.measure(stock, queue.stuckBy());
        Unpublished unpublished = outboxTable == null
                ? null
                : outbox.refresh(
                        transaction -> OutboxWatch.read(transaction, queue.jobs(), outboxTable, probe.seenAt()));
        Tenants shares = queue.has(Field.TENANT)
                ? tenants.refresh(transaction -> TenantWatch.read(transaction, queue, probe.seenAt()))
                : null;
        // The outbox's past is read by its own key alone, which cannot tell one queue's rows from another's.
        recallOutbox(past, queue.jobs().isFiltered() ? null : outboxTable);
        List<Reconstruction.Step> pastSteps = past.takeSteps();
        flow.precede(pastSteps);
        Flow moved = flow.flow(backlog != null && backlog.size().value() > 0);

        List<String> notes = new ArrayList<>(queue.notes());
        notes.addAll(census.notes());
        notes.addAll(outboxTable == null ? List.of() : outbox.notes());
        notes.addAll(queue.has(Field.TENANT) ? tenants.notes() : List.of());
        StateCounts counts = new StateCounts(queue, stock);
        Reading reading = new Reading(
                Epoch.instant(probe.now()),
                probe.server(),
                counts.shown(),
                counts.byState(),
                counts.otherValues(),
                counts.byAttempt(),
                backlog,
                outboxTable != null,
                unpublished,
                shares,
                moved,
                census.progress(),
                unseenQueue.describe(stock.all().sum() + moved.arrived() > 0),
                List.copyOf(notes));
        return new Result(
                reading, flow.over(FlowMeter.LONG_SECONDS), past.takeSamples(), pastSteps, governor.millisPerSecond());
    }

    private void recallOutbox(Past past, @Nullable MappedTable outboxTable) {
        if (!outboxPastRead
                && outboxTable != null
                && outboxTable.has(Field.KEY)
                && governor.allows(Governor.Lane.SPARE)) {
            outboxPastRead = true;
            outboxPast.refresh(transaction -> {
                past.readOutbox(transaction, outboxTable);
                return true;
            });
        }
    }

    private Counted countOrFallBack() {
        try {
            Counted counted = attachment.database().poll(this::count);
            timeouts = 0;
            return counted;
        } catch (Census.Unsuited unsuited) {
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
                    if (counting != null && governor.seconds() >= refitAt) {
                        refitAt = governor.seconds() + REFIT_SECONDS;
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
            boolean due = governor.seconds() >= refitAt;
            if (due && polled) {
                // Before the probe, which would fail on a table or view that can no longer be read.
                attachment.refit(transaction);
            }
            polled = true;
            Probe probe = Probe.take(transaction, attachment.queue(), caughtUpAt);
            boolean migrated = last != null && probe.showsMigrationSince(last);
            if (migrated && !due) {
                attachment.refit(transaction);
            }
            if (Objects.equals(probe.server().lagSeconds(), 0.0)) {
                caughtUpAt = probe.now();
            }
            if (last != null && Math.abs(probe.now() - last.now()) > GAP_SECONDS) {
                flow.restart();
            }
            Counting current = counting;
            if (current == null || due || migrated) {
                current = chooseCensus(transaction, probe);
            }
            current.census().count(transaction, probe);
            last = probe;
            return new Counted(probe, current);
        } finally {
            governor.record(transaction);
        }
    }

    /** Chooses again, so that a migration or a new index takes effect while Weir stays open. */
    private Counting chooseCensus(Transaction transaction, Probe probe) {
        Counting current = counting;
        MappedQueue queue = attachment.queue();
        CensusChoice best = CensusChoice.best(transaction, queue);
        refitAt = governor.seconds() + REFIT_SECONDS;
        if (current == null) {
            return start(best, best, new Past(queue, probe.now()));
        }
        boolean retry =
                !current.chosen().equals(current.best()) && governor.seconds() - current.since() > RETRY_BEST_SECONDS;
        return (current.best().countsAlike(best) && !retry) ? current : start(best, best, current.past());
    }

    private void fallBack(String reason) {
        timeouts = 0;
        if (counting != null) {
            start(counting.best(), counting.chosen().fallback(reason), counting.past());
        }
    }

    private Counting start(CensusChoice best, CensusChoice chosen, Past past) {
        if (last != null) {
            flow.loseTrack();
        }
        if (counting != null && counting.census().progress() > 0) {
            past.close();
        }
        counting = new Counting(
                best, chosen, chosen.start(attachment.queue(), governor, flow, past), past, governor.seconds());
        return counting;
    }
}
