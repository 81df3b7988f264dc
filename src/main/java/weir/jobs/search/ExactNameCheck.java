package weir.jobs.search;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.jobs.list.JobReader;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.scan.BlockScan;
import weir.scan.Condition;
import weir.scan.DistinctValues;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.scan.TypedEquality;

/**
 * Holds what a write names to the spelling that is stored. Each method throws a {@link UsageException} for a value that
 * is empty, or that only resembles a stored one. A value that resembles nothing passes, and matches no job.
 */
public final class ExactNameCheck {
    private static final int IDS_IN_READ = 2500;

    private final QueueConnection connection;
    private final Progress progress;

    public ExactNameCheck(QueueConnection connection, Progress progress) {
        this.connection = connection;
        this.progress = progress;
    }

    /** Why the named queue as typed is no target: reading forgives its letter case and spaces. It reads nothing. */
    public Optional<String> misspeltQueue() {
        String typed = connection.profile().queue();
        String stored = connection.queue().jobs().scope();
        return typed == null || stored == null || typed.equals(stored)
                ? Optional.empty()
                : Optional.of(nearMiss("No queue is named", typed, stored));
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
        requireFilled("error text", filter.errorText());
        for (Dimension dimension : Dimension.values()) {
            String name = filter.name(dimension);
            if (name != null) {
                requireFilled(dimension.word(), name);
                new DimensionNames(connection, dimension).requireExact(name, progress);
            }
        }
    }

    /** Ids that are numbers or UUIDs have no near misses: all spellings of one are that id. */
    public void requireIds(Field field, List<String> ids) {
        String what = field == Field.KEY ? "job" : "document";
        ids.forEach(id -> requireFilled(what + " id", id));
        MappedQueue queue = connection.whole();
        MappedTable jobs = queue.jobs();
        if (!isText(jobs, field)) {
            return;
        }
        PacedReader steps = new PacedReader(connection.primary(), progress);
        List<String> unknown = new ArrayList<>();
        steps.readInParts(
                ids,
                IDS_IN_READ,
                (transaction, part) ->
                        DistinctValues.among(transaction, jobs, field, TypedEquality.of(jobs, field, part)),
                (part, stored) -> {
                    Set<String> known =
                            stored.stream().map(id -> same(jobs, field, id)).collect(Collectors.toSet());
                    part.stream()
                            .filter(id -> !known.contains(same(jobs, field, id)))
                            .forEach(unknown::add);
                });
        if (unknown.isEmpty()) {
            return;
        }
        Condition alike = Condition.of(
                loose(jobs.sql(field) + "::text") + " = ANY (string_to_array(" + loose(":ids") + ", chr(10)))",
                "ids",
                unknown.stream().map(SearchText::clean).collect(Collectors.joining("\n")));
        new BlockScan(steps, queue, jobs, StepSize.USUAL)
                .run(
                        true,
                        (transaction, blocks) -> DistinctValues.among(transaction, jobs, field, blocks.and(alike)),
                        found -> {
                            for (String stored : found) {
                                String typed = unknown.stream()
                                        .filter(id -> Spelling.plain(SearchText.clean(id))
                                                .equals(Spelling.plain(stored)))
                                        .findFirst()
                                        .orElse(unknown.getFirst());
                                // The job may have been added just now.
                                if (!typed.equals(stored)) {
                                    refuse(nearMiss("No " + what + " has the id", typed, stored));
                                }
                            }
                            return true;
                        });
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

    private static String same(MappedTable jobs, Field field, String id) {
        return field == Field.KEY ? TypedEquality.plainKey(jobs, id) : id;
    }

    private static void requireFilled(String what, @Nullable String value) {
        if (value != null && Spelling.isBlank(value)) {
            throw new UsageException("The " + what + " is empty. Give one, or leave it out.");
        }
    }

    private static String nearMiss(String start, String typed, String stored) {
        return start + " " + Spelling.quoted(typed) + ". Did you mean " + Spelling.quoted(stored) + "?";
    }

    private static void refuse(String why) {
        throw new UsageException(why);
    }
}
