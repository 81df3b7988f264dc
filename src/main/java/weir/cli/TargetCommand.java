package weir.cli;

import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weir.action.ActionService;
import weir.action.preview.Preview;
import weir.action.rules.ActionTarget;
import weir.action.rules.ActionType;
import weir.jobs.JobFilter;
import weir.jobs.SearchFilter;
import weir.jobs.TimeParser;
import weir.jobs.list.JobReader;
import weir.jobs.search.ExactNameCheck;
import weir.jobs.search.JobSearch;
import weir.mapping.QueueConnection;
import weir.model.Field;
import weir.model.JobState;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.scan.Progress;
import weir.store.AppFolders;

/** Retry, requeue and cancel, which take the same TARGET. */
abstract class TargetCommand extends ActionCommand {
    @Command(name = "retry", description = "Queues failed or partial jobs again. Finished pages are not redone.")
    static final class Retry extends TargetCommand {
        Retry(AppFolders home) {
            super(home, ActionType.RETRY);
        }
    }

    @Command(name = "requeue", description = "Queues finished, partial or abandoned jobs again, from the start.")
    static final class Requeue extends TargetCommand {
        Requeue(AppFolders home) {
            super(home, ActionType.REQUEUE);
        }
    }

    @Command(name = "cancel", description = "Cancels waiting, partial or abandoned jobs, or unfinished pages.")
    static final class Cancel extends TargetCommand {
        Cancel(AppFolders home) {
            super(home, ActionType.CANCEL);
        }
    }

    /** For the shells to offer. */
    static final class States implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(JobState.values()).map(JobState::word).iterator();
        }
    }

    private final ActionType kind;

    @Option(names = "--job", paramLabel = "ID", description = "A job. May be given several times.")
    private List<String> jobs = new ArrayList<>();

    @Option(names = "--document", paramLabel = "ID", description = "All jobs of a document.")
    private @Nullable String document;

    @Option(names = "--page", paramLabel = "N[,N]", description = "Only these pages of the document or job.")
    private List<String> pages = new ArrayList<>();

    @Option(
            names = "--state",
            paramLabel = "STATE[,STATE]",
            completionCandidates = States.class,
            description = "All jobs in these states.")
    private List<String> states = new ArrayList<>();

    @Option(names = "--tenant", paramLabel = "T", description = "With --state: only this tenant's.")
    private @Nullable String tenant;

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
            description = "With --state: only those that \"weir find\" finds for this text, however many.")
    private @Nullable String text;

    TargetCommand(AppFolders home, ActionType kind) {
        super(home);
        this.kind = kind;
    }

    @Override
    void checkUsage() {
        if (Stream.of(!jobs.isEmpty(), document != null, !states.isEmpty())
                        .filter(given -> given)
                        .count()
                != 1) {
            throw new UsageException("Give one target: --job ID, --document ID [--page N], or --state STATE.");
        }
        if (states.isEmpty() && Stream.of(tenant, since, until, error, text).anyMatch(Objects::nonNull)) {
            throw new UsageException("--tenant, --since, --until, --error and --text narrow --state, and need it.");
        }
        if (!pages.isEmpty() && document == null && jobs.size() != 1) {
            throw new UsageException("--page needs --document, or one --job.");
        }
    }

    @Override
    Preview preview(QueueConnection connection, ActionService actions) {
        return actions.preview(kind, target(connection), ZoneId.systemDefault(), Progress.NONE);
    }

    private ActionTarget target(QueueConnection connection) {
        ExactNameCheck names = new ExactNameCheck(connection, Progress.NONE);
        Set<Integer> numbers = split(pages).map(TargetCommand::pageNumber).collect(Collectors.toSet());
        if (document != null) {
            return new ActionTarget.Document(names.value(Field.DOCUMENT, document), numbers);
        }
        if (!jobs.isEmpty()) {
            List<String> keys =
                    jobs.stream().map(job -> names.value(Field.KEY, job)).toList();
            return numbers.isEmpty() ? new ActionTarget.Jobs(keys) : new ActionTarget.Pages(keys.getFirst(), numbers);
        }
        Instant now = new JobReader(connection).now();
        return new ActionTarget.Matching(JobFilter.ALL
                .withStates(split(states).map(JobState::parse).toList())
                .withTenant(tenant == null ? null : names.value(Field.TENANT, tenant))
                .withSince(since == null ? null : TimeParser.parse(since, now, ZoneId.systemDefault()))
                .withUntil(until == null ? null : TimeParser.parse(until, now, ZoneId.systemDefault()))
                .withErrorText(error)
                .withSearched(text == null ? null : search(connection, text)));
    }

    private SearchFilter search(QueueConnection connection, String typed) {
        SearchFilter all =
                JobSearch.find(connection, typed, true, Progress.NONE, _ -> {}).all();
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
