package weir.demo;

import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.demo.ServiceStatements.Claim;

/** One simulated worker: it claims a batch, parses page by page, and renews its leases while it works. */
final class Worker implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final long MAX_SLEEP_NANOS = 100_000_000;
    /** How much lost time a worker makes up for, so that a busy machine does not change its pace. */
    private static final long CATCH_UP_NANOS = 2_000_000_000L;

    private static final double RESTART_SECONDS = 1;
    private static final double ASK_AGAIN_SECONDS = 0.04;
    private static final double SLOW_FACTOR = 6;
    /** The share of documents that fail outright while OCR is down, and of pages in the others. */
    private static final double SHARE_NEEDING_OCR = 0.5;

    private enum Order {
        WORK,
        RETIRE,
        DIE
    }

    private final Channel channel;
    private final String name;
    private final ServiceStatements statements;
    private final OcrService ocr;
    private final WorkerSettings settings;
    private final Deque<Claim> held = new ConcurrentLinkedDeque<>();
    private volatile Order order = Order.WORK;
    private volatile boolean dead;
    private volatile boolean slow;
    /** When the work so far should have been done. */
    private long due;

    private long renewed;

    Worker(
            Channel channel,
            String name,
            ServiceStatements statements,
            OcrService ocr,
            WorkerSettings settings,
            long since) {
        this.channel = channel;
        this.name = name;
        this.statements = statements;
        this.ocr = ocr;
        this.settings = settings;
        this.due = since;
    }

    String name() {
        return name;
    }

    int jobsHeld() {
        return held.size();
    }

    boolean isDead() {
        return dead;
    }

    void setSlow(boolean slowed) {
        slow = slowed;
    }

    /** Hands its jobs back and stops. */
    void retire() {
        order = Order.RETIRE;
    }

    /** Stops as in a crash, without handing its jobs back. It first waits until it holds some. */
    void kill() {
        order = Order.DIE;
    }

    @Override
    public void run() {
        while (!isStopping()) {
            try {
                workOneBatch();
            } catch (JdbiException failure) {
                LOG.debug("{} lost the database", name, failure);
                crash();
            }
        }
        try {
            if (order == Order.RETIRE) {
                held.forEach(claim -> statements.handBack(claim, null));
            }
        } catch (JdbiException failure) {
            LOG.debug("{} leaves its leases to expire", name, failure);
        }
        dead = true;
    }

    private boolean isStopping() {
        return order == Order.RETIRE || (order == Order.DIE && !held.isEmpty());
    }

    private void workOneBatch() {
        renewed = System.nanoTime();
        held.addAll(statements.claim(channel, name));
        if (held.isEmpty()) {
            due = System.nanoTime();
            // A killed worker polls faster, to get a job before the others do.
            workFor(order == Order.DIE ? ASK_AGAIN_SECONDS : settings.idleSeconds());
        }
        while (!held.isEmpty() && parse(held.getFirst())) {
            held.pollFirst();
        }
    }

    /** False if the worker was stopped before it was through with the job. */
    private boolean parse(Claim claim) {
        UUID job = claim.job();
        DocumentFlaw flaw = settings.flaws() ? DocumentFlaw.of(job) : DocumentFlaw.NONE;
        if (claim.reclaimed() && claim.attempt() >= DocumentFlaw.LAST_ATTEMPT && flaw == DocumentFlaw.POISON) {
            statements.fail(claim, flaw.error(job, 0));
        } else if (claim.attempt() <= flaw.failedDownloads(job)) {
            statements.handBack(claim, flaw.error(job, 0));
        } else if (!awaitOcr() || !workFor(settings.openingSeconds())) {
            return false;
        } else if (flaw == DocumentFlaw.POISON) {
            crash();
        } else if (flaw.isUnreadable()) {
            statements.fail(claim, flaw.error(job, 0));
        } else if (needsBrokenOcr()) {
            statements.fail(
                    claim,
                    "No text layer, and OCR answered 502 Bad Gateway (request " + DocumentFlaw.request(job) + ")");
        } else {
            return parsePages(claim, flaw);
        }
        return true;
    }

    private boolean parsePages(Claim claim, DocumentFlaw flaw) {
        for (int page : claim.pages()) {
            if (!workFor(settings.pageSeconds())) {
                return false;
            }
            String error = pageError(claim, flaw, page);
            if (!statements.recordPage(claim, page, error)) {
                return true;
            }
            if (error != null) {
                break;
            }
        }
        statements.conclude(claim);
        return true;
    }

    private @Nullable String pageError(Claim claim, DocumentFlaw flaw, int page) {
        if (needsBrokenOcr()) {
            return "OCR answered 503 Service Unavailable for page " + page + " (request "
                    + DocumentFlaw.request(claim.job()) + ")";
        }
        boolean bad = page == flaw.badPage(claim.job(), claim.pages().getLast());
        return bad && claim.untried().contains(page) ? flaw.error(claim.job(), page) : null;
    }

    private boolean needsBrokenOcr() {
        return ocr.failing() && ThreadLocalRandom.current().nextDouble() < SHARE_NEEDING_OCR;
    }

    private boolean awaitOcr() {
        while (!ocr.admits()) {
            due = System.nanoTime();
            if (!workFor(ASK_AGAIN_SECONDS)) {
                return false;
            }
        }
        return true;
    }

    /** Drops its jobs, whose leases will expire, and restarts as if under a supervisor. */
    private void crash() {
        held.clear();
        due = System.nanoTime();
        workFor(RESTART_SECONDS);
    }

    /** Sleeps for about that long, less the time that the database has taken. False if the worker is to stop. */
    private boolean workFor(double seconds) {
        double varied = seconds
                * (slow && !held.isEmpty() ? SLOW_FACTOR : 1)
                * ThreadLocalRandom.current().nextDouble(0.5, 1.5);
        due = Math.max(due, System.nanoTime() - CATCH_UP_NANOS) + (long) (varied * 1e9);
        while (!isStopping()) {
            long now = System.nanoTime();
            if (!held.isEmpty() && now - renewed > settings.lease().toNanos() / 4) {
                renewed = now;
                statements.heartbeat(List.copyOf(held));
            }
            if (now >= due) {
                return true;
            }
            LockSupport.parkNanos(Math.min(due - now, MAX_SLEEP_NANOS));
        }
        return false;
    }
}
