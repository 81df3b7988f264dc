package weir.cli;

import java.time.ZoneId;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.connect.Home;
import weir.connect.Profile;
import weir.mapping.Attachment;
import weir.monitor.Monitor;
import weir.queue.Headline;
import weir.queue.Snapshot;

@Command(name = "watch", description = "Prints a snapshot each second, one a line, also during an outage.")
final class WatchCommand extends SourceCommand implements Callable<Integer> {
    /** A reader that has stopped reading loses snapshots beyond these, instead of filling memory. */
    private static final int MOST_UNREAD = 600;

    @Option(names = "--json", description = "Print JSON lines.")
    private boolean json;

    @Mixin
    private final Stint stint = new Stint();

    WatchCommand(Home home) {
        super(home);
    }

    @Override
    public Integer call() throws InterruptedException {
        BlockingQueue<Snapshot> snapshots = new LinkedBlockingQueue<>(MOST_UNREAD);
        Set<String> told = new HashSet<>();
        Profile profile = profile();
        stint.begin();
        try (Attachment attachment = Monitor.attach(profile, locked -> {
                    print(locked);
                    return goesOn();
                });
                Monitor _ = Monitor.start(attachment, snapshots::offer)) {
            stint.begin();
            do {
                Snapshot snapshot = snapshots.take();
                print(snapshot);
                if (!json && snapshot.reading() != null) {
                    snapshot.reading().notes().stream()
                            .filter(told::add)
                            .forEach(note -> err().println("Note: " + note));
                }
            } while (goesOn());
        }
        return ExitCode.OK;
    }

    private void print(Snapshot snapshot) {
        ZoneId zone = ZoneId.systemDefault();
        out().println(
                        json
                                ? SnapshotJson.of(
                                        snapshot, Headline.of(snapshot, zone).sentence())
                                : new SnapshotText(snapshot, zone).line());
    }

    /** The output fails once its reader has gone, as at the end of "weir watch | head". */
    private boolean goesOn() {
        return !out().checkError() && stint.goesOn();
    }
}
