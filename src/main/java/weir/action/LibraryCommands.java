package weir.action;

import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.action.rules.ActionRules;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.spec.CommandTemplate;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.TypedEquality;
import weir.sql.Sql;

/** Writes out the library's own command for an action that Weir does not take. It runs nothing, and needs only SELECT. */
public record LibraryCommands(QueueConnection connection) {
    /** More would not fit a terminal's line or a console's paste. */
    public static final int MAX_JOBS = 1_000;

    /**
     * A command for some jobs.
     *
     * @param whyNotWeir why Weir does not take the action itself
     * @param instruction which jobs it takes, and where to run it
     * @param text null if it takes none of them
     */
    public record Command(
            String whyNotWeir, String instruction, @Nullable String text) {
        /** As a command line prints it: the text has the last line to itself. */
        public String describe() {
            return whyNotWeir + "\n" + instruction + (text == null ? "" : "\n\n" + text);
        }
    }

    /** Whether there is a command in place of that action. It does not block. */
    public boolean offers(ActionType type) {
        return template(type).isPresent();
    }

    /** Why the command takes no job in those states; empty if it may take some, or none are given. It does not block. */
    public Optional<String> whyNotFor(ActionType type, Collection<JobState> states) {
        return template(type)
                .filter(template ->
                        !states.isEmpty() && template.states().stream().noneMatch(states::contains))
                .map(template -> "The library can " + type.word() + " only " + statesOf(template) + " jobs.");
    }

    /** Reads the target's jobs. Call it only for an action that it {@link #offers}. */
    public Command write(ActionType type, ActionTarget target, Progress progress) {
        MappedQueue queue = connection.queue();
        CommandTemplate template = template(type).orElseThrow();
        target.requireExact(connection, progress);
        Condition chosen = chosen(queue, target, progress);
        String takes = String.join(
                " OR ", template.states().stream().map(queue::inState).toList());
        List<String> all = new PacedReader(connection.database(), progress)
                .read(transaction -> transaction
                        .query(Sql.load(LibraryCommands.class, "command-ids")
                                .with(queue.fragments())
                                .with("id", queue.jobs().sql(template.idField()))
                                .with("takes", takes.isEmpty() ? "false" : takes)
                                .with("where", chosen))
                        .bind("limit", MAX_JOBS + 1)
                        .mapTo(String.class)
                        .list());
        requireFew(all.size());
        List<String> ids = all.stream().filter(CommandTemplate::isSafeToPaste).toList();
        int leftOut = (target instanceof ActionTarget.Jobs jobs ? jobs.keys().size() : all.size()) - ids.size();
        String only = "takes only " + statesOf(template) + " jobs that have a plain id.";
        String whyNotWeir = Objects.requireNonNull(new ActionRules(queue).refusal(type));
        if (ids.isEmpty()) {
            return new Command(
                    whyNotWeir, "There is nothing to " + type.word() + ": the library's command " + only, null);
        }
        return new Command(
                whyNotWeir,
                (leftOut == 0
                                ? ""
                                : "Left out: " + Format.counted(leftOut, "job") + ", since the command " + only + " ")
                        + "To " + type.word() + " " + Format.counted(ids.size(), "job") + ", run this "
                        + template.place()
                        + ". Weir keeps no record of it, and cannot undo it.",
                template.text(ids));
    }

    private Condition chosen(MappedQueue queue, ActionTarget target, Progress progress) {
        return switch (target) {
            case ActionTarget.Jobs jobs -> {
                requireFew(jobs.keys().size());
                yield TypedEquality.of(queue.jobs(), Field.KEY, jobs.keys());
            }
            case ActionTarget.Matching matching ->
                Condition.keys(
                        queue,
                        new JobReader(connection)
                                .keys(matching.filter(), MAX_JOBS + 1, LibraryCommands::requireFew, progress));
            case ActionTarget.Document document
            when document.pages().isEmpty() && queue.jobs().has(Field.DOCUMENT) ->
                TypedEquality.of(queue.jobs(), Field.DOCUMENT, List.of(document.id()));
            default -> throw new UsageException("The library's command takes whole jobs. Choose the jobs instead.");
        };
    }

    private static void requireFew(int jobs) {
        if (jobs > MAX_JOBS) {
            throw new UsageException("Weir does not change these jobs, and writes the library's command for "
                    + Format.count(MAX_JOBS) + " at most. Narrow the choice, and take each part by itself.");
        }
    }

    private Optional<CommandTemplate> template(ActionType type) {
        MappedQueue queue = connection.queue();
        return Objects.requireNonNullElse(queue.mapping().commands(), List.<CommandTemplate>of()).stream()
                .filter(template -> template.on().contains(type.word()) && new ActionRules(queue).refusal(type) != null)
                .findFirst();
    }

    private static String statesOf(CommandTemplate template) {
        return String.join(", ", template.states().stream().map(JobState::word).toList())
                .replaceFirst(", (\\w+)$", " or $1");
    }
}
