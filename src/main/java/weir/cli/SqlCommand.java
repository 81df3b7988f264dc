package weir.cli;

import picocli.CommandLine.Command;
import weir.service.QueueService;

@Command(name = "sql", description = "Prints the SQL that each action would run on the queue. Changes nothing.")
final class SqlCommand extends SourceCommand implements Runnable {

    @Override
    public void run() {
        try (QueueService queue = openQueue()) {
            out().println(queue.actions().sql());
            queue.actions()
                    .fingerprint()
                    .ifPresent(fingerprint ->
                            out().println("-- To let an action run this, give it: --trust-mapping " + fingerprint));
        }
    }
}
