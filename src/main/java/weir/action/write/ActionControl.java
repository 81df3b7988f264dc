package weir.action.write;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import weir.action.journal.ActionOutcome;
import weir.model.UsageException;

/** Lets the caller pace a running action, follow its progress and stop it. */
public final class ActionControl {
    private final double perSecond;
    private final Consumer<ActionOutcome> progress;
    private final CountDownLatch stop = new CountDownLatch(1);

    /**
     * Prepares to run one action.
     *
     * @param perSecond the most jobs to change in a second; infinite for no pacing
     * @param progress is called after each batch, on the action's thread
     */
    public ActionControl(double perSecond, Consumer<ActionOutcome> progress) {
        if (!(perSecond >= 0.01)) {
            throw new UsageException("The pace must be at least 0.01 jobs a second.");
        }
        this.perSecond = perSecond;
        this.progress = progress;
    }

    /** Ends the action after the batch that is under way. Any thread may call it. */
    public void stop() {
        stop.countDown();
    }

    /** A second's worth. */
    int maxJobsInBatch() {
        return (int) Math.max(1, perSecond);
    }

    /** Waits until the jobs of the last batch have had their time. False if the action is to stop. */
    boolean awaitTurn(int jobs, Duration sinceBatchBegan) {
        try {
            return !stop.await((long) (jobs / perSecond * 1e9) - sinceBatchBegan.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException closing) {
            // The interrupt is not restored: it would close the journal's channel while the stop is being recorded.
            return false;
        }
    }

    void report(ActionOutcome soFar) {
        progress.accept(soFar);
    }
}
