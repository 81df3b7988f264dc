package weir.browse;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import weir.connect.Secrets;
import weir.connect.Sql;
import weir.connect.Transaction;
import weir.mapping.Attachment;
import weir.mapping.Field;
import weir.mapping.IndexAdvice;
import weir.mapping.MappedQueue;
import weir.mapping.MappedTable;
import weir.queue.JobState;

/** Reads one document again and again. If it took a scan to find the document's jobs, it remembers their keys. */
public final class DocumentReader {
    /** The most pages, and the most jobs, that are read of one document. */
    static final int MOST = 20_000;

    private final Attachment attachment;
    private final Effort effort;
    private final Set<String> scannedKeys = ConcurrentHashMap.newKeySet();
    private volatile boolean scanned;

    public DocumentReader(Attachment attachment) {
        this(attachment, Effort.USUAL);
    }

    DocumentReader(Attachment attachment, Effort effort) {
        this.attachment = attachment;
        this.effort = effort;
    }

    /** The document of that job, from one snapshot; empty if the job is gone. */
    public Optional<Document> read(String jobKey, Progress progress) {
        MappedQueue queue = attachment.queue();
        return new Steps(attachment.database(), progress)
                .read(transaction -> JobRows.any(transaction, queue, Condition.keys(queue, List.of(jobKey)), 1).stream()
                        .findFirst()
                        .map(job -> read(transaction, queue, job)));
    }

    private Document read(Transaction transaction, MappedQueue queue, JobRow job) {
        Condition siblings = siblings(queue, job);
        boolean indexed = Estimate.of(transaction, queue, siblings).isCheap(effort);
        List<String> known = new ArrayList<>(scannedKeys);
        known.add(job.key());
        List<JobRow> jobs =
                JobRows.any(transaction, queue, indexed ? siblings : Condition.keys(queue, known), MOST).stream()
                        .sorted(Comparator.comparing(
                                        JobRow::enqueuedAt, Comparator.nullsLast(Comparator.reverseOrder()))
                                .thenComparing(JobRow::key))
                        .toList();
        List<Page> pages = job.page() != null
                ? jobsAsPages(job, jobs)
                : queue.pages() == null ? List.of() : pages(transaction, queue.pages(), job);
        return new Document(job, jobs, indexed || scanned, pages, jobs.size() == MOST || pages.size() == MOST);
    }

    /** Reads the whole jobs table for the other jobs of that job's document. Later reads include them. */
    public void findOtherJobs(JobRow job, Progress progress) {
        MappedQueue queue = attachment.queue();
        Steps steps = new Steps(attachment.database(), progress);
        Condition siblings = siblings(queue, job);
        progress.scanning(steps.read(transaction -> Scan.of(
                transaction,
                queue.jobs(),
                "a search by document id",
                IndexAdvice.forSearch(queue.jobs(), Field.DOCUMENT))));
        new BlockScan(steps, queue, queue.jobs(), effort)
                .run(
                        true,
                        (transaction, blocks) -> JobRows.any(transaction, queue, blocks.and(siblings), MOST),
                        found -> {
                            found.forEach(other -> scannedKeys.add(other.key()));
                            return scannedKeys.size() < MOST;
                        });
        scanned = true;
    }

    private static Condition siblings(MappedQueue queue, JobRow job) {
        return job.documentId() == null
                ? Condition.keys(queue, List.of(job.key()))
                : Equality.of(queue.jobs(), Field.DOCUMENT, List.of(job.documentId()));
    }

    /** A page that was enqueued twice is its newest job, unless the other is the one that was asked for. */
    private static List<Page> jobsAsPages(JobRow opened, List<JobRow> newestFirst) {
        Map<Integer, Page> pages = new TreeMap<>();
        List<JobRow> jobs = new ArrayList<>(newestFirst);
        jobs.addFirst(opened);
        for (JobRow job : jobs) {
            if (job.page() != null) {
                pages.putIfAbsent(
                        job.page(),
                        new Page(job.page(), job.state(), job.stateText(), job.attempt(), job.error(), job));
            }
        }
        return List.copyOf(pages.values());
    }

    private List<Page> pages(Transaction transaction, MappedTable pages, JobRow job) {
        Secrets secrets = Secrets.of(attachment.queue().mapping().secretKeys());
        Condition ofJob = Equality.of(pages, Field.JOB, List.of(job.key()));
        Sql sql = Sql.load(DocumentReader.class, "pages")
                .with("pages", pages.from())
                .with("where", ofJob.sql());
        for (Field field : List.of(Field.PAGE, Field.STATE, Field.ATTEMPT, Field.ERROR)) {
            sql = sql.with(field.word(), pages.sql(field));
        }
        return transaction
                .query(sql.text())
                .bindMap(ofJob.values())
                .bind("limit", MOST)
                .map((row, _) -> {
                    JobState state = pages.stateOf(row.getString("state"));
                    return new Page(
                            Objects.requireNonNull(JobRows.number(row, "page")),
                            state,
                            JobRow.words(state, row.getString("state")),
                            JobRows.number(row, "attempt"),
                            secrets.maskNullable(row.getString("error")),
                            null);
                })
                .list();
    }
}
