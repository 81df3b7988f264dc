package weir.jobs.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import weir.db.Transaction;
import weir.jobs.JobRow;
import weir.jobs.list.JobQuery;
import weir.jobs.search.SearchResult.Match;
import weir.mapping.index.Indexes;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.scan.Condition;
import weir.scan.DistinctValues;
import weir.scan.PacedReader;
import weir.scan.StepSize;
import weir.scan.TableSearch;

/**
 * Runs the lookups of one search, by an index or in a scan, and adds what they find to its hits.
 *
 * @param within true of the jobs that may be found
 * @param unindexed the lookups that no index could answer, and that wait for the scan
 */
record LookupRunner(
        PacedReader reader,
        MappedQueue queue,
        Condition within,
        StepSize stepSize,
        LookupForecast forecast,
        SearchHits hits,
        boolean ofList,
        Consumer<SearchResult> soFar,
        List<SearchLookup> unindexed) {
    /** What one read found by one lookup. */
    private record Answer(SearchLookup lookup, List<JobRow> jobs, List<SearchTerm> answered) {}

    void tryIndexes(List<SearchLookup> lookups) {
        for (SearchLookup lookup : lookups) {
            if (forecast.findsNothing(lookup)) {
                return;
            }
            Answer answer = forecast.isCheap(lookup)
                    ? reader.readIfQuick(transaction -> ask(transaction, lookup, Condition.TRUE))
                    : null;
            if (answer == null) {
                unindexed.add(lookup);
            } else {
                // The lookups of one call come widest first, so the rest would add nothing.
                add(answer, SearchHits.limit(lookup.match()));
                return;
            }
        }
    }

    void scan() {
        // From a document's row to its jobs there may be no index; from a job to its document there is the key.
        boolean documentsLead = reader.read(transaction -> queue.jobs().has(Field.DOCUMENT)
                && Indexes.of(transaction, queue.jobs()).leadWith(Field.DOCUMENT));
        Map<MappedTable, List<SearchLookup>> byTable = unindexed.stream()
                .collect(Collectors.groupingBy(
                        lookup -> documentsLead ? lookup.table() : queue.jobs(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        byTable.forEach((table, lookups) -> new TableSearch(reader, queue, table, stepSize)
                .run(true, (transaction, blocks) -> askAll(transaction, blocks, lookups), found -> {
                    found.forEach(answer ->
                            add(answer, SearchHits.limit(answer.lookup().match())));
                    // A flood of loose matches must not end the search for an exact one.
                    return lookups.stream().anyMatch(this::isWanted);
                }));
    }

    /** Whether it could still add a job, answer an entry of a list, or prove to be one of the ways that match. */
    private boolean isWanted(SearchLookup lookup) {
        return hits.hasRoomFor(lookup.match())
                || !hits.hasMatched(lookup)
                || hits.notFoundWhole().stream()
                        .anyMatch(each -> lookup.byTerm().containsKey(each) || (ofList && each.isId()));
    }

    /** Most steps find nothing, which one pass shows. Only the others ask which lookup it was. */
    private List<Answer> askAll(Transaction transaction, Condition blocks, List<SearchLookup> lookups) {
        List<SearchLookup> wanted = lookups.stream().filter(this::isWanted).toList();
        Condition any = Condition.anyOf(wanted.stream().map(SearchLookup::where).toList());
        return wanted.size() == 1
                        || !JobQuery.any(transaction, queue, blocks.and(any), 1).isEmpty()
                ? wanted.stream()
                        .map(lookup -> ask(transaction, lookup, blocks))
                        .toList()
                : List.of();
    }

    private Answer ask(Transaction transaction, SearchLookup lookup, Condition blocks) {
        Condition rows = within.equals(Condition.TRUE) ? blocks : blocks.and(within);
        int limit = SearchHits.limit(lookup.match());
        Condition where = rows.and(lookup.where());
        List<JobRow> found = new ArrayList<>(JobQuery.any(transaction, queue, where, limit));
        boolean cut = found.size() == limit;
        if (cut) {
            // Those that have stopped must still be among the results.
            Condition stopped = Condition.of(queue.jobs().inStates(JobRow.STOPPED));
            found.addAll(0, JobQuery.any(transaction, queue, where.and(stopped), limit));
        }
        if (found.isEmpty()) {
            return new Answer(lookup, found, List.of());
        }
        if (lookup.match().isWholeId()) {
            // One document's jobs may fill the results, and the others are not missing for that.
            List<String> ids = lookup.match().equals(Match.JOB_ID)
                    ? found.stream().map(JobRow::key).toList()
                    : DistinctValues.among(transaction, queue.jobs(), Field.DOCUMENT, where);
            return new Answer(lookup, found, SearchTerm.answeredBy(ids, hits.notFoundWhole()));
        }
        Condition among = cut
                ? rows
                : Condition.keys(queue, found.stream().map(JobRow::key).toList());
        return new Answer(lookup, found, lookup.answered(transaction, queue, hits.notFoundWhole(), among));
    }

    void add(SearchLookup lookup, List<JobRow> jobs, int limit) {
        add(new Answer(lookup, jobs, List.of()), limit);
    }

    private void add(Answer answer, int limit) {
        hits.add(answer.lookup(), answer.jobs(), limit);
        hits.answer(answer.lookup().match(), answer.answered());
        if (!answer.jobs().isEmpty()) {
            soFar.accept(hits.soFar(null, unindexed));
        }
    }
}
