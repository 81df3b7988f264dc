package weir.cli;

import picocli.CommandLine.Command;
import weir.action.ActionSql;
import weir.action.Trust;
import weir.connect.Home;
import weir.mapping.Attachment;

@Command(name = "sql", description = "Prints the SQL that each action would run on the queue. Changes nothing.")
final class SqlCommand extends SourceCommand implements Runnable {

    SqlCommand(Home home) {
        super(home);
    }

    @Override
    public void run() {
        try (Attachment attachment = attach()) {
            out().println(ActionSql.of(attachment.database(), attachment.queue())
                    .text());
            if (attachment.origin() == Attachment.Origin.FILE
                    && attachment.queue().readOnly() == null) {
                out().println("-- To let an action run this, give it: --trust-mapping "
                        + Trust.fingerprint(attachment.queue().mapping()));
            }
        }
    }
}
