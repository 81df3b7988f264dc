package weir.testing;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import weir.cli.WeirCommand;
import weir.store.AppFolders;

/** One run of the command line, in this JVM. */
public record Cli(int exitCode, String out, String err) {
    public static Cli run(Path home, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = WeirCommand.commandLine(
                        AppFolders.in(home),
                        opening -> {
                            throw new AssertionError("Opened the window on " + opening);
                        },
                        args)
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(args);
        return new Cli(exitCode, out.toString(), err.toString());
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(out);
    }

    public List<JsonNode> jsonLines() {
        return out.lines().map(JsonMapper.shared()::readTree).toList();
    }
}
