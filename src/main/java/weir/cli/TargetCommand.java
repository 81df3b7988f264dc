package weir.cli;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import weir.action.preview.Preview;
import weir.action.rules.ActionRequest;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.jobs.JobFilter;
import weir.jobs.SearchFilter;
import weir.jobs.TimeParser;
import weir.jobs.search.ExactNameCheck;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.service.QueueService;

/** The command for one {@link ActionType}. They all choose their jobs with the same options. */
@Command
final class TargetCommand extends ActionCommand {

    private final ActionType type;
    private final Map<Dimension, OptionSpec> dimensions = new EnumMap<>(Dimension.class);

    @Option(names = "--job", paramLabel = "ID", description = "A job. May be given several times.")
    private List<String> jobs = new ArrayList<>();

    @Option(names = "--document", paramLabel = "ID", description = "All jobs of a document.")
    private @Nullable String document;

    @Option(names = "--page", paramLabel = "N[,N]", description = "Only these pages of the document or job.")
    private List<String> pages = new ArrayList<>();

    private List<String> states = List.of();

    @Option(
            names = "--since",
            paramLabel = "X",
            description = "With --state: enqueued at or after, such as 2h, tuesday or 2027-01-04T09:00Z.")
    private @Nullable String since;

    @Option(names = "--until", paramLabel = "X", description = "With --state: enqueued before.")
    private @Nullable String until;

    @Option(names = "--error", paramLabel = "TEXT", description = "With --state: only those whose error has this text.")
    private @Nullable String error;

    @Option(
            names = "--text",
            paramLabel = "TEXT",
            description = "With --state: only those with this whole id, name or payload value, however many.")
    private @Nullable String text;

    @Option(
            names = "--for",
            required = true,
            paramLabel = "DURATION",
            description = "How long, such as 90s or 2h. At most 30d.")
    private Duration holdFor = ActionRequest.USUAL_HOLD;

    private TargetCommand(ActionType type) {
        this.type = type;
    }

    /** Named and described by the action, with an option for each dimension that can narrow it. */
    static CommandSpec of(ActionType type) {
        TargetCommand target = new TargetCommand(type);
        CommandSpec spec = CommandSpec.forAnnotatedObject(target).name(type.word());
        spec.usageMessage().description(type.commandHelp());
        if (type != ActionType.HOLD) {
            spec.remove(spec.findOption("--for"));
        }
        OptionSpec state = spec.findOption("--state");
        spec.remove(state)
                .addOption(state.toBuilder()
                        .paramLabel("STATE[,STATE]")
                        .completionCandidates(
                                Stream.of(JobState.values()).map(JobState::word).toList())
                        .description("All jobs in these states. As VALUE=STATE, it says what a state's value means.")
                        .build());
        for (Dimension dimension : Dimension.filters()) {
            OptionSpec option = OptionSpec.builder("--" + dimension.word())
                    .type(String.class)
                    .paramLabel(dimension.title().substring(0, 1))
                    .description("With --state: only this " + dimension.word() + "'s.")
                    .build();
            target.dimensions.put(dimension, option);
            spec.addOption(option);
        }
        return spec;
    }

    @Override
    void checkUsage() {
        ActionRequest.requireHoldLength(holdFor);
        states = takePlainStates();
        if (Stream.of(!jobs.isEmpty(), document != null, !states.isEmpty())
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new UsageException("Give one target: --job ID, --document ID [--page N], or --state STATE.");
        }
        boolean narrowed = Stream.of(since, until, error, text).anyMatch(Objects::nonNull)
                || dimensions.values().stream().anyMatch(option -> option.getValue() != null);
        if (states.isEmpty() && narrowed) {
            String options =
                    dimensions.values().stream().map(OptionSpec::longestName).collect(Collectors.joining(", "));
            throw new UsageException(options + ", --since, --until, --error and --text narrow --state, and need it.");
        }
        if (!pages.isEmpty() && document == null && jobs.size() != 1) {
            throw new UsageException("--page needs --document, or one --job.");
        }
    }

    @Override
    Preview preview(QueueService queue) {
        if (queue.libraryCommands().offers(type)) {
            throw new UsageException(queue.libraryCommands()
                    .write(type, target(queue), Progress.NONE)
                    .describe());
        }
        return queue.actions()
                .preview(new ActionRequest(type, target(queue), holdFor), ZoneId.systemDefault(), Progress.NONE);
    }

    private ActionTarget target(QueueService queue) {
        ExactNameCheck names = queue.exactNames(Progress.NONE);
        Set<Integer> numbers = split(pages).map(TargetCommand::pageNumber).collect(Collectors.toSet());
        if (document != null) {
            return new ActionTarget.Document(names.value(Field.DOCUMENT, document), numbers);
        }
        if (!jobs.isEmpty()) {
            List<String> keys =
                    jobs.stream().map(job -> names.value(Field.KEY, job)).toList();
            return numbers.isEmpty() ? new ActionTarget.Jobs(keys) : new ActionTarget.Pages(keys.getFirst(), numbers);
        }
        Instant now = queue.jobs().now();
        JobFilter filter =
                JobFilter.ALL.withStates(split(states).map(JobState::parse).toList());
        for (Map.Entry<Dimension, OptionSpec> option : dimensions.entrySet()) {
            String typed = option.getValue().getValue();
            if (typed != null) {
                filter =
                        filter.with(option.getKey(), names.value(option.getKey().field(), typed));
            }
        }
        filter = filter.withSince(since == null ? null : TimeParser.parse(since, now, ZoneId.systemDefault()))
                .withUntil(until == null ? null : TimeParser.parse(until, now, ZoneId.systemDefault()))
                .withErrorText(error)
                .withSearched(text == null ? null : search(queue, text));
        return new ActionTarget.Matching(names.wholeValuesOnly(filter, err()::println));
    }

    private SearchFilter search(QueueService queue, String typed) {
        SearchFilter all = queue.search(typed, true, Progress.NONE, _ -> {}).all();
        if (!all.missing().isEmpty()) {
            err().println("Not found: " + Spelling.listed(all.missing()) + ".");
        }
        return all;
    }

    /** Keeps empty parts, which picocli would drop: {@code --page ,} must not come to mean every page. */
    private static Stream<String> split(List<String> values) {
        return values.stream().flatMap(value -> Stream.of(value.split(",", -1)));
    }

    private static int pageNumber(String typed) {
        if (!typed.strip().matches("[0-9]{1,9}")) {
            throw new UsageException("\"" + typed + "\" is not a page number. Write --page 34, or --page 34,35.");
        }
        return Integer.parseInt(typed.strip());
    }
}
