package weir.cli;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weir.model.Headline;
import weir.model.Snapshot;
import weir.service.QueueService;

@Command(name = "status", description = "Prints one complete snapshot of a queue.")
final class StatusCommand extends SourceCommand implements Callable<Integer> {

    @Option(names = "--json", description = "Print one line of JSON.")
    private boolean json;

    @Option(
            names = "--for",
            paramLabel = "DURATION",
            description = "Watch this long first, for rates and a verdict on a table with no finish time.")
    private Duration period = Duration.ZERO;

    @Mixin
    private final TargetOption target = new TargetOption();

    @Override
    public Integer call() throws InterruptedException {
        ZoneId zone = ZoneId.systemDefault();
        try (QueueService queue = openQueue()) {
            Snapshot snapshot = queue.snapshot(period, target.value());
            Headline headline = headline(snapshot, zone);
            if (json) {
                out().println(Json.of(SnapshotJson.of(snapshot, headline.sentence())));
            } else {
                String place = queue.description().title() + " in "
                        + queue.profile().source().describe() + " ("
                        + queue.encryption().describe() + ")";
                new SnapshotText(snapshot, zone)
                        .report(place, headline, Objects.requireNonNull(snapshot.reading()))
                        .forEach(out()::println);
            }
        }
        return ExitCode.OK;
    }

    /** Nothing is still being measured once the command has ended, so it says how to get a verdict. */
    private Headline headline(Snapshot snapshot, ZoneId zone) {
        Headline headline = Headline.of(snapshot, zone);
        String cure = period.isZero()
                ? " One reading of this table cannot tell more: add --for 20s"
                : " Give --for a longer time";
        return headline.label().equals(Headline.MEASURING)
                ? new Headline("NO VERDICT", headline.sentence() + cure + ", or use \"weir watch\".", false)
                : headline;
    }
}
