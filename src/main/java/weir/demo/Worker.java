package weir.demo;

import java.util.Deque;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.demo.ServiceStatements.Claim;

/** One parser process: it claims a batch, parses page by page, and renews its leases while it waits. */
final class Worker implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final long NAP_NANOS = 100_000_000;
    /** How much lost time a worker makes up for, so that a busy machine does not change its pace. */
    private static final long CATCH_UP_NANOS = 2_000_000_000L;

    private static final double RESTART_SECONDS = 1;
    private static final double ASK_AGAIN_SECONDS = 0.04;
    /** The share of documents that fail outright while OCR is down, and of pages in the others. */
    private static final double SCANNED = 0.5;

    private enum Order {
        WORK,
        RETIRE,
        DIE
    }

    private final String name;
    private final ServiceStatements ledger;
    private final OcrService ocr;
    private final WorkerSettings pace;
    private final Deque<Claim> held = new ConcurrentLinkedDeque<>();
    private volatile Order order = Order.WORK;
    private volatile boolean dead;
    /** When the work so far should have been done. */
    private long due;

    private long renewed;

    Worker(String name, ServiceStatements ledger, OcrService ocr, WorkerSettings pace, long since) {
        this.name = name;
        this.ledger = ledger;
        this.ocr = ocr;
        this.pace = pace;
        this.due = since;
    }

    static String name(int number) {
        return "parser-" + number;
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

    /** Hands its jobs back and stops. */
    void retire() {
        order = Order.RETIRE;
    }

    /** Stops without a word, as soon as it has leases to leave behind. */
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
                held.forEach(claim -> ledger.handBack(claim, null));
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
        held.addAll(ledger.claim(name));
        if (held.isEmpty()) {
            due = System.nanoTime();
            // A doomed worker hurries, to get a job before the others do.
            spend(order == Order.DIE ? ASK_AGAIN_SECONDS : pace.idleSeconds());
        }
        while (!held.isEmpty() && parse(held.getFirst())) {
            held.pollFirst();
        }
    }

    /** False if the worker was stopped before it was through with the job. */
    private boolean parse(Claim claim) {
        UUID job = claim.job();
        DocumentFlaw flaw = pace.flaws() ? DocumentFlaw.of(job) : DocumentFlaw.NONE;
        if (claim.reclaimed() && claim.attempt() >= DocumentFlaw.LAST_ATTEMPT && flaw == DocumentFlaw.POISON) {
            ledger.fail(claim, flaw.error(job, 0));
        } else if (claim.attempt() <= flaw.failedDownloads(job)) {
            ledger.handBack(claim, flaw.error(job, 0));
        } else if (!awaitOcr() || !spend(pace.openingSeconds())) {
            return false;
        } else if (flaw == DocumentFlaw.POISON) {
            crash();
        } else if (flaw.isUnreadable()) {
            ledger.fail(claim, flaw.error(job, 0));
        } else if (needsBrokenOcr()) {
            ledger.fail(
                    claim,
                    "No text layer, and OCR answered 502 Bad Gateway (request " + DocumentFlaw.request(job) + ")");
        } else {
            return parsePages(claim, flaw);
        }
        return true;
    }

    private boolean parsePages(Claim claim, DocumentFlaw flaw) {
        for (int page : claim.pages()) {
            if (!spend(pace.pageSeconds())) {
                return false;
            }
            String error = pageError(claim, flaw, page);
            if (!ledger.recordPage(claim, page, error)) {
                return true;
            }
            if (error != null) {
                break;
            }
        }
        ledger.conclude(claim);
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
        return ocr.failing() && ThreadLocalRandom.current().nextDouble() < SCANNED;
    }

    private boolean awaitOcr() {
        while (!ocr.admits()) {
            due = System.nanoTime();
            if (!spend(ASK_AGAIN_SECONDS)) {
                return false;
            }
        }
        return true;
    }

    /** Forgets its jobs, whose leases will expire, and comes back as a supervisor would bring it. */
    private void crash() {
        held.clear();
        due = System.nanoTime();
        spend(RESTART_SECONDS);
    }

    /** Lets about that much time pass, less what the database has taken. False if the worker is to stop. */
    private boolean spend(double seconds) {
        double varied = seconds * ThreadLocalRandom.current().nextDouble(0.5, 1.5);
        due = Math.max(due, System.nanoTime() - CATCH_UP_NANOS) + (long) (varied * 1e9);
        while (!isStopping()) {
            long now = System.nanoTime();
            if (!held.isEmpty() && now - renewed > pace.lease().toNanos() / 4) {
                renewed = now;
                ledger.heartbeat(held);
            }
            if (now >= due) {
                return true;
            }
            LockSupport.parkNanos(Math.min(due - now, NAP_NANOS));
        }
        return false;
    }
}
