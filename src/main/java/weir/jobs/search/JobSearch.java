package weir.jobs.search;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.db.catalog.Relation;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.SearchFilter;
import weir.jobs.list.JobQuery;
import weir.jobs.list.JobReader;
import weir.jobs.list.JobSort;
import weir.jobs.list.ListedJob;
import weir.jobs.search.SearchResult.Match;
import weir.mapping.QueueConnection;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.mapping.spec.TableMapping;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.scan.FullScan;
import weir.scan.PacedReader;
import weir.scan.Progress;
import weir.scan.StepSize;

/** One search for the jobs that a text names. What an index can answer comes first; a scan runs only for the rest. */
public final class JobSearch {
    public static final int MAX_TEXT = SearchText.MAX_LENGTH;

    private static final int MAX_QUEUES = 2_000;

    private final QueueConnection connection;
    private final MappedQueue queue;
    private final JobReader jobs;
    private final JobFilter within;
    private final SearchText text;
    private final List<SearchTerm> terms;
    private final PacedReader reader;
    private final Consumer<SearchResult> soFar;
    private final SearchHits hits;
    private final LookupRunner runner;

    private final LookupForecast forecast;
    private final List<Dimension> dimensions;
    /** Those dimensions whose names have not been read from an index. */
    private final List<Dimension> unlisted;

    public JobSearch(
            QueueConnection connection,
            StepSize stepSize,
            String typed,
            Progress progress,
            Consumer<SearchResult> soFar) {
        this(connection, stepSize, JobFilter.ALL, typed, progress, soFar);
    }

    private JobSearch(
            QueueConnection connection,
            StepSize stepSize,
            JobFilter within,
            String typed,
            Progress progress,
            Consumer<SearchResult> soFar) {
        this.within = within;
        this.connection = connection;
        this.queue = connection.queue();
        this.jobs = new JobReader(connection, stepSize);
        this.dimensions = Dimension.ofDocuments(queue.capabilities());
        this.unlisted = new ArrayList<>(dimensions);
        SearchText parsed = SearchText.parse(typed);
        this.text = queue.capabilities().searchesPayloads() ? parsed.asPhrase() : parsed;
        this.reader = PacedReader.piecemeal(connection.database(), progress);
        this.forecast = new LookupForecast(reader, queue, stepSize);
        this.soFar = soFar;
        MappedTable table = queue.jobs();
        this.terms = SearchTerm.in(
                typed,
                Stream.concat(
                                table.keyParts().stream(),
                                Stream.of(Field.KEY, Field.DOCUMENT)
                                        .filter(table::has)
                                        .map(table::definition))
                        .anyMatch(column -> column.type().matches("smallint|integer|bigint")));
        this.hits = new SearchHits(queue, typed, text, terms);
        this.runner = new LookupRunner(
                reader, queue, within.on(queue), stepSize, forecast, hits, terms.size() > 1, soFar, new ArrayList<>());
    }

    /**
     * Finds jobs by id, document, file name, payload, or their name in a dimension {@link Dimension#ofDocuments of documents}.
     *
     * @param mayScan false to ask only the indexes
     * @param soFar is given what has been found whenever that grows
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

    /** Finds jobs among those of a filter, or with no text the newest of them. */
    public static SearchResult findWithin(
            QueueConnection connection, JobFilter within, @Nullable String typed, Progress progress) {
        if (typed != null) {
            return new JobSearch(connection, StepSize.USUAL, within, typed, progress, _ -> {}).run(true);
        }
        Match match = Match.of(Collections.max(within.names().keySet()));
        List<SearchResult.Hit> hits = new JobReader(connection)
                .list(within, JobSort.ENQUEUED, true).after(null, SearchHits.MAX_BY_NAME, progress, _ -> {}).stream()
                        .map(listed -> new SearchResult.Hit(listed.job(), match))
                        .toList();
        SearchFilter all = new SearchFilter(
                List.of(), List.of(), null, Condition.TRUE, List.of(), Map.of(), Condition.TRUE, List.of());
        return new SearchResult(
                hits, List.of(), List.of(), List.of(), hits.size() == SearchHits.MAX_BY_NAME, null, all);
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

    /** For a search that found nothing: names the payloads that this role cannot see, or that are not mapped. */
    public static Optional<String> unsearched(MappedQueue queue) {
        TableMapping mapping = queue.mapping().jobs();
        MappedTable jobs = queue.jobs();
        if (!queue.capabilities().searchesPayloads() && mapping.allColumns().containsKey(Field.PAYLOAD)) {
            return Optional.of("Payloads were not searched: Weir reads "
                    + jobs.source().fullName() + ", which does not show them.");
        }
        Set<String> mapped = mapping.allColumns().values().stream()
                .flatMap(field -> field.columnsRead(jobs.relation(), jobs.alias()).stream())
                .collect(Collectors.toSet());
        String others = jobs.relation().columns().stream()
                .filter(column -> column.category() == Relation.Category.JSON
                        || column.type().equals("bytea"))
                .map(Relation.Column::name)
                .filter(name -> !mapped.contains(name))
                .collect(Collectors.joining(", "));
        return others.isEmpty() || queue.search() != null
                ? Optional.empty()
                : Optional.of("Not searched, since the mapping has no field for it: " + others + ".");
    }

    public SearchResult run(boolean mayScan) {
        boolean list = terms.size() > 1;
        // In a list, the 12 of the line "invoice 12" is no job's id.
        SearchText ids = list ? text.withIdsOf(terms) : text;
        runner.tryIndexes(SearchLookup.byId(queue, Field.KEY, SearchLookup.ids(queue.jobs(), Field.KEY, ids), ids));
        if ((!hits.hasJobs() || (list && !hits.unanswered().isEmpty()))
                && queue.jobs().keyParts().size() > 1
                && !SearchLookup.byPartOfKey(queue.jobs(), List.of(), ids).isEmpty()) {
            List<String> queues = reader.read(
                    transaction -> DimensionNames.listed(transaction, queue.jobs(), Field.QUEUE, MAX_QUEUES));
            runner.tryIndexes(SearchLookup.byPartOfKey(queue.jobs(), queues == null ? List.of() : queues, ids));
        }
        List<String> documents = new ArrayList<>(SearchLookup.ids(queue.jobs(), Field.DOCUMENT, ids));
        // A number may be both a job's id and a document's. A UUID is one or the other.
        documents.removeIf(id -> text.uuids().contains(id) && hits.hasJob(id));
        runner.tryIndexes(SearchLookup.byId(queue, Field.DOCUMENT, documents, ids));
        if (list) {
            findEntries();
        } else if (!hits.hasJobs()) {
            findName();
        }
        if (!runner.unindexed().isEmpty() && (list ? !hits.notFoundWhole().isEmpty() : hits.isEmpty())) {
            SearchLookup first = runner.unindexed().getFirst();
            FullScan scan = reader.read(transaction -> FullScan.of(
                    transaction, first.table(), "a search by " + first.match().words(), first.advice()));
            if (!mayScan) {
                return hits.soFar(scan, runner.unindexed());
            }
            reader.progress().scanning(scan);
            runner.scan();
        }
        // Only a comparison of whole names finds one that was typed without its accents.
        if (hits.isEmpty()
                && !list
                && text.uuids().isEmpty()
                && (mayScan || runner.unindexed().isEmpty())) {
            for (Dimension dimension : unlisted) {
                hits.addNames(
                        dimension,
                        new DimensionNames(connection, dimension)
                                .alike(text.words().getFirst(), reader.progress()));
            }
        }
        return hits.finished();
    }

    /** For a text that is no list: tries the lookups from the surest to the loosest, until one finds a job. */
    private void findName() {
        List<String> names = text.names().stream().limit(SearchText.MAX_NAMES).toList();
        List<String> namesAndIds =
                Stream.concat(names.stream(), text.uuids().stream()).toList();
        List<String> phrases = text.uuids().isEmpty() ? names : text.uuids();
        List<SearchLookup> byFile = SearchLookup.byFileName(queue, names);
        Map<Dimension, List<SearchLookup>> byName = new EnumMap<>(Dimension.class);
        Map<Dimension, List<SearchLookup>> byPart = new EnumMap<>(Dimension.class);
        for (Dimension dimension : dimensions) {
            byName.put(dimension, SearchLookup.byName(queue, dimension, namesAndIds));
            byPart.put(dimension, SearchLookup.byPart(queue, dimension.field(), names));
        }
        List<SearchLookup> byPartOfFile = SearchLookup.byPart(queue, Field.FILE_NAME, names);
        // A mapping's own search gets the whole text.
        List<SearchLookup> byPayload = SearchLookup.byPayload(
                queue, queue.search() == null ? phrases : List.of(text.words().getFirst()));
        forecast.readAhead(
                Stream.of(List.of(byFile), byName.values(), List.of(byPartOfFile), byPart.values(), List.of(byPayload))
                        .flatMap(Collection::stream)
                        .flatMap(List::stream)
                        .toList());

        runner.tryIndexes(byFile);
        if (hits.hasJobs()) {
            return;
        }
        byName.forEach((dimension, lookups) -> {
            List<String> stored = listNames(dimension);
            if (stored == null) {
                runner.tryIndexes(lookups);
            } else {
                List<String> named = DimensionNames.named(stored, namesAndIds);
                hits.addNames(dimension, named.isEmpty() ? DimensionNames.resembling(stored, text) : named);
                addNewest(dimension, named);
            }
        });
        if (!hits.hasJobs()) {
            runner.tryIndexes(byPartOfFile);
            unlisted.forEach(dimension -> runner.tryIndexes(byPart.getOrDefault(dimension, List.of())));
        }
        if (hits.isEmpty()) {
            runner.tryIndexes(byPayload);
        }
    }

    /** For a list: tries the lookups from the surest to the loosest, each for the entries that are still unanswered. */
    private void findEntries() {
        // Beside ids that were found, one that was not is mistyped or gone, and not a word from a payload.
        boolean onlyIds = hits.hasJobs() || hits.unanswered().size() > SearchText.MAX_NAMES;
        Supplier<List<SearchTerm>> open = () -> hits.unanswered().stream()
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
        runner.tryIndexes(SearchLookup.forEach(
                open.get(), some -> SearchLookup.byFileName(queue, texts(some, SearchTerm::names))));
        // Words may stand before a name, as in "see invoice.pdf".
        runner.tryIndexes(SearchLookup.forEach(
                open.get().stream()
                        .filter(each -> each.kind() == SearchTerm.Kind.FILE
                                && each.text().contains(" "))
                        .toList(),
                some -> SearchLookup.byFileName(
                        queue, texts(some, each -> SearchText.parse(each.text()).names()))));
        dimensions.forEach(dimension -> findEntriesNaming(dimension, open.get()));
        runner.tryIndexes(SearchLookup.forEach(open.get(), some -> SearchLookup.byFileStem(queue, texts(some))));
        runner.tryIndexes(
                SearchLookup.forEach(open.get(), some -> SearchLookup.byPart(queue, Field.FILE_NAME, texts(some))));
        runner.tryIndexes(SearchLookup.forEach(open.get(), some -> SearchLookup.byPayload(queue, texts(some))));
    }

    private void findEntriesNaming(Dimension dimension, List<SearchTerm> entries) {
        List<String> stored = entries.isEmpty() ? List.of() : listNames(dimension);
        if (stored == null) {
            runner.tryIndexes(
                    SearchLookup.forEach(entries, some -> SearchLookup.byName(queue, dimension, texts(some))));
            return;
        }
        List<String> named = DimensionNames.named(stored, texts(entries));
        hits.answer(
                Match.of(dimension),
                entries.stream()
                        .filter(each -> !DimensionNames.named(named, List.of(each.text()))
                                .isEmpty())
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
        Field field = dimension.field();
        List<String> all = forecast.mayLeadAnIndex(field)
                ? reader.read(transaction ->
                        DimensionNames.listed(transaction, queue.tableOf(field), field, DimensionNames.MAX_LISTED))
                : null;
        if (all != null) {
            unlisted.remove(dimension);
        }
        return all;
    }

    /** One name may have millions of jobs, so only the newest are read, and first those that stopped. */
    private void addNewest(Dimension dimension, List<String> names) {
        soFar.accept(hits.soFar(null, runner.unindexed()));
        for (JobFilter filter : List.of(within.withStates(JobRow.STOPPED), within)) {
            for (String name : names) {
                if (!name.equals(within.names().getOrDefault(dimension, name))) {
                    continue;
                }
                List<ListedJob> newest = jobs.list(filter.with(dimension, name), JobSort.ENQUEUED, true)
                        .after(null, SearchHits.MAX_BY_NAME / 2, reader.progress(), _ -> {});
                SearchLookup lookup =
                        SearchLookup.byName(queue, dimension, List.of(name)).getFirst();
                runner.add(lookup, JobQuery.jobs(newest), SearchHits.MAX_BY_NAME / 2);
            }
        }
    }
}
