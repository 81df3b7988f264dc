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

/** All that keeps a watched queue's history: it records the present and, once the table is counted, fills the past. */
public final class Recording implements AutoCloseable {
    /** Lets the watch settle, and the recorder write the seconds that the fill then leaves alone. */
    private static final int SNAPSHOTS_BEFORE_FILL = 5;

    private static final Duration RETRY_AFTER = Duration.ofMinutes(5);
    /** Long enough for the watch to fit the mapping to the new columns. */
    private static final Duration RETRY_AFTER_MIGRATION = Duration.ofSeconds(5);

    private final History history;
    private final Recorder recorder;
    private final Thread filler;
    private int counted;
    private volatile List<String> notes = List.of();
    private volatile @Nullable Double progress = 0.0;
    private volatile BackfillPace pace = BackfillPace.UNASKED;

    /** Takes the history over, to close it. */
    public Recording(History history, QueueConnection connection) {
        this(history, connection, _ -> {});
    }

    /** With something to put into history first, in the background. */
    public Recording(History history, QueueConnection connection, Consumer<Backfill> first) {
        this.history = history;
        recorder = new Recorder(history);
        filler = Thread.ofPlatform()
                .name("weir-fill")
                .daemon()
                .unstarted(() -> fill(new Backfill(history, connection), first));
    }

    public History history() {
        return history;
    }

    /** Never blocks. Snapshots must come from one thread. */
    public void accept(Snapshot snapshot) {
        recorder.accept(snapshot);
        if (snapshot.reading() != null && snapshot.reading().progress() >= 1 && ++counted == SNAPSHOTS_BEFORE_FILL) {
            filler.start();
        }
    }

    private void fill(Backfill fill, Consumer<Backfill> first) {
        try {
            for (int tries = 1; ; tries++) {
                Duration pause;
                try {
                    if (tries == 1) {
                        first.accept(fill);
                    }
                    notes = fill.fill(Instant.EPOCH, () -> pace, done -> progress = done);
                    return;
                } catch (DatabaseException failure) {
                    if (Thread.interrupted()) {
                        return;
                    }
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

    /** The fill goes faster while someone in the window waits for it. */
    public void setAwaited(boolean awaited) {
        pace = awaited ? BackfillPace.ON_SCREEN : BackfillPace.UNASKED;
    }

    /** How far the fill has come, from 0 to 1; null once it has ended or failed. */
    public @Nullable Double progress() {
        return progress;
    }

    /** Why nothing is being recorded, as a sentence; null while all is well. */
    public @Nullable String problem() {
        return recorder.problem();
    }

    /** Sentences on what the table cannot tell of the past, and on a fill under way if {@code passing}. */
    public List<String> notes(boolean passing) {
        List<String> all = new ArrayList<>(problem() == null ? notes : List.of());
        Optional.ofNullable(history.mergeProblem()).ifPresent(all::add);
        Double done = progress;
        if (passing && done != null) {
            all.add("Reconstructing the past from the table's timestamps: " + (int) (100 * done) + "%."
                    + (pace == BackfillPace.UNASKED ? " It goes faster while the Capacity screen is open." : ""));
        }
        return all;
    }

    @Override
    public void close() {
        filler.interrupt();
        try (history) {
            recorder.close();
        }
    }
}
