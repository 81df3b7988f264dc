package weir.action.journal;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import weir.db.Database;
import weir.db.Transaction;
import weir.mapping.resolve.MappedQueue;
import weir.model.UsageException;
import weir.sql.Sql;
import weir.store.JsonFiles;

/**
 * The optional table beside the queue in which every Weir records its batches, in their own transactions. Its columns
 * are those of format 1, since only the database's owner could add one. From format 2, "target" ends with the table and
 * server in words, the last of "names" is the {@link ActionPlace} as JSON, and "changes" is a {@link Batch}.
 */
public record SharedAuditTable(MappedQueue queue) {
    /** The rest have defaults that say who really wrote the row, and when. */
    public static final List<String> WRITTEN = List.of(
            "action_id",
            "batch",
            "format",
            "began_at",
            "who",
            "queue",
            "action",
            "target",
            "reason",
            "undoes",
            "previewed",
            "names",
            "jobs",
            "pages",
            "ids",
            "changes");

    record Batch(long transaction, List<JobChange> changes) {}

    public String table() {
        return Sql.identifier(queue.jobs().relation().schema()) + ".weir_audit";
    }

    public String installScript(String role) {
        return sql("audit-install").with("role", Sql.identifier(role)).text().strip();
    }

    public void add(Transaction transaction, ActionRecord intent, BatchCommit commit, List<JobChange> changes) {
        List<String> ids =
                changes.stream().flatMap(JobChange::searchKeys).distinct().toList();
        List<String> names = new ArrayList<>(intent.names());
        names.add(JsonFiles.MAPPER.writeValueAsString(intent.queue()));
        int added = transaction
                .update(sql("audit-add").text())
                .bindMethods(intent)
                .bind("format", JsonLines.VERSION)
                .bind("began_at", intent.at().atOffset(ZoneOffset.UTC))
                .bind("queue_name", queue.name())
                .bind("whole_target", intent.wholeTarget())
                .bindArray("first_names", String.class, names)
                .bind("batch", commit.number())
                .bind("jobs", commit.jobs())
                .bind("pages", commit.pages())
                .bindArray("ids", String.class, ids)
                .bind("changes", JsonFiles.MAPPER.writeValueAsString(new Batch(commit.transaction(), changes)))
                .execute();
        if (added != 1) {
            throw new IgnoredWriteException(table());
        }
    }

    /** The newest actions that have the text in their description, if one is given, or changed one of those ids. */
    public List<JournalEntry> find(
            Transaction transaction, ActionPlace here, @Nullable String text, Collection<String> ids, int limit) {
        return transaction
                .query(sql("audit-find"))
                .bind("queue", queue.name())
                .bind("text", text)
                .bindArray("ids", String.class, ids)
                .bind("limit", limit)
                .map((row, _) -> entry(row, here))
                .list();
    }

    /** An audit row commits with its batch, so it is proof of that commit, unless a restore wrote it again. */
    public ServerLineage lineage(Transaction transaction, ActionRecord intent, ActionPlace here) {
        Map<String, Object> last = transaction
                .query(sql("audit-last-commit"))
                .bind("id", intent.id())
                .mapToMap()
                .findOne()
                .orElse(Map.of());
        if (!(last.get("transaction") instanceof Long id)) {
            return ServerLineage.UNKNOWN;
        }
        // A row's xmin is the lower half of its transaction's id.
        if (!Long.valueOf(id & 0xffff_ffffL).equals(last.get("written_by"))) {
            return ServerLineage.RECREATED;
        }
        BatchCommit commit = new BatchCommit(0, id, 0, 0, BatchCommit.Fate.COMMITTED, null);
        ServerLineage table = ServerLineage.before(transaction, queue, intent.queue(), here, commit);
        return table.isRefuted() ? table : ServerLineage.SAME;
    }

    /** An action's changes, in as many batches as hold that many jobs. Each batch is read in its own transaction. */
    public void changes(Database primary, String id, int jobs, Consumer<List<JobChange>> each) {
        int last = 0;
        for (int read = 0; read < jobs; ) {
            int after = last;
            Optional<Map.Entry<Integer, List<JobChange>>> next = primary.read(transaction -> transaction
                    .query(sql("audit-changes"))
                    .bind("id", id)
                    .bind("after", after)
                    .map((row, _) -> Map.entry(row.getInt("batch"), changes(row)))
                    .findOne());
            if (next.isEmpty()) {
                return;
            }
            last = next.get().getKey();
            each.accept(next.get().getValue());
            read += next.get().getValue().size();
        }
    }

    private List<JobChange> changes(ResultSet row) throws SQLException {
        if (row.getInt("format") > JsonLines.VERSION) {
            throw new UsageException("A newer Weir recorded that action. Upgrade Weir to read its rows.");
        }
        try {
            String json = row.getString("changes");
            return row.getInt("format") == 1
                    ? List.of(JsonFiles.MAPPER.readValue(json, JobChange[].class))
                    : JsonFiles.MAPPER.readValue(json, Batch.class).changes();
        } catch (JacksonException damaged) {
            throw new UsageException("That action's rows in " + table() + " are not as Weir writes them.");
        }
    }

    private static JournalEntry entry(ResultSet row, ActionPlace here) throws SQLException {
        List<String> names = List.of((String[]) row.getArray("names").getArray());
        String target = row.getString("target");
        ActionPlace place = row.getInt("format") > 1 && !names.isEmpty() ? place(names.getLast()) : null;
        if (place != null) {
            names = names.subList(0, names.size() - 1);
            target = target.replaceFirst(Pattern.quote(", on " + place.describe()) + "\\z", "");
        }
        return new JournalEntry(
                new ActionRecord(
                        row.getString("action_id"),
                        row.getObject("began_at", OffsetDateTime.class).toInstant(),
                        row.getString("who"),
                        row.getString("role"),
                        place == null
                                ? ActionPlace.named(here.host(), here.port(), here.database(), here.table())
                                : place,
                        row.getString("action"),
                        target,
                        row.getString("reason"),
                        row.getString("undoes"),
                        row.getInt("previewed"),
                        names),
                new ActionOutcome(
                        ActionOutcome.Status.SHARED, row.getInt("jobs"), row.getLong("pages"), 0, Map.of(), null));
    }

    /** Null if it cannot be read, so that one such row does not hide the others. */
    private static @Nullable ActionPlace place(String json) {
        try {
            ActionPlace place = JsonFiles.MAPPER.readValue(json, ActionPlace.class);
            return place == null || place.table() == null || place.database() == null ? null : place;
        } catch (JacksonException newerOrDamaged) {
            return null;
        }
    }

    private Sql sql(String name) {
        return Sql.load(SharedAuditTable.class, name)
                .with("audit", table())
                .with("written", String.join(", ", WRITTEN));
    }
}
