package weir.browse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.mapping.Attachment;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.Spelling;
import weir.queue.UsageException;

/**
 * Holds what a write names to the spelling that is stored. Each method throws a {@link UsageException} for a value that
 * is empty, or that only resembles a stored one. A value that resembles nothing passes, and matches no job.
 */
public final class ExactNames {
    private static final int IDS_IN_READ = 2500;

    private final Attachment attachment;
    private final Progress progress;

    public ExactNames(Attachment attachment, Progress progress) {
        this.attachment = attachment;
        this.progress = progress;
    }

    /** Why the named queue as typed is no target: reading forgives its letter case and spaces. It reads nothing. */
    public Optional<String> misspeltQueue() {
        String typed = attachment.profile().queue();
        String stored = attachment.queue().jobs().scope();
        return typed == null || stored == null || typed.equals(stored)
                ? Optional.empty()
                : Optional.of(nearMiss("No queue is named", typed, stored));
    }

    /** Enough for an undo, whose queue the action may have emptied. */
    public void requireQueueAsTyped() {
        requireFilled("queue", attachment.profile().queue());
        misspeltQueue().ifPresent(ExactNames::refuse);
    }

    /** Also refuses a named queue that has no job, where one with a similar name has. */
    public void requireQueue() {
        requireQueueAsTyped();
        String name = attachment.queue().jobs().scope();
        if (name != null && attachment.namedQueuesAtOpening().names().stream().anyMatch(Spelling.closeTo(name))) {
            new Jobs(attachment).unseenQueue().ifPresent(ExactNames::refuse);
        }
    }

    public void require(JobFilter filter) {
        String tenant = filter.tenant();
        requireFilled("error text", filter.errorText());
        requireFilled("tenant", tenant);
        if (tenant != null) {
            List<String> near = new TenantNames(attachment).near(tenant, progress);
            if (!near.isEmpty() && !near.contains(tenant)) {
                throw new UsageException(TenantNames.unknown(tenant, near));
            }
        }
    }

    /** Ids that are numbers or UUIDs have no near misses: all spellings of one are that id. */
    public void requireIds(Field field, List<String> ids) {
        String what = field == Field.KEY ? "job" : "document";
        ids.forEach(id -> requireFilled(what + " id", id));
        MappedQueue queue = attachment.whole();
        MappedTable jobs = queue.jobs();
        if (!isText(jobs, field)) {
            return;
        }
        Steps steps = new Steps(attachment.primary(), progress);
        List<String> unknown = new ArrayList<>();
        steps.readInParts(
                ids,
                IDS_IN_READ,
                (transaction, part) -> DistinctValues.among(transaction, jobs, field, Equality.of(jobs, field, part)),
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
        new BlockScan(steps, queue, jobs, Effort.USUAL)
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
        MappedTable table = attachment.queue().tableOf(field);
        return isText(table, field) ? typed : SearchText.clean(typed);
    }

    private static String loose(String text) {
        return "translate(lower(" + text + "), ' _-', '')";
    }

    private static boolean isText(MappedTable table, Field field) {
        return table.has(field) && Equality.isText(table, field);
    }

    private static String same(MappedTable jobs, Field field, String id) {
        return field == Field.KEY ? Equality.plainKey(jobs, id) : id;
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
