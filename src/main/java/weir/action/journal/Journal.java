package weir.action.journal;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import weir.store.AppFolders;

/** The actions taken from this computer, on any queue. Several Weirs may use it at once. */
public final class Journal {
    public static final Pattern ID = Pattern.compile("\\d{8}-\\d{6}-[0-9a-f]{8}");

    private static final DateTimeFormatter ID_TIME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-").withZone(ZoneOffset.UTC);

    private record Candidate(JournalEntry entry, BooleanSupplier changedWanted) {}

    private final Path folder;
    private final Path logs;
    private final Path markers;
    private final JournalIndex index;

    public Journal(AppFolders home) {
        folder = home.data().resolve("journal");
        logs = folder.resolve("actions");
        markers = folder.resolve("open");
        index = new JournalIndex(folder.resolve("index.jsonl"));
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

    /** Records the intent. Others look at a marker only once its log has that, so the claim cannot be lost. */
    public JournalLock begin(JournalEntry entry) {
        try {
            Files.createDirectories(logs);
            Path marker = Files.createFile(Files.createDirectories(markers).resolve(entry.id()));
            JournalLock claim = JournalLock.on(marker).orElseThrow();
            try {
                log(entry.id()).write(entry);
            } catch (RuntimeException unwritable) {
                claim.close();
                throw unwritable;
            }
            Stream.of(logs, markers, folder).forEach(Journal::forceNames);
            return claim;
        } catch (IOException unwritable) {
            throw JsonLines.unwritable(folder, unwritable);
        }
    }

    /** Closes the record of an action whose every commit is accounted for. */
    public void finish(JournalLock claim, JournalEntry entry, IdSet ids) {
        try {
            List<String> few = ids.few();
            if (few == null) {
                ChangedIdsFile.write(keyFile(entry.id()), ids.sortedHashes());
            }
            index.add(entry, few);
            claim.removeMarker();
        } catch (IOException unwritable) {
            throw JsonLines.unwritable(folder, unwritable);
        }
    }

    /** The actions that are under way, or that a Weir left unsettled. */
    public List<ActionLog.Contents> open() {
        if (!Files.isDirectory(markers)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(markers)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(ID.asMatchPredicate())
                    .flatMap(id -> log(id).read().stream())
                    .toList();
        } catch (IOException unreadable) {
            throw JsonLines.unreadable(markers, unreadable);
        }
    }

    /** Empty while the action is under way. */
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
        Optional<JournalLock> abandoned = claim(id);
        abandoned.ifPresent(JournalLock::close);
        return abandoned.isPresent() || !Files.exists(markers.resolve(id));
    }

    /** A queue's newest actions that either pass the test or changed a job or document with one of those ids. */
    public List<JournalEntry> find(
            Predicate<QueueId> ofQueue, Predicate<ActionRecord> test, Collection<String> ids, int limit) {
        Set<String> wanted = Set.copyOf(ids);
        long[] hashes = ChangedIdsFile.hashes(wanted);
        Map<String, Candidate> actions = new HashMap<>();
        // The open ones first, or one that ends between the two reads would be in neither.
        for (ActionLog.Contents open : open()) {
            String id = open.entry().id();
            actions.put(
                    id,
                    new Candidate(
                            open.tallied(isOver(id)), () -> wanted.stream().anyMatch(changedIds(id)::contains)));
        }
        for (JournalIndex.Line line : index.all()) {
            String id = line.entry().id();
            List<String> few = line.ids();
            actions.put(
                    id,
                    new Candidate(
                            line.entry(),
                            () -> few == null
                                    ? ChangedIdsFile.holdsAny(keyFile(id), hashes)
                                    : !Collections.disjoint(wanted, few)));
        }
        return actions.values().stream()
                .filter(action -> ofQueue.test(action.entry().intent().queue()))
                .sorted(Comparator.comparing(Candidate::entry, JournalEntry.NEWEST_FIRST))
                .filter(action -> test.test(action.entry().intent())
                        || (!wanted.isEmpty() && action.changedWanted().getAsBoolean()))
                .limit(limit)
                .map(Candidate::entry)
                .toList();
    }

    public IdSet changedIds(String id) {
        IdSet ids = new IdSet();
        log(id).changes(Integer.MAX_VALUE, ids::addSearchKeys);
        return ids;
    }

    private Path keyFile(String id) {
        return logs.resolve(id + ".keys");
    }

    /** Forcing a new file does not force its name. */
    private static void forceNames(Path folder) {
        try (FileChannel names = FileChannel.open(folder)) {
            names.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder, and has no need to.
            LoggerFactory.getLogger(Journal.class).debug("Cannot force {}", folder, unsupported);
        }
    }
}
