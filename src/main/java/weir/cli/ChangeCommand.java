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
import weir.action.ActionKind;
import weir.action.Actions;
import weir.action.Preview;
import weir.action.Target;
import weir.browse.ExactNames;
import weir.browse.JobFilter;
import weir.browse.Jobs;
import weir.browse.Progress;
import weir.browse.Search;
import weir.browse.Searched;
import weir.browse.TypedTime;
import weir.connect.Home;
import weir.mapping.Attachment;
import weir.mapping.Field;
import weir.queue.JobState;
import weir.queue.Spelling;
import weir.queue.UsageException;

/** Retry, requeue and cancel, which take the same TARGET. */
abstract class ChangeCommand extends ActingCommand {
    @Command(name = "retry", description = "Queues failed or partial jobs again. Finished pages are not redone.")
    static final class Retry extends ChangeCommand {
        Retry(Home home) {
            super(home, ActionKind.RETRY);
        }
    }

    @Command(name = "requeue", description = "Queues finished, partial or abandoned jobs again, from the start.")
    static final class Requeue extends ChangeCommand {
        Requeue(Home home) {
            super(home, ActionKind.REQUEUE);
        }
    }

    @Command(name = "cancel", description = "Cancels waiting, partial or abandoned jobs, or unfinished pages.")
    static final class Cancel extends ChangeCommand {
        Cancel(Home home) {
            super(home, ActionKind.CANCEL);
        }
    }

    /** For the shells to offer. */
    static final class States implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Stream.of(JobState.values()).map(JobState::word).iterator();
        }
    }

    private final ActionKind kind;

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

    ChangeCommand(Home home, ActionKind kind) {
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
    Preview preview(Attachment attachment, Actions actions) {
        return actions.preview(kind, target(attachment), ZoneId.systemDefault(), Progress.NONE);
    }

    private Target target(Attachment attachment) {
        ExactNames names = new ExactNames(attachment, Progress.NONE);
        Set<Integer> numbers = split(pages).map(ChangeCommand::pageNumber).collect(Collectors.toSet());
        if (document != null) {
            return new Target.Document(names.value(Field.DOCUMENT, document), numbers);
        }
        if (!jobs.isEmpty()) {
            List<String> keys =
                    jobs.stream().map(job -> names.value(Field.KEY, job)).toList();
            return numbers.isEmpty() ? new Target.Jobs(keys) : new Target.Pages(keys.getFirst(), numbers);
        }
        Instant now = new Jobs(attachment).now();
        return new Target.Matching(JobFilter.ALL
                .withStates(split(states).map(JobState::parse).toList())
                .withTenant(tenant == null ? null : names.value(Field.TENANT, tenant))
                .withSince(since == null ? null : TypedTime.parse(since, now, ZoneId.systemDefault()))
                .withUntil(until == null ? null : TypedTime.parse(until, now, ZoneId.systemDefault()))
                .withErrorText(error)
                .withSearched(text == null ? null : search(attachment, text)));
    }

    private Searched search(Attachment attachment, String typed) {
        Searched all =
                Search.find(attachment, typed, true, Progress.NONE, _ -> {}).all();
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
