package weir.team;

import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import weir.action.AuditTrail;
import weir.action.journal.ActionOutcome;
import weir.action.journal.ActionRecord;
import weir.action.journal.IdSet;
import weir.action.journal.Journal;
import weir.action.journal.JournalEntry;
import weir.model.DatabaseException;
import weir.model.UsageException;
import weir.sql.Sql;
import weir.store.JsonFiles;
import weir.team.TeamDatabase.Lane;

/**
 * A table's actions in the team's store: who did what and why, but none of the rows. The journal stays the record, so
 * an action never waits for the store, and what the store lacks is sent the next time.
 */
final class TeamAudit implements AuditTrail.TeamActions {
    private static final int VERSION = 1;
    /** The newest actions of the journal that are looked for in the store. */
    private static final int MAX_COMPARED = 1000;
    /** A larger action is not found by the ids that it changed. */
    private static final int MAX_KEYS = 50_000;

    record Stored(int version, JournalEntry entry) {}

    private final TeamDatabase database;
    private final Journal journal;
    private final AuditTrail trail;
    private final Supplier<List<Long>> queues;
    private long sentAsOf = -1;
    private volatile @Nullable String refusal;

    /** {@code queues} gives the numbers of the table's queues in the store. */
    TeamAudit(TeamDatabase database, Journal journal, AuditTrail trail, Supplier<List<Long>> queues) {
        this.database = database;
        this.journal = journal;
        this.trail = trail;
        this.queues = queues;
    }

    @Override
    public Optional<List<JournalEntry>> find(@Nullable String text, Collection<String> ids, int limit) {
        List<Long> ofTable = queues.get();
        if (ofTable.isEmpty()) {
            return Optional.empty();
        }
        send();
        List<String> rows = database.run(
                Lane.ALERTS,
                handle -> handle.createQuery(
                                Sql.load(TeamAudit.class, "actions").text())
                        .bindArray("queues", Long.class, ofTable)
                        .bind("text", text)
                        .bindArray("keys", Long.class, boxed(IdSet.of(ids)))
                        .bind("limit", limit)
                        .mapTo(String.class)
                        .list());
        return Optional.of(rows.stream().flatMap(json -> parse(json).stream()).toList());
    }

    /** Empty if it cannot be read, so that one such row does not hide the others. */
    private static Optional<JournalEntry> parse(String json) {
        try {
            Stored stored = JsonFiles.MAPPER
                    .readerFor(Stored.class)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(json);
            return Optional.ofNullable(stored)
                    .filter(known -> known.version() == VERSION)
                    .map(Stored::entry)
                    .filter(TeamAudit::isWhole);
        } catch (JacksonException newerOrDamaged) {
            return Optional.empty();
        }
    }

    private static boolean isWhole(JournalEntry entry) {
        ActionRecord intent = entry.intent();
        return ObjectUtils.allNotNull(intent, entry.outcome())
                && ObjectUtils.allNotNull(
                        intent.id(),
                        intent.at(),
                        intent.who(),
                        intent.role(),
                        intent.queue(),
                        intent.action(),
                        intent.target(),
                        intent.reason(),
                        intent.names(),
                        entry.outcome().status())
                && Journal.ID.matcher(intent.id()).matches();
    }

    /** Adds this computer's actions that the store lacks, and returns how many. It does nothing until the journal changes. */
    synchronized int send() {
        // Each action adds a file to that folder as it begins, and removes it once it is settled.
        long changed = journal.folder().resolve("open").toFile().lastModified();
        if (changed == sentAsOf
                || !Files.isDirectory(journal.folder())
                || queues.get().isEmpty()) {
            return 0;
        }
        List<JournalEntry> ended = trail.own(MAX_COMPARED).stream()
                .filter(entry -> entry.outcome().status() != ActionOutcome.Status.RUNNING)
                .toList();
        Set<String> stored = database.run(
                Lane.ALERTS,
                handle -> handle.createQuery(
                                "SELECT data FROM actions WHERE action_id = ANY (:ids) AND queue = ANY (:queues)")
                        .bindArray(
                                "ids",
                                String.class,
                                ended.stream().map(JournalEntry::id).toList())
                        .bindArray("queues", Long.class, queues.get())
                        .mapTo(String.class)
                        .set());
        List<JournalEntry> missing = ended.reversed().stream()
                .filter(entry -> !stored.contains(json(entry)))
                .toList();
        try {
            missing.forEach(this::add);
            refusal = null;
        } catch (DatabaseException failure) {
            if (!failure.sqlState().equals("42501")) {
                throw failure;
            }
            refusal = "This computer's actions are not in the team's audit. " + failure.getMessage();
        }
        sentAsOf = changed;
        return refusal == null ? missing.size() : 0;
    }

    private void add(JournalEntry entry) {
        List<Long> keys = keysOf(entry);
        long queue = queues.get().getFirst();
        TeamDatabase.needing(
                "weir_operator",
                () -> database.run(
                        Lane.ALERTS,
                        handle -> handle.createUpdate(
                                        "INSERT INTO actions (queue, action_id, data, words, keys) VALUES (:queue, :id, :data, :words, :keys)")
                                .bind("queue", queue)
                                .bind("id", entry.id())
                                .bind("data", json(entry))
                                .bind("words", AuditTrail.words(entry.intent()).replace("\0", ""))
                                .bindArray("keys", Long.class, keys)
                                .execute()));
    }

    private List<Long> keysOf(JournalEntry entry) {
        try {
            return entry.outcome().changed() > MAX_KEYS ? List.of() : boxed(journal.changedIds(entry.id()));
        } catch (UsageException rowsAreGone) {
            return List.of();
        }
    }

    private static List<Long> boxed(IdSet ids) {
        return Arrays.stream(ids.sortedHashes()).distinct().boxed().toList();
    }

    private static String json(JournalEntry entry) {
        return JsonFiles.MAPPER.writeValueAsString(new Stored(VERSION, entry));
    }

    /** Why the store does not take this login's actions; null if it does, or if there are none. */
    @Nullable
    String refusal() {
        return refusal;
    }
}
