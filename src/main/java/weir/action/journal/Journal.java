package weir.action.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import weir.identity.KnownServers;
import weir.mapping.QueueConnection;
import weir.model.DatabaseException;
import weir.model.QueueIdentity;
import weir.model.UsageException;
import weir.store.AppFolders;
import weir.store.AtomicFile;
import weir.store.SqliteFile;

/**
 * The actions taken from this computer, on any queue. Each action's {@link ActionLog} is the record, and the {@link
 * JournalIndex} is made from those. Several Weirs may use it at once.
 */
public final class Journal {
    public static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-[0-9a-f]{8}");

    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-").withZone(ZoneOffset.UTC);

    private final Path folder;
    private final Path logs;
    private final Path markers;
    private final Path indexFile;
    private final KnownServers servers;
    private final Map<String, JournalEntry> parsed = new ConcurrentHashMap<>();
    private volatile @Nullable ActionPlace visited;

    public Journal(AppFolders home) {
        folder = home.journal();
        logs = folder.resolve("actions");
        markers = folder.resolve("open");
        indexFile = home.journalIndex();
        servers = new KnownServers(home);
    }

    public Path folder() {
        return folder;
    }

    /** Ids sort by time. */
    public static String newId(Instant at) {
        return ID_TIME.format(at) + UUID.randomUUID().toString().substring(0, 8);
    }

    public ActionLog log(String id) {
        return new ActionLog(logs.resolve(id + ".jsonl"));
    }

    /** Records the intent. No other Weir can take the lock first, since they ignore a marker until its log has an intent. */
    public JournalLock begin(JournalEntry entry) {
        try {
            Files.createDirectories(logs);
            Path marker = Files.createFile(Files.createDirectories(markers).resolve(entry.id()));
            JournalLock lock = JournalLock.on(marker).orElseThrow();
            try {
                log(entry.id()).write(entry);
            } catch (RuntimeException unwritable) {
                lock.close();
                throw unwritable;
            }
            Stream.of(logs, markers, folder).forEach(Journal::syncFolder);
            return lock;
        } catch (IOException unwritable) {
            throw JsonLines.unwritable(folder, unwritable);
        }
    }

    /** Closes the record of an action whose every commit is accounted for. */
    public void finish(JournalLock lock, JournalEntry entry, IdSet ids) {
        try {
            withIndex(index -> index.write(handle -> new JournalIndex(handle).add(entry, ids.sortedHashes())));
            lock.removeMarker();
        } catch (IOException | DatabaseException unwritable) {
            throw JsonLines.unwritable(folder, unwritable);
        }
    }

    /** The actions that are under way, or that a Weir left unsettled. */
    public List<ActionLog.Contents> open() {
        return idsIn(markers, "").stream()
                .flatMap(id -> log(id).read().stream())
                .toList();
    }

    private static List<String> idsIn(Path folder, String suffix) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(suffix))
                    .map(name -> name.substring(0, name.length() - suffix.length()))
                    .filter(ID.asMatchPredicate())
                    .toList();
        } catch (IOException unreadable) {
            throw JsonLines.unreadable(folder, unreadable);
        }
    }

    /** Locks an open action, to settle it. Empty while the action is under way. */
    public Optional<JournalLock> claim(String id) {
        try {
            return JournalLock.on(markers.resolve(id));
        } catch (IOException unwritable) {
            throw JsonLines.unwritable(markers, unwritable);
        }
    }

    /** An action as far as it has come. */
    public Optional<JournalEntry> entry(String id) {
        boolean over = isOver(id);
        return log(id).read().map(contents -> contents.tallied(over));
    }

    private boolean isOver(String id) {
        try {
            Optional<JournalLock> abandoned = JournalLock.on(markers.resolve(id));
            abandoned.ifPresent(JournalLock::close);
            return abandoned.isPresent() || !Files.exists(markers.resolve(id));
        } catch (IOException readOnly) {
            // The lock cannot be tried, so the action may still be running.
            return false;
        }
    }

    /** Call it before an action and before a listing, so that {@link #sameTableAs} knows the running server. */
    public void visitPrimary(QueueConnection connection, ActionPlace here) {
        if (!here.equals(visited)) {
            servers.visitPrimary(connection);
            visited = here;
        }
    }

    /** Whether an action is listed with those of that table, whatever address it went through. A write needs more proof. */
    public Predicate<ActionPlace> sameTableAs(ActionPlace here) {
        KnownServers.Lookup lookup = servers.lookup();
        Map<ActionPlace, QueueIdentity> identities = new HashMap<>();
        QueueIdentity wanted = here.tableIdentity(lookup);
        return place -> identities
                        .computeIfAbsent(place, _ -> place.tableIdentity(lookup))
                        .equals(wanted)
                || (place.hasNamesOf(here) && place.isSameRun(here));
    }

    /** A queue's newest actions that either pass the test or changed a job or document with one of those ids. */
    public List<JournalEntry> find(
            Predicate<ActionPlace> ofQueue, Predicate<ActionRecord> test, Collection<String> ids, int limit) {
        BiPredicate<JournalEntry, Boolean> wanted = (entry, changedOne) ->
                ofQueue.test(entry.intent().queue()) && (changedOne || test.test(entry.intent()));
        Map<String, JournalEntry> found = new HashMap<>();
        // The open ones first, or one that ends between the two reads would be in neither.
        for (ActionLog.Contents open : open()) {
            String id = open.entry().id();
            if (wanted.test(open.entry(), false)
                    || (!ids.isEmpty()
                            && wanted.test(open.entry(), true)
                            && ids.stream().anyMatch(changedIds(id)::contains))) {
                found.put(id, open.tallied(isOver(id)));
            }
        }
        findIndexed(IdSet.of(ids), wanted, limit).forEach(entry -> found.put(entry.id(), entry));
        return found.values().stream()
                .sorted(JournalEntry.NEWEST_FIRST)
                .limit(limit)
                .toList();
    }

    private List<JournalEntry> findIndexed(IdSet ids, BiPredicate<JournalEntry, Boolean> wanted, int limit) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        Function<SqliteFile, List<JournalEntry>> search = index -> {
            catchUp(index);
            return index.read(handle -> new JournalIndex(handle).find(ids, wanted, limit, parsed));
        };
        try {
            return withIndex(search);
        } catch (DatabaseException unusable) {
            // On a full or read-only disk the journal must still be listed.
            try (SqliteFile copy = openIndex().copyInMemory()) {
                return search.apply(copy);
            } catch (DatabaseException unreadable) {
                throw new UsageException("Cannot read the journal. " + unusable.getMessage());
            }
        }
    }

    /** Indexes what the index lacks: everything if it is new, and otherwise what an older Weir did or a person restored. */
    private void catchUp(SqliteFile index) {
        Set<String> indexed = index.write(handle -> {
            JournalIndex tables = new JournalIndex(handle);
            tables.importOld(folder.resolve("index.jsonl"), logs);
            return tables.ids();
        });
        for (String id : idsIn(logs, ".jsonl")) {
            if (!indexed.contains(id) && !Files.exists(markers.resolve(id))) {
                log(id).read().ifPresent(contents -> {
                    long[] hashes = readableChangedIds(id).sortedHashes();
                    index.write(handle -> new JournalIndex(handle).add(contents.tallied(true), hashes));
                });
            }
        }
    }

    /** One log that lacks rows must not hide the other actions. Its damage is reported when its rows are asked for. */
    private IdSet readableChangedIds(String id) {
        try {
            return changedIds(id);
        } catch (UsageException damaged) {
            return new IdSet();
        }
    }

    private SqliteFile openIndex() {
        return SqliteFile.index(indexFile, JournalIndex.FORMATS);
    }

    /** A damaged index is set aside, and the work is done again on a new one. */
    private <T> T withIndex(Function<SqliteFile, T> work) {
        try (SqliteFile index = openIndex()) {
            try {
                return work.apply(index);
            } catch (DatabaseException failure) {
                if (!index.isDamaged()) {
                    throw failure;
                }
            }
        }
        Stream.of("-wal", "-shm", "")
                .forEach(suffix ->
                        AtomicFile.setAside(indexFile.resolveSibling(indexFile.getFileName() + suffix), "damaged"));
        try (SqliteFile index = openIndex()) {
            return work.apply(index);
        }
    }

    public IdSet changedIds(String id) {
        IdSet ids = new IdSet();
        log(id).changes(Integer.MAX_VALUE, ids::addSearchKeys);
        return ids;
    }

    /** A new file survives a power cut only once its folder has been synced too. */
    private static void syncFolder(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder, and has no need to.
            LoggerFactory.getLogger(Journal.class).debug("Cannot force {}", folder, unsupported);
        }
    }
}
