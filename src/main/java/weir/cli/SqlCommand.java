package weir.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;
import weir.action.ActionSql;
import weir.action.Trust;
import weir.connect.Home;
import weir.mapping.Attachment;

@Command(name = "sql", description = "Prints the SQL that each action would run on the queue. Changes nothing.")
final class SqlCommand implements Runnable {
    private final Home home;

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Mixin
    private SourceOptions source = new SourceOptions();

    SqlCommand(Home home) {
        this.home = home;
    }

    @Override
    public void run() {
        try (Attachment attachment = Attachment.open(source.profile(home))) {
            PrintWriter out = spec.commandLine().getOut();
            out.println(ActionSql.of(attachment.database(), attachment.queue()).text());
            if (attachment.origin() == Attachment.Origin.FILE
                    && attachment.queue().readOnly() == null) {
                out.println("-- To let an action run this, give it: --trust-mapping "
                        + Trust.fingerprint(attachment.queue().mapping()));
            }
        }
    }
}
