package weir.browse;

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
import weir.browse.Found.Match;
import weir.connect.Transaction;
import weir.mapping.Attachment;
import weir.mapping.Field;
import weir.mapping.Indexes;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.UsageException;

/** One search for the jobs that a text names. What an index can answer comes first; a scan runs only for the rest. */
public final class Search {
    public static final int LONGEST_TEXT = SearchText.LONGEST;

    private static final int MOST_QUEUES = 2_000;

    private final Attachment attachment;
    private final MappedQueue queue;
    private final Jobs jobs;
    private final Effort effort;
    private final SearchText text;
    private final List<Sought> sought;
    private final Steps steps;
    private final Consumer<Found> soFar;
    private final Hits hits;
    private final List<Probe> unserved = new ArrayList<>();
    private boolean tenantsListed;

    /** What one read found by one probe. */
    private record Answer(Probe probe, List<JobRow> jobs, List<Sought> answered) {}

    Search(Attachment attachment, Effort effort, String typed, Progress progress, Consumer<Found> soFar) {
        this.attachment = attachment;
        this.queue = attachment.queue();
        this.jobs = new Jobs(attachment, effort);
        this.effort = effort;
        SearchText parsed = SearchText.parse(typed);
        this.text = queue.has(Field.PAYLOAD) || queue.search() != null ? parsed.asPhrase() : parsed;
        this.steps = new Steps(attachment.database(), progress);
        this.soFar = soFar;
        MappedTable table = queue.jobs();
        this.sought = Sought.in(
                typed,
                Stream.concat(
                                table.keyParts().stream(),
                                Stream.of(Field.KEY, Field.DOCUMENT)
                                        .filter(table::has)
                                        .map(table::definition))
                        .anyMatch(column -> column.type().matches("smallint|integer|bigint")));
        this.hits = new Hits(queue, typed, sought);
    }

    /**
     * Finds jobs by id, document, tenant, file name or payload.
     *
     * @param mayScan false to ask only the indexes
     * @param soFar hears what has been found whenever that grows
     * @throws UsageException if the text is empty or holds too much
     */
    public static Found find(
            Attachment attachment, String typed, boolean mayScan, Progress progress, Consumer<Found> soFar) {
        return new Search(attachment, Effort.USUAL, typed, progress, soFar).run(mayScan);
    }

    /** A command's arguments as one text: a list if half of them or more are UUIDs, and otherwise a phrase. */
    public static String ofWords(List<String> words) {
        return String.join(words.stream().filter(Sought::isLikeAUuid).count() * 2 >= words.size() ? "\n" : " ", words);
    }

    /** Whether a file's name can be found: in a column of its own, or in the payload. */
    public static boolean looksForFiles(MappedQueue queue) {
        return queue.has(Field.FILE_NAME) || queue.has(Field.PAYLOAD) || queue.search() != null;
    }

    Found run(boolean mayScan) {
        boolean list = sought.size() > 1;
        // In a list, the 12 of the line "invoice 12" is no job's id.
        SearchText ids = list ? text.withIdsOf(sought) : text;
        tryIndexes(Probe.byId(queue, Field.KEY, Probe.ids(queue.jobs(), Field.KEY, ids), ids));
        if ((!hits.hasJobs() || (list && !hits.open().isEmpty()))
                && queue.jobs().keyParts().size() > 1) {
            tryIndexes(Probe.byPartOfKey(queue.jobs(), steps.read(this::queueNames), ids));
        }
        List<String> documents = new ArrayList<>(Probe.ids(queue.jobs(), Field.DOCUMENT, ids));
        // A number may be both a job's id and a document's. A UUID is one or the other.
        documents.removeIf(id -> text.uuids().contains(id) && hits.hasJob(id));
        tryIndexes(Probe.byId(queue, Field.DOCUMENT, documents, ids));
        if (list) {
            findEntries();
        } else if (!hits.hasJobs()) {
            findName();
        }
        if (!unserved.isEmpty() && (list ? !hits.open().isEmpty() : hits.isEmpty())) {
            Probe first = unserved.getFirst();
            Scan scan = steps.read(transaction -> Scan.of(
                    transaction, first.table(), "a search by " + first.match().words(), first.advice()));
            if (!mayScan) {
                return hits.soFar(scan, unserved);
            }
            steps.progress().scanning(scan);
            scan();
        }
        // Only a comparison of whole names finds one that was typed without its accents.
        if (hits.isEmpty() && !list && !tenantsListed && text.uuids().isEmpty() && (mayScan || unserved.isEmpty())) {
            hits.setTenants(new TenantNames(attachment).alike(text.words().getFirst(), steps.progress()));
        }
        return hits.all();
    }

    /** All of them if an index lists them, or else none. */
    private List<String> queueNames(Transaction transaction) {
        List<String> names = Indexes.of(transaction, queue.jobs()).leadWith(Field.QUEUE)
                ? DistinctValues.of(transaction, queue.jobs(), Field.QUEUE, MOST_QUEUES)
                : List.of();
        return names.size() < MOST_QUEUES ? names : List.of();
    }

    /** For a text that asks for one thing, the surest way that finds a job is the answer. */
    private void findName() {
        List<String> names = text.names().stream().limit(SearchText.MOST_NAMES).toList();
        List<String> namesAndIds =
                Stream.concat(names.stream(), text.uuids().stream()).toList();
        tryIndexes(Probe.byName(queue, Field.FILE_NAME, names));
        if (hits.hasJobs()) {
            return;
        }
        List<String> tenants = listTenants();
        if (tenants == null) {
            tryIndexes(Probe.byName(queue, Field.TENANT, namesAndIds));
        } else {
            List<String> named = TenantNames.named(tenants, namesAndIds);
            hits.setTenants(named.isEmpty() ? TenantNames.resembling(tenants, text) : named);
            addNewest(named);
        }
        if (!hits.hasJobs()) {
            tryIndexes(Probe.byPart(queue, Field.FILE_NAME, names));
            if (tenants == null) {
                tryIndexes(Probe.byPart(queue, Field.TENANT, names));
            }
        }
        if (hits.isEmpty()) {
            List<String> phrases = queue.search() != null
                    ? List.of(text.words().getFirst())
                    : text.uuids().isEmpty() ? names : text.uuids();
            tryIndexes(Probe.byPayload(queue, phrases));
        }
    }

    /** Each entry of a list takes the surest way that finds a job for it. */
    private void findEntries() {
        // Beside ids that were found, one that was not is mistyped or gone, and not a word from a payload.
        boolean onlyIds = hits.hasJobs() || hits.open().size() > SearchText.MOST_NAMES;
        Supplier<List<Sought>> open = () -> hits.open().stream()
                .filter(each -> !each.isId() || (each.kind() == Sought.Kind.UUID && !onlyIds))
                .toList();
        if (open.get().size() > SearchText.MOST_NAMES) {
            if (looksForFiles(queue) || queue.has(Field.TENANT) || queue.has(Field.KIND)) {
                throw new UsageException("The text holds more than " + SearchText.MOST_NAMES
                        + " names or lines that are no job's id. Search for them in parts.");
            }
            return;
        }
        tryIndexes(Probe.forEach(open.get(), some -> Probe.byName(queue, Field.FILE_NAME, texts(some, Sought::names))));
        // Words may stand before a name, as in "see invoice.pdf".
        tryIndexes(Probe.forEach(
                open.get().stream()
                        .filter(each ->
                                each.kind() == Sought.Kind.FILE && each.text().contains(" "))
                        .toList(),
                some -> Probe.byName(
                        queue,
                        Field.FILE_NAME,
                        texts(some, each -> SearchText.parse(each.text()).names()))));
        List<String> tenants = open.get().isEmpty() ? List.of() : listTenants();
        if (tenants == null) {
            tryIndexes(Probe.forEach(open.get(), some -> Probe.byName(queue, Field.TENANT, texts(some))));
        } else {
            List<String> named = TenantNames.named(tenants, texts(open.get()));
            hits.answer(open.get().stream()
                    .filter(each ->
                            !TenantNames.named(named, List.of(each.text())).isEmpty())
                    .toList());
            hits.setTenants(named);
            addNewest(named);
        }
        tryIndexes(Probe.forEach(open.get(), some -> Probe.byPart(queue, Field.FILE_NAME, texts(some))));
        tryIndexes(Probe.forEach(open.get(), some -> Probe.byPayload(queue, texts(some))));
    }

    private static List<String> texts(List<Sought> entries) {
        return texts(entries, each -> List.of(each.text()));
    }

    private static List<String> texts(List<Sought> entries, Function<Sought, List<String>> spellings) {
        return entries.stream().flatMap(each -> spellings.apply(each).stream()).toList();
    }

    /** Null if no index gives them. */
    private @Nullable List<String> listTenants() {
        List<String> all = queue.has(Field.TENANT)
                ? steps.read(transaction -> TenantNames.listed(transaction, queue.tableOf(Field.TENANT)))
                : List.of();
        tenantsListed = all != null;
        return all;
    }

    /** A tenant may have millions of jobs, and the caller is asking about those that stopped. */
    private void addNewest(List<String> tenants) {
        soFar.accept(hits.soFar(null, unserved));
        for (JobFilter filter : List.of(JobFilter.ALL.withStates(JobRow.STOPPED), JobFilter.ALL)) {
            for (String tenant : tenants) {
                List<Listed> newest = jobs.list(filter.withTenant(tenant), Sort.ENQUEUED, true)
                        .after(null, Hits.MOST_BY_NAME / 2, steps.progress(), _ -> {});
                Probe probe = Probe.byName(queue, Field.TENANT, List.of(tenant)).getFirst();
                add(new Answer(probe, JobRows.jobs(newest), List.of()), Hits.MOST_BY_NAME / 2);
            }
        }
    }

    private void tryIndexes(List<Probe> probes) {
        for (Probe probe : probes) {
            Answer answer = steps.readIfQuick(transaction ->
                    Estimate.of(transaction, queue, probe.where()).isCheap(effort)
                            ? ask(transaction, probe, Condition.TRUE)
                            : null);
            if (answer == null) {
                unserved.add(probe);
            } else {
                // The probes of one call come widest first, so the rest would add nothing.
                add(answer, Hits.limit(probe.match()));
                return;
            }
        }
    }

    private void scan() {
        // From a document's row to its jobs there may be no index; from a job to its document there is the key.
        boolean documentsLead = steps.read(transaction -> queue.jobs().has(Field.DOCUMENT)
                && Indexes.of(transaction, queue.jobs()).leadWith(Field.DOCUMENT));
        Map<MappedTable, List<Probe>> byTable = unserved.stream()
                .collect(Collectors.groupingBy(
                        probe -> documentsLead ? probe.table() : queue.jobs(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        byTable.forEach((table, probes) -> new BlockScan(steps, queue, table, effort)
                .run(true, (transaction, blocks) -> probed(transaction, blocks, probes), found -> {
                    found.forEach(
                            answer -> add(answer, Hits.limit(answer.probe().match())));
                    // A flood of loose matches must not end the search for an exact one.
                    return probes.stream().anyMatch(this::isWanted);
                }));
    }

    /** Whether it could still add a job, answer an entry of a list, or prove to be one of the ways that match. */
    private boolean isWanted(Probe probe) {
        return hits.hasRoomFor(probe.match())
                || !hits.hasMatched(probe)
                || hits.open().stream()
                        .anyMatch(each -> probe.each().containsKey(each) || (sought.size() > 1 && each.isId()));
    }

    /** Most steps find nothing, which one pass shows. Only the others ask which probe it was. */
    private List<Answer> probed(Transaction transaction, Condition blocks, List<Probe> probes) {
        List<Probe> wanted = probes.stream().filter(this::isWanted).toList();
        Condition any = Condition.anyOf(wanted.stream().map(Probe::where).toList());
        return wanted.size() == 1
                        || !JobRows.any(transaction, queue, blocks.and(any), 1).isEmpty()
                ? wanted.stream().map(probe -> ask(transaction, probe, blocks)).toList()
                : List.of();
    }

    private Answer ask(Transaction transaction, Probe probe, Condition rows) {
        int limit = Hits.limit(probe.match());
        Condition where = rows.and(probe.where());
        List<JobRow> found = new ArrayList<>(JobRows.any(transaction, queue, where, limit));
        boolean cut = found.size() == limit;
        if (cut) {
            // Those that have stopped must still be among the results.
            Condition stopped = Condition.of(queue.jobs().inStates(JobRow.STOPPED));
            found.addAll(0, JobRows.any(transaction, queue, where.and(stopped), limit));
        }
        if (found.isEmpty()) {
            return new Answer(probe, found, List.of());
        }
        if (probe.match() == Match.JOB_ID || probe.match() == Match.DOCUMENT_ID) {
            // One document's jobs may fill the results, and the others are not missing for that.
            List<String> ids = probe.match() == Match.JOB_ID
                    ? found.stream().map(JobRow::key).toList()
                    : DistinctValues.among(transaction, queue.jobs(), Field.DOCUMENT, where);
            return new Answer(probe, found, Sought.answeredBy(ids, hits.open()));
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
