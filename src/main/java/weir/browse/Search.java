package weir.browse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    private final MappedQueue queue;
    private final Jobs jobs;
    private final Effort effort;
    private final SearchText text;
    private final Steps steps;
    private final Consumer<Found> soFar;
    private final Hits hits;
    private final List<Probe> unserved = new ArrayList<>();

    Search(Attachment attachment, Effort effort, String typed, Progress progress, Consumer<Found> soFar) {
        this.queue = attachment.queue();
        this.jobs = new Jobs(attachment, effort);
        this.effort = effort;
        SearchText parsed = SearchText.parse(typed);
        this.text = queue.has(Field.PAYLOAD) || queue.search() != null ? parsed.asPhrase() : parsed;
        this.steps = new Steps(attachment.database(), progress);
        this.soFar = soFar;
        this.hits = new Hits(queue, text);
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

    Found run(boolean mayScan) {
        tryIndexes(Probe.byId(queue, Field.KEY, Probe.ids(queue.jobs(), Field.KEY, text), text));
        if (!hits.hasJobs() && queue.jobs().keyParts().size() > 1) {
            tryIndexes(Probe.byPartOfKey(queue.jobs(), steps.read(this::queueNames), text));
        }
        List<String> documents = new ArrayList<>(Probe.ids(queue.jobs(), Field.DOCUMENT, text));
        // A number may be both a job's id and a document's. A UUID is one or the other.
        documents.removeIf(id -> text.uuids().contains(id) && hits.hasJob(id));
        tryIndexes(Probe.byId(queue, Field.DOCUMENT, documents, text));
        if (!hits.hasJobs() && text.names().size() <= SearchText.MOST_NAMES) {
            findNames();
        } else {
            findOtherFiles();
        }
        if (hits.isEmpty()) {
            tryIndexes(Probe.byPayload(queue, text));
        }
        if (!unserved.isEmpty()
                && (hits.isEmpty()
                        || !hits.missingIds().isEmpty()
                        || (queue.has(Field.FILE_NAME) && !hits.missingFiles().isEmpty()))) {
            Probe first = unserved.getFirst();
            Scan scan = steps.read(transaction -> Scan.of(
                    transaction, first.table(), "a search by " + first.match().words(), first.advice()));
            if (!mayScan) {
                return hits.soFar(scan);
            }
            steps.progress().scanning(scan);
            scan();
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

    /** The files that are named beside ids, or among more lines than could each be a name. */
    private void findOtherFiles() {
        List<String> files = hits.missingFiles();
        boolean onlyNames = !hits.hasJobs() && hits.missingIds().isEmpty();
        if ((onlyNames || files.size() > SearchText.MOST_NAMES)
                && (queue.has(Field.FILE_NAME) || queue.has(Field.TENANT))) {
            throw new UsageException(
                    "The text holds more than " + SearchText.MOST_NAMES + " names or lines. Search for them in parts.");
        }
        List<String> spellings = text.names().stream()
                .filter(name -> files.stream().anyMatch(file -> file.endsWith(name) || name.endsWith(file)))
                .toList();
        tryIndexes(Probe.byName(queue, Field.FILE_NAME, spellings));
        tryIndexes(Probe.byPart(queue, Field.FILE_NAME, hits.missingFiles()));
    }

    private void findNames() {
        List<String> names = text.names();
        tryIndexes(Probe.byName(queue, Field.FILE_NAME, names));
        boolean tenantsListed = hits.hasJobs() || findTenants();
        if (!tenantsListed) {
            tryIndexes(Probe.byName(
                    queue,
                    Field.TENANT,
                    Stream.concat(names.stream(), text.uuids().stream()).toList()));
        }
        if (!hits.hasJobs()) {
            tryIndexes(Probe.byPart(queue, Field.FILE_NAME, names));
            if (!tenantsListed) {
                tryIndexes(Probe.byPart(queue, Field.TENANT, names));
            }
        } else {
            tryIndexes(Probe.byPart(queue, Field.FILE_NAME, hits.missingFiles()));
        }
    }

    /** Matches the text against the list of all tenants, and says whether an index could give that list. */
    private boolean findTenants() {
        List<String> all = queue.has(Field.TENANT)
                ? steps.read(transaction -> TenantNames.listed(transaction, queue.tableOf(Field.TENANT)))
                : List.of();
        if (all == null) {
            return false;
        }
        List<String> named = TenantNames.named(all, text);
        hits.setTenants(named.isEmpty() ? TenantNames.resembling(all, text) : named);
        soFar.accept(hits.soFar(null));
        // A tenant may have millions of jobs, and the caller is asking about those that stopped.
        for (JobFilter filter : List.of(JobFilter.ALL.withStates(JobRow.STOPPED), JobFilter.ALL)) {
            for (String tenant : named) {
                List<Listed> newest = jobs.list(filter.withTenant(tenant), Sort.ENQUEUED, true)
                        .after(null, Hits.MOST_BY_NAME / 2, steps.progress(), _ -> {});
                add(Match.TENANT, JobRows.jobs(newest), Hits.MOST_BY_NAME / 2);
            }
        }
        return true;
    }

    private void tryIndexes(List<Probe> probes) {
        for (Probe probe : probes) {
            List<JobRow> found = steps.readIfQuick(transaction ->
                    Estimate.of(transaction, queue, probe.where()).isCheap(effort)
                            ? matching(transaction, probe.where(), Hits.limit(probe.match()))
                            : null);
            if (found == null) {
                unserved.add(probe);
            } else {
                // The probes of one call come widest first, so the rest would add nothing.
                add(probe.match(), found, Hits.limit(probe.match()));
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
                    found.forEach((match, rows) -> add(match, rows, Hits.limit(match)));
                    // A flood of loose matches must not end the search for an exact one.
                    return probes.stream().anyMatch(probe -> hits.hasRoomFor(probe.match()));
                }));
    }

    /** Most steps find nothing, which one pass shows. Only the others ask which probe it was. */
    private Map<Match, List<JobRow>> probed(Transaction transaction, Condition blocks, List<Probe> probes) {
        Map<Match, List<JobRow>> found = new LinkedHashMap<>();
        List<Probe> open =
                probes.stream().filter(probe -> hits.hasRoomFor(probe.match())).toList();
        Condition any = Condition.anyOf(open.stream().map(Probe::where).toList());
        if (open.size() == 1
                || !JobRows.any(transaction, queue, blocks.and(any), 1).isEmpty()) {
            for (Probe probe : open) {
                found.computeIfAbsent(probe.match(), _ -> new ArrayList<>())
                        .addAll(matching(transaction, blocks.and(probe.where()), Hits.limit(probe.match())));
            }
        }
        return found;
    }

    /** Where the limit cuts the matches short, those that have stopped must still be among them. */
    private List<JobRow> matching(Transaction transaction, Condition where, int limit) {
        List<JobRow> found = new ArrayList<>(JobRows.any(transaction, queue, where, limit));
        if (found.size() == limit) {
            Condition stopped = Condition.of(queue.jobs().inStates(JobRow.STOPPED));
            found.addAll(0, JobRows.any(transaction, queue, where.and(stopped), limit));
        }
        return found;
    }

    private void add(Match match, List<JobRow> found, int limit) {
        hits.add(match, found, limit);
        if (!found.isEmpty()) {
            soFar.accept(hits.soFar(null));
        }
    }
}
