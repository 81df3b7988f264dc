package weir.history;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.model.Snapshot;

/** Keeps a watched queue's history. It records the present and, once the table is counted, backfills the past. */
public final class Recording implements AutoCloseable {
    /** The backfill reconstructs up to the recorder's first second, so it waits for that, but no longer than this. */
    private static final int SNAPSHOTS_BEFORE_FILL = 8;

    private static final Duration RETRY_AFTER = Duration.ofMinutes(5);
    /** Long enough for the monitor to resolve the mapping against the new columns. */
    private static final Duration RETRY_AFTER_MIGRATION = Duration.ofSeconds(5);

    private final History history;
    private final Recorder recorder;
    private final Thread backfillThread;
    private int countedSnapshots;
    private volatile List<String> notes = List.of();
    private volatile @Nullable Double progress = 0.0;
    private volatile boolean failed;
    private volatile BackfillPace pace = BackfillPace.UNASKED;

    /** Takes the history over, to close it. */
    public Recording(History history, QueueConnection connection) {
        this(history, connection, _ -> {});
    }

    /** Runs {@code first} in the background before the backfill, as the demo does to add its simulated past. */
    public Recording(History history, QueueConnection connection, Consumer<Backfill> first) {
        this(history, connection, first, () -> history);
    }

    private Recording(History history, QueueConnection connection, Consumer<Backfill> first, FillTarget target) {
        this.history = history;
        recorder = new Recorder(history);
        backfillThread =
                Thread.ofPlatform().name("weir-fill").daemon().unstarted(() -> fill(target, connection, first));
    }

    /** Waits until the past is to be reconstructed, and gives the history that it goes in. */
    public interface FillTarget {
        History await() throws InterruptedException;
    }

    /** Records the present in one history and backfills another, as a team's recorder does. */
    public static Recording filling(FillTarget target, History history, QueueConnection connection) {
        return new Recording(history, connection, _ -> {}, target);
    }

    public History history() {
        return history;
    }

    /** Never blocks. Snapshots must come from one thread. */
    public void accept(Snapshot snapshot) {
        recorder.accept(snapshot);
        if (snapshot.reading() != null
                && snapshot.reading().progress() >= 1
                && (++countedSnapshots >= SNAPSHOTS_BEFORE_FILL || recorder.hasWritten())
                && backfillThread.getState() == Thread.State.NEW) {
            backfillThread.start();
        }
    }

    private void fill(FillTarget target, QueueConnection connection, Consumer<Backfill> first) {
        try {
            Backfill fill = new Backfill(target.await(), connection);
            for (int tries = 1; ; tries++) {
                Duration pause;
                try {
                    if (tries == 1) {
                        first.accept(fill);
                    }
                    notes = fill.fill(Instant.EPOCH, () -> pace, done -> progress = done);
                    failed = false;
                    return;
                } catch (DatabaseException failure) {
                    if (Thread.interrupted()) {
                        return;
                    }
                    failed = true;
                    notes = List.of("Reconstructing the past failed, and will be tried again. " + failure.getMessage());
                    pause = failure.kind() == DatabaseException.Kind.SCHEMA_CHANGED
                            ? RETRY_AFTER_MIGRATION
                            : RETRY_AFTER;
                } finally {
                    progress = null;
                }
                Thread.sleep(pause.multipliedBy((long) tries * tries));
            }
        } catch (InterruptedException | CancellationException closed) {
            Thread.currentThread().interrupt();
        }
    }

    /** The backfill goes faster while someone in the window waits for it. */
    public void setAwaited(boolean awaited) {
        pace = awaited ? BackfillPace.ON_SCREEN : BackfillPace.UNASKED;
    }

    /** How far the backfill has come, from 0 to 1; null once it has ended or failed. */
    public @Nullable Double progress() {
        return progress;
    }

    /** Whether the backfill has failed, and not succeeded since. */
    public boolean backfillFailed() {
        return failed;
    }

    /** Why nothing is being recorded, as a sentence; null while all is well. */
    public @Nullable String problem() {
        return recorder.problem();
    }

    /** Sentences on what the table cannot tell of the past, and on a backfill under way if {@code withProgress}. */
    public List<String> notes(boolean withProgress) {
        List<String> all = new ArrayList<>(problem() == null ? notes : List.of());
        Optional.ofNullable(history.mergeProblem()).ifPresent(all::add);
        Double done = progress;
        if (withProgress && done != null) {
            all.add("Reconstructing the past from the table's timestamps: " + (int) (100 * done) + "%."
                    + (pace == BackfillPace.UNASKED ? " It goes faster while the Capacity screen is open." : ""));
        }
        return all;
    }

    /** Writes the last seconds, and leaves the history open. */
    public void end() {
        backfillThread.interrupt();
        recorder.close();
    }

    @Override
    public void close() {
        try (history) {
            end();
        }
    }
}
