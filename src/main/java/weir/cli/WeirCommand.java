package weir.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import weir.action.rules.ActionType;
import weir.jobs.link.WeirLink;
import weir.model.DatabaseException;
import weir.model.Durations;
import weir.model.ResourceShortage;
import weir.model.UsageException;
import weir.secrets.Secrets;
import weir.service.OpenRequest;
import weir.service.WeirVersion;
import weir.store.AppFolders;

/** The {@code weir} command: it opens the window, lists the other commands, and turns a failure into a message. */
@Command(
        name = "weir",
        description =
                "A dashboard for job queues kept in PostgreSQL. With no command, or with a weir:// link, opens the window.",
        mixinStandardHelpOptions = true,
        versionProvider = WeirCommand.Version.class,
        scope = ScopeType.INHERIT)
public record WeirCommand(AppFolders home, Consumer<OpenRequest> window) implements Runnable {
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {WeirVersion.text()};
        }
    }

    /**
     * Returns the exit status.
     *
     * @param window passed in so that other commands never load JavaFX; it returns when the window has closed
     */
    public static int execute(AppFolders home, Consumer<OpenRequest> window, String... args) {
        if (args.length > 0 && args[0].equals("help")) {
            return execute(
                    home,
                    window,
                    Stream.concat(Stream.of(args).skip(1), Stream.of("--help"))
                            .distinct()
                            .toArray(String[]::new));
        }
        PrintWriter err = new PrintWriter(System.err, true, System.err.charset());
        try {
            if (args.length > 0 && WeirLink.isOne(args[0])) {
                // Whatever follows is ignored, so that a link which a browser splits cannot add options.
                window.accept(new OpenRequest.Link(WeirLink.parse(args[0])));
                return ExitCode.OK;
            }
            if (args.length > 0) {
                return checkOutput(commandLine(home, window, args).execute(args), err);
            }
            // With nothing to parse, the window need not wait for a parser.
            new WeirCommand(home, window).run();
            return ExitCode.OK;
        } catch (RuntimeException | OutOfMemoryError failure) {
            return failed(failure, err);
        }
    }

    /** Output that goes to a file on a full disk is lost in silence. A pipe that its reader has closed is no fault. */
    private static int checkOutput(int exitCode, PrintWriter err) {
        if (!System.out.checkError() || !Files.isRegularFile(Path.of("/dev/stdout"))) {
            return exitCode;
        }
        err.println("Weir could not write all of its output. The disk may be full.");
        return exitCode == ExitCode.OK ? ExitCode.SOFTWARE : exitCode;
    }

    /** With only the command that the arguments name, if they name one: reading a command's annotations is slow. */
    public static CommandLine commandLine(AppFolders home, Consumer<OpenRequest> window, String... args) {
        CommandLine weir = new CommandLine(new WeirCommand(home, window));
        Map<String, Supplier<Object>> commands = commandsByName();
        if (args.length > 0 && commands.containsKey(args[0])) {
            commands.keySet().retainAll(List.of(args[0]));
        }
        commands.values().forEach(command -> weir.addSubcommand(command.get()));
        return weir.setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Durations::parse)
                // JSON is UTF-8 whatever the locale, and a writer made this way notices when its pipe closes.
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                // A pasted search text or reason that starts with @ is not a file to read.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((wrong, _) -> wrongUsage(wrong))
                .setExecutionExceptionHandler((failure, command, _) -> failed(failure, command.getErr()));
    }

    /** In the order of the help. None is made until it is wanted. */
    private static Map<String, Supplier<Object>> commandsByName() {
        Map<String, Supplier<Object>> all = new LinkedHashMap<>();
        all.put("demo", DemoCommand::new);
        all.put("open", OpenCommand::new);
        all.put("status", StatusCommand::new);
        all.put("watch", WatchCommand::new);
        all.put("find", FindCommand::new);
        all.put("show", ShowCommand::new);
        all.put("queues", QueuesCommand::new);
        all.put("top", TopCommand::new);
        for (ActionType type : ActionType.values()) {
            all.put(type.word(), () -> TargetCommand.of(type));
        }
        all.put("pause", () -> PauseCommand.of(true));
        all.put("resume", () -> PauseCommand.of(false));
        all.put("follow", FollowCommand::new);
        all.put("undo", UndoCommand::new);
        all.put("audit", AuditCommand::new);
        all.put("doctor", DoctorCommand::new);
        all.put("record", RecordCommand::new);
        all.put("alerts", AlertsCommand::new);
        all.put("team", TeamCommand::new);
        all.put("report", ReportCommand::new);
        all.put("incident", IncidentCommand::new);
        all.put("plan", PlanCommand::new);
        all.put("connections", ConnectionsCommand::new);
        all.put("detect", DetectCommand::new);
        all.put("sql", SqlCommand::new);
        return all;
    }

    @Override
    public void run() {
        window.accept(new OpenRequest.Last());
    }

    private static int wrongUsage(ParameterException wrong) {
        PrintWriter err = wrong.getCommandLine().getErr();
        Throwable fault = wrong.getCause() instanceof UsageException ours ? ours : wrong;
        err.println(Secrets.hide(String.valueOf(fault.getMessage())));
        UnmatchedArgumentException.printSuggestions(wrong, err);
        err.println("See \"" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help\".");
        return ExitCode.USAGE;
    }

    private static int failed(Throwable failure, PrintWriter err) {
        String shortage = ResourceShortage.describe(failure);
        if (shortage != null) {
            err.println(shortage);
            return ExitCode.SOFTWARE;
        }
        if (failure instanceof UsageException || failure instanceof DatabaseException) {
            err.println(Secrets.hide(String.valueOf(failure.getMessage())));
            return failure instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
        }
        LoggerFactory.getLogger(WeirCommand.class).error("A command failed", failure);
        err.println("Weir failed unexpectedly: " + Secrets.hide(failure.toString()) + ". Its log has the details.");
        return ExitCode.SOFTWARE;
    }
}
