package weir.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;
import weir.connect.DatabaseException;
import weir.connect.Home;
import weir.connect.Secrets;
import weir.queue.Durations;
import weir.queue.UsageException;

/** The {@code weir} command: it opens the window, lists the other commands, and words every failure. */
@Command(
        name = "weir",
        description = "A dashboard for job queues kept in PostgreSQL. With no command, opens the window.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = ScopeType.INHERIT)
public final class WeirCommand implements Runnable {
    private final Home home;
    private final Consumer<Opening> window;

    private WeirCommand(Home home, Consumer<Opening> window) {
        this.home = home;
        this.window = window;
    }

    /** The window is passed in so that other commands never load JavaFX. It returns when the window has closed. */
    public static CommandLine commandLine(Home home, Consumer<Opening> window) {
        return commandLine(new WeirCommand(home, window), commands(home));
    }

    /** Returns the exit status. With no arguments there is nothing to parse, and the window need not wait for a parser. */
    public static int execute(Home home, Consumer<Opening> window, String... args) {
        if (args.length > 0) {
            return commandLineFor(home, window, args).execute(args);
        }
        try {
            new WeirCommand(home, window).run();
            return ExitCode.OK;
        } catch (RuntimeException failure) {
            return failed(failure, new PrintWriter(System.err, true, System.err.charset()));
        }
    }

    /** With only the command that those arguments name, since reading every command's annotations is slow. */
    public static CommandLine commandLineFor(Home home, Consumer<Opening> window, String... args) {
        WeirCommand root = new WeirCommand(home, window);
        if (args.length == 0 || args[0].equals("demo") || args[0].equals("open")) {
            return commandLine(root, List.of());
        }
        List<Object> all = commands(home);
        List<Object> named = all.stream()
                .filter(command ->
                        command.getClass().getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        return commandLine(root, named.isEmpty() ? all : named);
    }

    private static List<Object> commands(Home home) {
        return Stream.of(
                        List.<Object>of(new StatusCommand(home), new WatchCommand(home)),
                        List.<Object>of(new DetectCommand(home)),
                        BrowseCommands.all(home),
                        ActionCommands.all(home),
                        HealthCommands.all(home),
                        HistoryCommands.all(home),
                        CapacityCommands.all(home),
                        ConnectionCommands.all(home))
                .flatMap(List::stream)
                .toList();
    }

    private static CommandLine commandLine(WeirCommand root, List<Object> commands) {
        CommandLine weir = new CommandLine(root);
        commands.forEach(weir::addSubcommand);
        return weir.setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Duration.class, Durations::parse)
                // JSON is UTF-8 whatever the locale, and a writer made this way notices when its pipe closes.
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                // A pasted search text or reason that starts with @ is not a file to read.
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((wrong, _) -> wrongUsage(wrong))
                .setExecutionExceptionHandler((failure, command, _) -> failed(failure, command.getErr()));
    }

    @Override
    public void run() {
        window.accept(new Opening.Last());
    }

    @Command(description = "Opens the window on an embedded database with a simulated morning.")
    void demo() {
        window.accept(new Opening.Demo());
    }

    @Command(description = "Opens the window on a queue.")
    void open(@Mixin SourceOptions source) {
        window.accept(new Opening.Connection(source.described(home)));
    }

    private static int wrongUsage(ParameterException wrong) {
        PrintWriter err = wrong.getCommandLine().getErr();
        Throwable fault = wrong.getCause() instanceof UsageException ours ? ours : wrong;
        err.println(Secrets.hide(String.valueOf(fault.getMessage())));
        UnmatchedArgumentException.printSuggestions(wrong, err);
        err.println("See \"" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help\".");
        return ExitCode.USAGE;
    }

    private static int failed(Exception failure, PrintWriter err) {
        if (failure instanceof UsageException || failure instanceof DatabaseException) {
            err.println(Secrets.hide(String.valueOf(failure.getMessage())));
            return failure instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
        }
        LoggerFactory.getLogger(WeirCommand.class).error("A command failed", failure);
        err.println("Weir failed unexpectedly: " + Secrets.hide(failure.toString()) + ". Its log has the details.");
        return ExitCode.SOFTWARE;
    }
}
