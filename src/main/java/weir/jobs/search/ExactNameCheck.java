package weir.jobs.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.SearchFilter;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.scan.DistinctValues;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.scan.TableSearch;
import weir.scan.TypedEquality;

/**
 * Checks that the names and ids in a write's target are spelled as they are stored. Each method throws a
 * {@link UsageException} for a value that is empty, or that only resembles a stored one. A value that resembles nothing
 * passes, and matches no job.
 */
public record ExactNameCheck(QueueConnection connection, Progress progress) {
    private static final int IDS_IN_READ = 2500;
    /** How many jobs are read for the spellings that a refusal lists. */
    private static final int JOBS_FOR_SPELLINGS = 1000;

    /** The refusal if the named queue was typed with other letter case or spaces, which only reads forgive. It sends no query. */
    public Optional<String> misspeltQueue() {
        String typed = connection.profile().queue();
        String stored = connection.queue().jobs().scope();
        return typed == null || stored == null || typed.equals(stored)
                ? Optional.empty()
                : Optional.of(DimensionNames.nearMiss("No queue is named", typed, List.of(stored)));
    }

    /** Enough for an undo, whose queue the action may have emptied. */
    public void requireQueueAsTyped() {
        requireFilled("queue", connection.profile().queue());
        misspeltQueue().ifPresent(ExactNameCheck::refuse);
    }

    /** Also refuses a named queue that has no job, where one with a similar name has. */
    public void requireQueue() {
        requireQueueAsTyped();
        String name = connection.queue().jobs().scope();
        if (name != null && connection.namedQueuesAtOpening().names().stream().anyMatch(Spelling.closeTo(name))) {
            new JobReader(connection).unseenQueue().ifPresent(ExactNameCheck::refuse);
        }
    }

    public void require(JobFilter filter) {
        filter.texts().forEach((field, text) -> requireFilled(field.word().replace('_', ' ') + " text", text));
        for (Dimension dimension : Dimension.values()) {
            String name = filter.name(dimension);
            if (name != null) {
                requireFilled(dimension.word(), name);
                new DimensionNames(connection, dimension).requireExact(name, progress);
            }
        }
        SearchFilter search = filter.searched();
        if (search != null) {
            search.inexact()
                    .forEach((field, inexact) -> requireNone(filter.withSearched(search.narrowed(inexact)), field));
        }
    }

    /** The filter, with its search narrowed as {@link WholeValues#only} does. */
    public JobFilter wholeValuesOnly(JobFilter filter, Consumer<String> warn) {
        return new WholeValues(connection, progress).only(filter, warn);
    }

    /** Refuses a search that would bring in jobs whose id or name it only resembles. */
    private void requireNone(JobFilter nearMisses, Field field) {
        List<String> stored = new JobReader(connection)
                .list(nearMisses, JobSort.ENQUEUED, false).after(null, JOBS_FOR_SPELLINGS, progress, _ -> {}).stream()
                        .map(listed -> valueOf(field, listed.job()))
                        .distinct()
                        .sorted()
                        .toList();
        if (!stored.isEmpty()) {
            String what = field == Field.KEY ? "job" : field.word();
            refuse("The search matches the " + what + " " + DimensionNames.either(stored)
                    + ", which it does not spell exactly. An action takes no near miss: choose the jobs by " + what
                    + ", spelled as it is stored.");
        }
    }

    private static String valueOf(Field field, JobRow job) {
        for (Dimension.Value value : job.filterValues()) {
            if (value.dimension().field() == field) {
                return value.name();
            }
        }
        return field == Field.DOCUMENT ? Objects.toString(job.document()) : job.key();
    }

    /** Ids that are numbers or UUIDs have no near misses: all spellings of one are that id. */
    public void requireIds(Field field, List<String> ids) {
        String what = field == Field.KEY ? "job" : "document";
        ids.forEach(id -> requireFilled(what + " id", id));
        MappedTable jobs = connection.whole().jobs();
        if (!isText(jobs, field)) {
            return;
        }
        PacedReader reader = PacedReader.piecemeal(connection.primary(), progress);
        List<String> unknown = new ArrayList<>();
        reader.readInParts(
                ids,
                IDS_IN_READ,
                (transaction, part) ->
                        DistinctValues.among(transaction, jobs, field, TypedEquality.of(jobs, field, part)),
                (part, stored) -> {
                    Set<String> known = stored.stream()
                            .map(id -> canonical(jobs, field, id))
                            .collect(Collectors.toSet());
                    part.stream()
                            .filter(id -> !known.contains(canonical(jobs, field, id)))
                            .forEach(unknown::add);
                });
        if (!unknown.isEmpty()) {
            refuseNearMisses(reader, field, what, unknown);
        }
    }

    /** Scans the table for ids that look like the unknown ones, or for composite keys of which they are a part. */
    private void refuseNearMisses(PacedReader reader, Field field, String what, List<String> unknown) {
        MappedQueue queue = connection.whole();
        MappedTable jobs = queue.jobs();
        Condition alike = Condition.of(
                loose(jobs.sql(field) + "::text") + " = ANY (string_to_array(" + loose(":ids") + ", chr(10)))",
                "ids",
                unknown.stream().map(SearchText::clean).collect(Collectors.joining("\n")));
        boolean composite = field == Field.KEY && jobs.keyParts().size() > 1;
        Condition near = composite
                ? alike.or(SearchLookup.hasKeyPart(
                        jobs, unknown.stream().map(SearchText::clean).toList()))
                : alike;
        Set<String> stored = new TreeSet<>();
        new TableSearch(reader, queue, jobs, StepSize.USUAL)
                .run(
                        true,
                        (transaction, blocks) -> DistinctValues.among(transaction, jobs, field, blocks.and(near)),
                        found -> {
                            stored.addAll(found);
                            return stored.size() < JOBS_FOR_SPELLINGS;
                        });
        // A job that was added since the first read is no near miss.
        stored.removeAll(Set.copyOf(unknown));
        if (stored.isEmpty()) {
            return;
        }
        String typed = unknown.stream()
                .filter(id -> !resembling(id, stored).isEmpty())
                .findFirst()
                .orElse(unknown.getFirst());
        List<String> meant = resembling(typed, stored);
        refuse(DimensionNames.nearMiss(
                "No " + what + " has the id", typed, meant.isEmpty() ? List.copyOf(stored) : meant));
    }

    /** The stored ids that look like the typed one, as a whole or in one part of a composite key. */
    private static List<String> resembling(String typed, Set<String> stored) {
        String plain = Spelling.plain(SearchText.clean(typed));
        return stored.stream()
                .filter(id -> Stream.concat(Stream.of(id), Stream.of(id.split("/", -1)))
                        .map(Spelling::plain)
                        .anyMatch(plain::equals))
                .toList();
    }

    /** A pasted number or UUID without the spaces and quotes around it. In a column of text they are part of the value. */
    public String value(Field field, String typed) {
        MappedTable table = connection.queue().tableOf(field);
        return isText(table, field) ? typed : SearchText.clean(typed);
    }

    private static String loose(String text) {
        return "translate(lower(" + text + "), ' _-', '')";
    }

    private static boolean isText(MappedTable table, Field field) {
        return table.has(field) && TypedEquality.isText(table, field);
    }

    private static String canonical(MappedTable jobs, Field field, String id) {
        return field == Field.KEY ? TypedEquality.plainKey(jobs, id) : id;
    }

    public static void requireFilled(String what, @Nullable String value) {
        if (value != null && Spelling.isBlank(value)) {
            throw new UsageException("The " + what + " is empty. Give one, or leave it out.");
        }
    }

    private static void refuse(String why) {
        throw new UsageException(why);
    }
}
