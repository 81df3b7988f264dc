package weir.cli;

import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import weir.mapping.NamedQueues;
import weir.mapping.QueueConnection;
import weir.store.AppFolders;
import weir.store.JsonFiles;

@Command(name = "queues", description = "Lists the named queues in a table, with what waits in each.")
final class QueuesCommand extends SourceCommand implements Runnable {

    @Option(names = "--json", description = "Print an array with an object for each queue.")
    private boolean json;

    QueuesCommand(AppFolders home) {
        super(home);
    }

    @Override
    public void run() {
        try (QueueConnection connection = attach()) {
            NamedQueues queues = connection.namedQueues();
            NamedQueues.Rest rest = queues.rest();
            if (json) {
                out().println(json(queues));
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

    private static ArrayNode json(NamedQueues queues) {
        ArrayNode all = JsonFiles.MAPPER.createArrayNode();
        queues.entries().forEach(entry -> counts(all.addObject().put("queue", entry.name()), entry));
        NamedQueues.Rest rest = queues.rest();
        if (rest != null) {
            counts(all.addObject().putNull("queue").put("other_queues", rest.queues()), rest.total());
        }
        return all;
    }

    private static void counts(ObjectNode node, NamedQueues.Entry entry) {
        node.put("queued", entry.queued())
                .put("scheduled", entry.scheduled())
                .put(
                        "oldest_wait_s",
                        entry.oldestWait() == null ? null : entry.oldestWait().toMillis() / 1000.0);
    }
}
