package weir.mapping;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.mapping.index.TableBlocks;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.model.Spelling;
import weir.model.UsageException;
import weir.sql.Sql;

/**
 * The named queues that a table holds, the longest first.
 *
 * @param rest what waits in none of the entries; null if they are all that there is
 * @param complete false if the table is too large for every name to be read. Waiting jobs are all counted even so
 */
public record NamedQueues(List<Entry> entries, @Nullable Rest rest, boolean complete) {
    public static final NamedQueues UNREAD = new NamedQueues(List.of(), null, false);
    public static final String INCOMPLETE = "The table is large, so a queue in which nothing waits may be missing.";

    private static final int MAX_LISTED = 2_000;
    private static final int MAX_KNOWN = 100_000;
    private static final int MAX_NAMED = 8;
    private static final long BLOCKS_READ = 4_000;
    private static final Sql STATEMENT = Sql.load(NamedQueues.class, "named-queues");

    /**
     * One named queue.
     *
     * @param oldestWait null if nothing is queued, or the table does not say since when
     */
    public record Entry(
            String name,
            long queued,
            long scheduled,
            @Nullable Duration oldestWait) {
        /** Such as "3 queued, the oldest for 10m, 2 scheduled". */
        public String describe() {
            return (queued == 0 ? "none" : Format.count(queued)) + " queued"
                    + (oldestWait == null ? "" : ", the oldest for " + Format.duration(oldestWait.toMillis() / 1000.0))
                    + (scheduled == 0 ? "" : ", " + Format.count(scheduled) + " scheduled");
        }
    }

    /**
     * The queues past the longest ones, and the jobs that name no queue, taken together.
     *
     * @param total its name is a label, such as "501 other queues"
     * @param names of those queues, up to a limit, so that each can still be chosen
     */
    public record Rest(Entry total, long queues, List<String> names) {}

    /** Reads them from a queue that is not narrowed to one. */
    public static NamedQueues read(Transaction transaction, MappedQueue queue) {
        MappedTable jobs = queue.jobs();
        if (!jobs.has(Field.QUEUE)) {
            throw new UsageException(queue.name() + " has no column for \"queue\", so it holds no named queues.");
        }
        TableBlocks.Step sample = TableBlocks.of(transaction, jobs).step(0, BLOCKS_READ);
        List<Entry> entries = new ArrayList<>();
        List<Rest> rest = transaction
                .query(STATEMENT
                        .with(queue.fragments())
                        .with(Map.of(
                                "waiting", jobs.inStates(List.of(JobState.QUEUED, JobState.SCHEDULED)),
                                "queued", queue.inState(JobState.QUEUED),
                                "sample", sample.predicate())))
                .bind("listed", MAX_LISTED)
                .bind("known", MAX_KNOWN)
                .reduceResultSet(new ArrayList<>(), (unlisted, row, _) -> {
                    if (row.getString("name") == null) {
                        unlisted.add(rest(row));
                    } else {
                        entries.add(entry(row.getString("name"), row));
                    }
                    return unlisted;
                });
        return new NamedQueues(
                List.copyOf(entries),
                rest.isEmpty() ? null : rest.getFirst(),
                sample.last() && rest.stream().allMatch(all -> all.names().size() == all.queues()));
    }

    private static Entry entry(String name, ResultSet row) throws SQLException {
        return new Entry(
                name,
                row.getLong("queued"),
                row.getLong("scheduled"),
                row.getObject("wait") == null ? null : Duration.ofMillis(row.getLong("wait")));
    }

    private static Rest rest(ResultSet row) throws SQLException {
        long queues = row.getLong("queues");
        String nameless = row.getBoolean("nameless") ? ", and jobs with none" : "";
        String label = queues == 0 ? "Jobs with no queue" : Format.counted(queues, "other queue") + nameless;
        return new Rest(entry(label, row), queues, List.of((String[])
                row.getArray("names").getArray()));
    }

    /** The names of the entries, and then those of the rest. */
    public List<String> names() {
        return Stream.concat(entries.stream().map(Entry::name), rest == null ? Stream.empty() : rest.names().stream())
                .toList();
    }

    /** Says that no job of that name was found, and which names have jobs. */
    public String unseen(MappedQueue queue, String name) {
        return Format.printable("Weir has seen no job of a queue named \"" + name + "\" in " + queue.name() + "."
                + Spelling.suggest(name, names())
                + others()
                + (queue.capabilities().retention().deletesFinished()
                        ? " Finished jobs are deleted, so if the name is right, the queue is empty."
                        : ""));
    }

    private String others() {
        List<String> names = names();
        String end = names.size() > MAX_NAMED || !complete ? ", and perhaps more." : ".";
        return names.isEmpty()
                ? ""
                : names.stream().limit(MAX_NAMED).collect(Collectors.joining(", ", " These have jobs: ", end));
    }

    /** A name as it is stored, whatever the letter case and the spaces around it. One that has no jobs stays as typed. */
    String spelling(String typed) {
        List<String> alike = names().stream()
                .filter(name -> name.strip().equalsIgnoreCase(typed.strip()))
                .toList();
        if (alike.contains(typed)) {
            return typed;
        }
        if (alike.size() > 1 && !alike.contains(typed.strip())) {
            throw new UsageException(
                    "\"" + typed + "\" could be any of the queues " + String.join(", ", alike) + ". Type it exactly.");
        }
        return alike.size() == 1 ? alike.getFirst() : typed.strip();
    }
}
