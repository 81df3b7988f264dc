package weir.demo;

import io.zonky.test.db.postgres.util.LinuxUtils;
import java.io.IOException;
import java.io.Writer;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weir.model.DatabaseException;
import weir.model.DatabaseException.Kind;

/** Runs PostgreSQL's programs on one server's folder, untouched by the user's own PG* variables. */
record PostgresPrograms(Path bin, ServerFolder folder) {
    private static final int LINES_QUOTED = 3;

    ProcessBuilder command(String name, String... arguments) {
        // PostgreSQL refuses to run as root. In a new user namespace, root appears as the user "nobody".
        List<String> command = new ArrayList<>(LinuxUtils.isUnshareAvailable() ? List.of("unshare", "-U") : List.of());
        command.add(bin.resolve(name).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(folder.log().toFile()));
        builder.environment().keySet().removeIf(variable -> variable.startsWith("PG"));
        builder.environment().put("PGDATA", folder.data().toString());
        builder.environment().put("LC_ALL", "C");
        return builder;
    }

    /** Runs a program to its end, while the server is down. */
    void run(String input, String name, String... arguments) throws IOException {
        Process process = command(name, arguments).start();
        folder.watch(process);
        try (Writer pipe = process.outputWriter(StandardCharsets.UTF_8)) {
            pipe.write(input);
        }
        int exit = process.onExit().join().exitValue();
        folder.watch(null);
        if (exit != 0) {
            throw failure();
        }
    }

    DatabaseException failure() throws IOException {
        List<String> log = Files.readAllLines(folder.log(), StandardCharsets.ISO_8859_1);
        List<String> last = log.subList(Math.max(0, log.size() - LINES_QUOTED), log.size());
        return new DatabaseException(
                Kind.OTHER, "The embedded PostgreSQL did not start. It said: " + String.join(" ", last));
    }
}
