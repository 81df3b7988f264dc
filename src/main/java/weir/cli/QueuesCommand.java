package weir.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.mapping.NamedQueues;
import weir.service.QueueService;

@Command(name = "queues", description = "Lists the named queues in a table, with what waits in each.")
final class QueuesCommand extends SourceCommand implements Runnable {

    @Option(names = "--json", description = "Print an array with an object for each queue.")
    private boolean json;

    @Override
    public void run() {
        try (QueueService queue = openQueue()) {
            NamedQueues queues = queue.namedQueues();
            NamedQueues.Rest rest = queues.rest();
            if (json) {
                out().println(Json.of(json(queues)));
            } else if (queues.entries().isEmpty() && rest == null) {
                out().println("The table holds no jobs.");
            } else {
                TextColumns.aligned(Stream.concat(
                                        queues.entries().stream(),
                                        Stream.ofNullable(rest).map(NamedQueues.Rest::total))
                                .map(entry -> TextColumns.row(entry.name(), entry.describe()))
                                .toList())
                        .forEach(out()::println);
            }
            if (!queues.complete()) {
                err().println(NamedQueues.INCOMPLETE);
            }
        }
    }

    /** The last one may stand for all the queues that are not listed: it has no name, and says how many they are. */
    record QueueJson(
            @Nullable String queue,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long otherQueues,

            long queued,
            long scheduled,
            @Nullable Double oldestWaitS) {
        static QueueJson of(@Nullable String name, @Nullable Long otherQueues, NamedQueues.Entry entry) {
            Duration wait = entry.oldestWait();
            return new QueueJson(
                    name,
                    otherQueues,
                    entry.queued(),
                    entry.scheduled(),
                    wait == null ? null : wait.toMillis() / 1000.0);
        }
    }

    private static List<QueueJson> json(NamedQueues queues) {
        return Stream.concat(
                        queues.entries().stream().map(entry -> QueueJson.of(entry.name(), null, entry)),
                        Stream.ofNullable(queues.rest()).map(rest -> QueueJson.of(null, rest.queues(), rest.total())))
                .toList();
    }
}
