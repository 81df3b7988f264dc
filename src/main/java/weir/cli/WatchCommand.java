package weir.cli;

import java.time.ZoneId;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.db.saved.Profile;
import weir.model.Doubt;
import weir.model.Headline;
import weir.model.Snapshot;
import weir.service.QueueService;

@Command(name = "watch", description = "Prints a snapshot each second, one a line, also during an outage.")
final class WatchCommand extends SourceCommand implements Callable<Integer> {
    /** A reader that has stopped reading loses snapshots beyond these, instead of filling memory. */
    private static final int MAX_UNREAD = 600;

    @Option(names = "--json", description = "Print JSON lines.")
    private boolean json;

    @Mixin
    private final RunTimeOption runTime = new RunTimeOption();

    @Mixin
    private final TargetOption target = new TargetOption();

    @Override
    public Integer call() throws InterruptedException {
        BlockingQueue<Snapshot> snapshots = new LinkedBlockingQueue<>(MAX_UNREAD);
        Set<String> shownNotes = new HashSet<>();
        Profile profile = profile();
        BooleanSupplier waiting = runTime.fromNow();
        try (QueueService queue = QueueService.openWhenUnlocked(home(), profile, locked -> {
            print(locked);
            return goesOn(waiting);
        })) {
            queue.watcher().setTarget(target.value());
            queue.watcher().listen(snapshots::offer);
            BooleanSupplier watching = runTime.fromNow();
            do {
                Snapshot snapshot = snapshots.take();
                print(snapshot);
                if (!json && snapshot.reading() != null) {
                    Stream.concat(
                                    snapshot.reading().doubts().stream().map(Doubt::withCure),
                                    snapshot.reading().notes().stream())
                            .filter(shownNotes::add)
                            .forEach(note -> err().println("Note: " + note));
                }
            } while (goesOn(watching));
        }
        return ExitCode.OK;
    }

    private void print(Snapshot snapshot) {
        ZoneId zone = ZoneId.systemDefault();
        if (json) {
            out().println(Json.of(
                    SnapshotJson.of(snapshot, Headline.of(snapshot, zone).sentence())));
        } else {
            out().println(new SnapshotText(snapshot, zone).line());
        }
    }

    /** The output fails once its reader has gone, as at the end of "weir watch | head". */
    private boolean goesOn(BooleanSupplier timeLeft) {
        return !out().checkError() && timeLeft.getAsBoolean();
    }
}
