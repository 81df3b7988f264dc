package weir.jobs.document;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import weir.db.Transaction;
import weir.jobs.DocumentPage;
import weir.jobs.JobRow;
import weir.jobs.list.JobQuery;
import weir.jobs.search.ExactNameCheck;
import weir.mapping.QueueConnection;
import weir.mapping.index.IndexAdvice;
import weir.mapping.resolve.MappedQueue;
import weir.mapping.resolve.MappedTable;
import weir.model.Field;
import weir.model.JobState;
import weir.model.UsageException;
import weir.scan.Condition;
import weir.scan.FullScan;
import weir.scan.PacedReader;
import weir.scan.PlannerEstimate;
import weir.scan.Progress;
import weir.scan.StepSize;
import weir.scan.TableSearch;
import weir.scan.TypedEquality;
import weir.secrets.Secrets;
import weir.sql.Sql;

/** Reads one document for each refresh of its view. If it took a scan to find the document's jobs, it remembers their keys. */
public final class DocumentReader {
    /** The most pages, and the most jobs, that are read of one document. */
    static final int MAX_ROWS = 20_000;

    private static final Comparator<JobRow> NEWEST_FIRST = Comparator.comparing(
                    JobRow::enqueuedAt, Comparator.nullsLast(Comparator.reverseOrder()))
            .thenComparing(JobRow::key);

    private final QueueConnection connection;
    private final StepSize stepSize;
    private final Set<String> scannedKeys = ConcurrentHashMap.newKeySet();
    private volatile boolean scanned;

    public DocumentReader(QueueConnection connection) {
        this(connection, StepSize.USUAL);
    }

    DocumentReader(QueueConnection connection, StepSize stepSize) {
        this.connection = connection;
        this.stepSize = stepSize;
    }

    /** The document of that job, from one snapshot; empty if the job is gone. */
    public Optional<Document> read(String jobKey, Progress progress) {
        MappedQueue queue = connection.queue();
        return new PacedReader(connection.database(), progress)
                .read(transaction ->
                        JobQuery.any(transaction, queue, Condition.keys(queue, List.of(jobKey)), 1).stream()
                                .findFirst()
                                .map(job -> read(transaction, queue, job)));
    }

    /**
     * Reads the job with that {@link Field#KEY key}, or the newest job of that {@link Field#DOCUMENT document} with all its
     * others, which may take a scan.
     */
    public Optional<Document> find(Field by, String typed, Progress progress) {
        MappedQueue queue = connection.queue();
        if (!queue.jobs().has(by)) {
            throw new UsageException(queue.name() + " has no column for \"" + by.word() + "\". Name the job instead.");
        }
        String id = new ExactNameCheck(connection, progress).value(by, typed);
        Condition wanted = TypedEquality.of(queue.jobs(), by, List.of(id));
        PacedReader reader = new PacedReader(connection.database(), progress);
        List<JobRow> jobs = new ArrayList<>();
        if (reader.read(
                transaction -> PlannerEstimate.of(transaction, queue, wanted).isCheap(stepSize))) {
            jobs.addAll(reader.read(transaction -> JobQuery.any(transaction, queue, wanted, MAX_ROWS)));
        } else {
            jobs.addAll(scan(reader, wanted));
            scanned = by == Field.DOCUMENT;
        }
        return jobs.stream()
                .min(NEWEST_FIRST)
                .flatMap(job -> read(job.key(), progress))
                .map(found -> by == Field.KEY ? found.jobAlone() : found);
    }

    private Document read(Transaction transaction, MappedQueue queue, JobRow job) {
        Condition siblings = siblings(queue, job);
        boolean indexed = PlannerEstimate.of(transaction, queue, siblings).isCheap(stepSize);
        List<String> known = new ArrayList<>(scannedKeys);
        known.add(job.key());
        List<JobRow> jobs =
                JobQuery.any(transaction, queue, indexed ? siblings : Condition.keys(queue, known), MAX_ROWS).stream()
                        .sorted(NEWEST_FIRST)
                        .toList();
        List<DocumentPage> pages = job.page() == null ? pages(transaction, queue.pages(), job) : jobsAsPages(job, jobs);
        return new Document(job, jobs, indexed || scanned, pages, jobs.size() == MAX_ROWS || pages.size() == MAX_ROWS);
    }

    /** Reads the whole jobs table for the other jobs of that job's document. Later reads include them. */
    public void findOtherJobs(JobRow job, Progress progress) {
        MappedQueue queue = connection.queue();
        PacedReader reader = new PacedReader(connection.database(), progress);
        Condition siblings = siblings(queue, job);
        progress.scanning(reader.read(transaction -> FullScan.of(
                transaction,
                queue.jobs(),
                "a search by document id",
                IndexAdvice.forSearch(queue.jobs(), Field.DOCUMENT))));
        scan(reader, siblings);
        scanned = true;
    }

    /** Remembers the keys of the jobs that it finds. */
    private List<JobRow> scan(PacedReader reader, Condition wanted) {
        MappedQueue queue = connection.queue();
        List<JobRow> jobs = new ArrayList<>();
        new TableSearch(reader, queue, queue.jobs(), stepSize)
                .run(
                        true,
                        (transaction, blocks) -> JobQuery.any(transaction, queue, blocks.and(wanted), MAX_ROWS),
                        found -> {
                            jobs.addAll(found);
                            found.forEach(job -> scannedKeys.add(job.key()));
                            return scannedKeys.size() < MAX_ROWS;
                        });
        return jobs;
    }

    private static Condition siblings(MappedQueue queue, JobRow job) {
        return job.documentId() == null
                ? Condition.keys(queue, List.of(job.key()))
                : TypedEquality.of(queue.jobs(), Field.DOCUMENT, List.of(job.documentId()));
    }

    /** A page that was enqueued twice is its newest job, unless the other is the one that was asked for. */
    private static List<DocumentPage> jobsAsPages(JobRow opened, List<JobRow> newestFirst) {
        Map<Integer, DocumentPage> pages = new TreeMap<>();
        List<JobRow> jobs = new ArrayList<>(newestFirst);
        jobs.addFirst(opened);
        for (JobRow job : jobs) {
            if (job.page() != null) {
                pages.putIfAbsent(
                        job.page(),
                        new DocumentPage(job.page(), job.state(), job.stateText(), job.attempt(), job.error(), job));
            }
        }
        return List.copyOf(pages.values());
    }

    private List<DocumentPage> pages(Transaction transaction, @Nullable MappedTable pages, JobRow job) {
        if (pages == null) {
            return List.of();
        }
        Secrets secrets = connection.queue().secrets();
        Condition ofJob = TypedEquality.of(pages, Field.JOB, List.of(job.key()));
        Sql sql = Sql.load(DocumentReader.class, "pages")
                .with("pages", pages.from())
                .with("where", ofJob);
        for (Field field : List.of(Field.PAGE, Field.STATE, Field.ATTEMPT, Field.ERROR)) {
            sql = sql.with(field.word(), pages.sql(field));
        }
        return transaction
                .query(sql)
                .bind("limit", MAX_ROWS)
                .map((row, _) -> {
                    JobState state = pages.stateOf(row.getString("state"));
                    return new DocumentPage(
                            Objects.requireNonNull(JobQuery.number(row, "page")),
                            state,
                            JobRow.words(state, row.getString("state")),
                            JobQuery.number(row, "attempt"),
                            secrets.maskNullable(row.getString("error")),
                            null);
                })
                .list();
    }
}
