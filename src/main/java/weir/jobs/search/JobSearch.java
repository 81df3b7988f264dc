package weir.jobs.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobQuery;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.jobs.list.ListedJob;
import weir.jobs.search.SearchResult.Match;
import weir.mapping.QueueConnection;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.UsageException;
import weir.scan.BlockScan;
import weir.scan.Condition;
import weir.scan.DistinctValues;
import weir.scan.FullScan;
import weir.scan.PacedReader;
import weir.scan.PlannerEstimate;
import weir.scan.Progress;
import weir.scan.StepSize;

/** One search for the jobs that a text names. What an index can answer comes first; a scan runs only for the rest. */
public final class JobSearch {
    public static final int MAX_TEXT = SearchText.MAX_LENGTH;

    private static final int MAX_QUEUES = 2_000;

    private final QueueConnection connection;
    private final MappedQueue queue;
    private final JobReader jobs;
    private final StepSize effort;
    private final SearchText text;
    private final List<SearchTerm> sought;
    private final PacedReader steps;
    private final Consumer<SearchResult> soFar;
    private final SearchHits hits;
    private final List<SearchLookup> unserved = new ArrayList<>();
    private final List<Dimension> dimensions;
    /** Those dimensions whose names have not been read from an index. */
    private final List<Dimension> unlisted;

    /** What one read found by one probe. */
    private record Answer(SearchLookup probe, List<JobRow> jobs, List<SearchTerm> answered) {}

    public JobSearch(
            QueueConnection connection,
            StepSize effort,
            String typed,
            Progress progress,
            Consumer<SearchResult> soFar) {
        this.connection = connection;
        this.queue = connection.queue();
        this.jobs = new JobReader(connection, effort);
        this.effort = effort;
        this.dimensions = Dimension.filtersOf(queue.capabilities());
        this.unlisted = new ArrayList<>(dimensions);
        SearchText parsed = SearchText.parse(typed);
        this.text = queue.capabilities().searchesPayloads() ? parsed.asPhrase() : parsed;
        this.steps = new PacedReader(connection.database(), progress);
        this.soFar = soFar;
        MappedTable table = queue.jobs();
        this.sought = SearchTerm.in(
                typed,
                Stream.concat(
                                table.keyParts().stream(),
                                Stream.of(Field.KEY, Field.DOCUMENT)
                                        .filter(table::has)
                                        .map(table::definition))
                        .anyMatch(column -> column.type().matches("smallint|integer|bigint")));
        this.hits = new SearchHits(queue, typed, sought);
    }

    /**
     * Finds jobs by id, document, file name, payload, or their name in a {@link Dimension#filters filter}.
     *
     * @param mayScan false to ask only the indexes
     * @param soFar hears what has been found whenever that grows
     * @throws UsageException if the text is empty or holds too much
     */
    public static SearchResult find(
            QueueConnection connection,
            String typed,
            boolean mayScan,
            Progress progress,
            Consumer<SearchResult> soFar) {
        return new JobSearch(connection, StepSize.USUAL, typed, progress, soFar).run(mayScan);
    }

    /** A command's arguments as one text: a list if half of them or more are UUIDs, and otherwise a phrase. */
    public static String ofWords(List<String> words) {
        return String.join(
                words.stream().filter(SearchTerm::isLikeAUuid).count() * 2 >= words.size() ? "\n" : " ", words);
    }

    /** Whether a file's name can be found: in a column of its own, or in the payload. */
    public static boolean looksForFiles(MappedQueue queue) {
        return queue.capabilities().hasFileNames() || queue.capabilities().searchesPayloads();
    }

    public SearchResult run(boolean mayScan) {
        boolean list = sought.size() > 1;
        // In a list, the 12 of the line "invoice 12" is no job's id.
        SearchText ids = list ? text.withIdsOf(sought) : text;
        tryIndexes(SearchLookup.byId(queue, Field.KEY, SearchLookup.ids(queue.jobs(), Field.KEY, ids), ids));
        if ((!hits.hasJobs() || (list && !hits.open().isEmpty()))
                && queue.jobs().keyParts().size() > 1) {
            tryIndexes(SearchLookup.byPartOfKey(queue.jobs(), steps.read(this::queueNames), ids));
        }
        List<String> documents = new ArrayList<>(SearchLookup.ids(queue.jobs(), Field.DOCUMENT, ids));
        // A number may be both a job's id and a document's. A UUID is one or the other.
        documents.removeIf(id -> text.uuids().contains(id) && hits.hasJob(id));
        tryIndexes(SearchLookup.byId(queue, Field.DOCUMENT, documents, ids));
        if (list) {
            findEntries();
        } else if (!hits.hasJobs()) {
            findName();
        }
        if (!unserved.isEmpty() && (list ? !hits.open().isEmpty() : hits.isEmpty())) {
            SearchLookup first = unserved.getFirst();
            FullScan scan = steps.read(transaction -> FullScan.of(
                    transaction, first.table(), "a search by " + first.match().words(), first.advice()));
            if (!mayScan) {
                return hits.soFar(scan, unserved);
            }
            steps.progress().scanning(scan);
            scan();
        }
        // Only a comparison of whole names finds one that was typed without its accents.
        if (hits.isEmpty() && !list && text.uuids().isEmpty() && (mayScan || unserved.isEmpty())) {
            for (Dimension dimension : unlisted) {
                hits.addNames(
                        dimension,
                        new DimensionNames(connection, dimension)
                                .alike(text.words().getFirst(), steps.progress()));
            }
        }
        return hits.all();
    }

    /** All of them if an index lists them, or else none. */
    private List<String> queueNames(Transaction transaction) {
        List<String> names = Indexes.of(transaction, queue.jobs()).leadWith(Field.QUEUE)
                ? DistinctValues.of(transaction, queue.jobs(), Field.QUEUE, MAX_QUEUES)
                : List.of();
        return names.size() < MAX_QUEUES ? names : List.of();
    }

    /** For a text that asks for one thing, the surest way that finds a job is the answer. */
    private void findName() {
        List<String> names = text.names().stream().limit(SearchText.MAX_NAMES).toList();
        List<String> namesAndIds =
                Stream.concat(names.stream(), text.uuids().stream()).toList();
        tryIndexes(SearchLookup.byFileName(queue, names));
        if (hits.hasJobs()) {
            return;
        }
        for (Dimension dimension : dimensions) {
            List<String> stored = listNames(dimension);
            if (stored == null) {
                tryIndexes(SearchLookup.byName(queue, dimension, namesAndIds));
            } else {
                List<String> named = DimensionNames.named(stored, namesAndIds);
                hits.addNames(dimension, named.isEmpty() ? DimensionNames.resembling(stored, text) : named);
                addNewest(dimension, named);
            }
        }
        if (!hits.hasJobs()) {
            tryIndexes(SearchLookup.byPart(queue, Field.FILE_NAME, names));
            unlisted.forEach(dimension -> tryIndexes(SearchLookup.byPart(queue, dimension.field(), names)));
        }
        if (hits.isEmpty()) {
            List<String> phrases = queue.search() != null
                    ? List.of(text.words().getFirst())
                    : text.uuids().isEmpty() ? names : text.uuids();
            tryIndexes(SearchLookup.byPayload(queue, phrases));
        }
    }

    /** Each entry of a list takes the surest way that finds a job for it. */
    private void findEntries() {
        // Beside ids that were found, one that was not is mistyped or gone, and not a word from a payload.
        boolean onlyIds = hits.hasJobs() || hits.open().size() > SearchText.MAX_NAMES;
        Supplier<List<SearchTerm>> open = () -> hits.open().stream()
                .filter(each -> !each.isId() || (each.kind() == SearchTerm.Kind.UUID && !onlyIds))
                .toList();
        if (open.get().size() > SearchText.MAX_NAMES) {
            if (looksForFiles(queue)
                    || !dimensions.isEmpty()
                    || queue.capabilities().slicesBy(Dimension.KIND)) {
                throw new UsageException("The text holds more than " + SearchText.MAX_NAMES
                        + " names or lines that are no job's id. Search for them in parts.");
            }
            return;
        }
        tryIndexes(SearchLookup.forEach(
                open.get(), some -> SearchLookup.byFileName(queue, texts(some, SearchTerm::names))));
        // Words may stand before a name, as in "see invoice.pdf".
        tryIndexes(SearchLookup.forEach(
                open.get().stream()
                        .filter(each -> each.kind() == SearchTerm.Kind.FILE
                                && each.text().contains(" "))
                        .toList(),
                some -> SearchLookup.byFileName(
                        queue, texts(some, each -> SearchText.parse(each.text()).names()))));
        dimensions.forEach(dimension -> findEntriesNaming(dimension, open.get()));
        tryIndexes(SearchLookup.forEach(open.get(), some -> SearchLookup.byPart(queue, Field.FILE_NAME, texts(some))));
        tryIndexes(SearchLookup.forEach(open.get(), some -> SearchLookup.byPayload(queue, texts(some))));
    }

    private void findEntriesNaming(Dimension dimension, List<SearchTerm> entries) {
        List<String> stored = entries.isEmpty() ? List.of() : listNames(dimension);
        if (stored == null) {
            tryIndexes(SearchLookup.forEach(entries, some -> SearchLookup.byName(queue, dimension, texts(some))));
            return;
        }
        List<String> named = DimensionNames.named(stored, texts(entries));
        hits.answer(entries.stream()
                .filter(each ->
                        !DimensionNames.named(named, List.of(each.text())).isEmpty())
                .toList());
        hits.addNames(dimension, named);
        addNewest(dimension, named);
    }

    private static List<String> texts(List<SearchTerm> entries) {
        return texts(entries, each -> List.of(each.text()));
    }

    private static List<String> texts(List<SearchTerm> entries, Function<SearchTerm, List<String>> spellings) {
        return entries.stream().flatMap(each -> spellings.apply(each).stream()).toList();
    }

    /** Null if no index gives them. */
    private @Nullable List<String> listNames(Dimension dimension) {
        List<String> all = steps.read(transaction ->
                new DimensionNames(connection, dimension).listed(transaction, queue.tableOf(dimension.field())));
        if (all != null) {
            unlisted.remove(dimension);
        }
        return all;
    }

    /** One name may have millions of jobs, so only the newest are read, and first those that stopped. */
    private void addNewest(Dimension dimension, List<String> names) {
        soFar.accept(hits.soFar(null, unserved));
        for (JobFilter filter : List.of(JobFilter.ALL.withStates(JobRow.STOPPED), JobFilter.ALL)) {
            for (String name : names) {
                List<ListedJob> newest = jobs.list(filter.with(dimension, name), JobSort.ENQUEUED, true)
                        .after(null, SearchHits.MAX_BY_NAME / 2, steps.progress(), _ -> {});
                SearchLookup probe =
                        SearchLookup.byName(queue, dimension, List.of(name)).getFirst();
                add(new Answer(probe, JobQuery.jobs(newest), List.of()), SearchHits.MAX_BY_NAME / 2);
            }
        }
    }

    private void tryIndexes(List<SearchLookup> probes) {
        for (SearchLookup probe : probes) {
            Answer answer = steps.readIfQuick(transaction ->
                    PlannerEstimate.of(transaction, queue, probe.where()).isCheap(effort)
                            ? ask(transaction, probe, Condition.TRUE)
                            : null);
            if (answer == null) {
                unserved.add(probe);
            } else {
                // The probes of one call come widest first, so the rest would add nothing.
                add(answer, SearchHits.limit(probe.match()));
                return;
            }
        }
    }

    private void scan() {
        // From a document's row to its jobs there may be no index; from a job to its document there is the key.
        boolean documentsLead = steps.read(transaction -> queue.jobs().has(Field.DOCUMENT)
                && Indexes.of(transaction, queue.jobs()).leadWith(Field.DOCUMENT));
        Map<MappedTable, List<SearchLookup>> byTable = unserved.stream()
                .collect(Collectors.groupingBy(
                        probe -> documentsLead ? probe.table() : queue.jobs(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        byTable.forEach((table, probes) -> new BlockScan(steps, queue, table, effort)
                .run(true, (transaction, blocks) -> probed(transaction, blocks, probes), found -> {
                    found.forEach(answer ->
                            add(answer, SearchHits.limit(answer.probe().match())));
                    // A flood of loose matches must not end the search for an exact one.
                    return probes.stream().anyMatch(this::isWanted);
                }));
    }

    /** Whether it could still add a job, answer an entry of a list, or prove to be one of the ways that match. */
    private boolean isWanted(SearchLookup probe) {
        return hits.hasRoomFor(probe.match())
                || !hits.hasMatched(probe)
                || hits.open().stream()
                        .anyMatch(each -> probe.each().containsKey(each) || (sought.size() > 1 && each.isId()));
    }

    /** Most steps find nothing, which one pass shows. Only the others ask which probe it was. */
    private List<Answer> probed(Transaction transaction, Condition blocks, List<SearchLookup> probes) {
        List<SearchLookup> wanted = probes.stream().filter(this::isWanted).toList();
        Condition any = Condition.anyOf(wanted.stream().map(SearchLookup::where).toList());
        return wanted.size() == 1
                        || !JobQuery.any(transaction, queue, blocks.and(any), 1).isEmpty()
                ? wanted.stream().map(probe -> ask(transaction, probe, blocks)).toList()
                : List.of();
    }

    private Answer ask(Transaction transaction, SearchLookup probe, Condition rows) {
        int limit = SearchHits.limit(probe.match());
        Condition where = rows.and(probe.where());
        List<JobRow> found = new ArrayList<>(JobQuery.any(transaction, queue, where, limit));
        boolean cut = found.size() == limit;
        if (cut) {
            // Those that have stopped must still be among the results.
            Condition stopped = Condition.of(queue.jobs().inStates(JobRow.STOPPED));
            found.addAll(0, JobQuery.any(transaction, queue, where.and(stopped), limit));
        }
        if (found.isEmpty()) {
            return new Answer(probe, found, List.of());
        }
        if (probe.match().isWholeId()) {
            // One document's jobs may fill the results, and the others are not missing for that.
            List<String> ids = probe.match().equals(Match.JOB_ID)
                    ? found.stream().map(JobRow::key).toList()
                    : DistinctValues.among(transaction, queue.jobs(), Field.DOCUMENT, where);
            return new Answer(probe, found, SearchTerm.answeredBy(ids, hits.open()));
        }
        Condition among = cut
                ? rows
                : Condition.keys(queue, found.stream().map(JobRow::key).toList());
        return new Answer(probe, found, probe.answered(transaction, queue, hits.open(), among));
    }

    private void add(Answer answer, int limit) {
        hits.add(answer.probe(), answer.jobs(), limit);
        hits.answer(answer.answered());
        if (!answer.jobs().isEmpty()) {
            soFar.accept(hits.soFar(null, unserved));
        }
    }
}
