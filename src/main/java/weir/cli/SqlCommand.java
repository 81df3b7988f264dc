package weir.cli;

import picocli.CommandLine.Command;
import weir.action.TrustedMappings;
import weir.action.write.ActionSqlText;
import weir.mapping.QueueConnection;
import weir.store.AppFolders;

@Command(name = "sql", description = "Prints the SQL that each action would run on the queue. Changes nothing.")
final class SqlCommand extends SourceCommand implements Runnable {

    SqlCommand(AppFolders home) {
        super(home);
    }

    @Override
    public void run() {
        try (QueueConnection connection = attach()) {
            out().println(ActionSqlText.of(connection.database(), connection.queue())
                    .text());
            if (connection.origin() == QueueConnection.Origin.FILE
                    && connection.queue().readOnly() == null) {
                out().println("-- To let an action run this, give it: --trust-mapping "
                        + TrustedMappings.fingerprint(connection.queue().mapping()));
            }
        }
    }
}
