package weir.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.node.ArrayNode;
import weir.connect.Home;
import weir.connect.JsonFiles;
import weir.mapping.Attachment;
import weir.mapping.NamedQueues;

@Command(name = "queues", description = "Lists the named queues in a table, with what waits in each.")
final class QueuesCommand implements Runnable {
    private static final int WIDEST_NAME = 60;

    private final Home home;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Mixin
    private SourceOptions source = new SourceOptions();

    @Option(names = "--json", description = "Prints an array with an object for each queue.")
    private boolean json;

    QueuesCommand(Home home) {
        this.home = home;
    }

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        try (Attachment attachment = Attachment.open(source.profile(home))) {
            NamedQueues queues = attachment.namedQueues();
            if (json) {
                out.println(json(queues));
            } else if (queues.entries().isEmpty()) {
                out.println("The table holds no jobs.");
            } else {
                int width = queues.entries().stream()
                        .mapToInt(entry -> Math.clamp(entry.name().length(), 1, WIDEST_NAME))
                        .max()
                        .orElseThrow();
                queues.entries()
                        .forEach(entry -> out.println(("%-" + width + "s  %s")
                                .formatted(FindCommand.printable(entry.name()), entry.describe())));
            }
            if (!queues.complete()) {
                spec.commandLine().getErr().println(NamedQueues.INCOMPLETE);
            }
        }
    }

    private static ArrayNode json(NamedQueues queues) {
        ArrayNode all = JsonFiles.MAPPER.createArrayNode();
        for (NamedQueues.Entry entry : queues.entries()) {
            all.addObject()
                    .put("queue", entry.name())
                    .put("queued", entry.queued())
                    .put("scheduled", entry.scheduled())
                    .put(
                            "oldest_wait_s",
                            entry.oldestWait() == null
                                    ? null
                                    : entry.oldestWait().toMillis() / 1000.0);
        }
        return all;
    }
}
