package weir.cli;

import java.time.Duration;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import weir.connect.Home;
import weir.connect.Profile;
import weir.mapping.Attachment;
import weir.monitor.Monitor;
import weir.queue.Headline;
import weir.queue.Snapshot;

@Command(name = "watch", description = "Prints a snapshot each second, one a line, also during an outage.")
final class WatchCommand implements Callable<Integer> {
    /** A reader that has stopped reading loses snapshots beyond these, instead of filling memory. */
    private static final int MOST_UNREAD = 600;

    private final Home home;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private final SourceOptions source = new SourceOptions();

    @Option(names = "--json", description = "Print JSON lines.")
    private boolean json;

    @Option(names = "--for", paramLabel = "DURATION", description = "Stop after this long, such as 60s or 1h30m.")
    private @Nullable Duration period;

    WatchCommand(Home home) {
        this.home = home;
    }

    @Override
    public Integer call() throws InterruptedException {

        BlockingQueue<Snapshot> snapshots = new LinkedBlockingQueue<>(MOST_UNREAD);
        Set<String> told = new HashSet<>();
        Profile profile = source.profile(home);
        long asked = System.nanoTime();
        try (Attachment attachment = Monitor.attach(profile, locked -> {
                    print(locked);
                    return goesOn(asked);
                });
                Monitor _ = Monitor.start(attachment, snapshots::offer)) {
            long began = System.nanoTime();

            do {
                Snapshot snapshot = snapshots.take();
                print(snapshot);
                if (!json && snapshot.reading() != null) {
                    snapshot.reading().notes().stream()
                            .filter(told::add)
                            .forEach(note -> command.commandLine().getErr().println("Note: " + note));
                }
            } while (goesOn(began));
        }
        return ExitCode.OK;
    }

    private void print(Snapshot snapshot) {
        ZoneId zone = ZoneId.systemDefault();
        command.commandLine()
                .getOut()
                .println(
                        json
                                ? SnapshotJson.of(
                                        snapshot, Headline.of(snapshot, zone).sentence())
                                : new SnapshotText(snapshot, zone).line());
    }

    /** The output fails once its reader has gone, as at the end of "weir watch | head". */
    private boolean goesOn(long began) {
        return !command.commandLine().getOut().checkError()
                && (period == null
                        || Duration.ofNanos(System.nanoTime() - began).compareTo(period) < 0);
    }
}
