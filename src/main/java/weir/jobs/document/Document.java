package weir.jobs.document;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.jobs.DocumentPage;
import weir.jobs.JobRow;
import weir.model.Dimension;
import weir.model.Format;
import weir.model.JobState;

/**
 * What the document view shows: the job that was opened, with the other jobs and the pages of its document.
 *
 * @param jobs all that are known to belong to it, newest first
 * @param jobsComplete false if finding its other jobs would take a scan that has not been asked for
 * @param pages in order
 * @param cut it has more pages or jobs than Weir reads
 */
public record Document(JobRow job, List<JobRow> jobs, boolean jobsComplete, List<DocumentPage> pages, boolean cut) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss xxx");
    private static final int PAGES_NAMED = 10;
    private static final Set<JobState> UNDER_WAY = Set.of(JobState.SCHEDULED, JobState.QUEUED, JobState.RUNNING);

    public boolean pagesAreJobs() {
        return !pages.isEmpty() && pages.getFirst().job() != null;
    }

    public boolean allPagesKnown() {
        return jobsComplete || !pagesAreJobs();
    }

    /** The state of the whole: its job's or, where each page is a job, what they add up to. */
    public JobState state() {
        if (!pagesAreJobs()) {
            return job.state();
        }
        if (!jobsComplete) {
            return JobState.OTHER;
        }
        Map<JobState, Integer> counts = pagesByState();
        if (counts.size() == 1) {
            return pages.getFirst().state();
        }
        if (pages.stream().anyMatch(DocumentPage::stopped)) {
            return JobState.PARTIAL;
        }
        return List.of(JobState.RUNNING, JobState.QUEUED, JobState.SCHEDULED).stream()
                .filter(counts::containsKey)
                .findFirst()
                .orElse(JobState.PARTIAL);
    }

    public String stateText() {
        if (!pagesAreJobs()) {
            return plainState(job);
        }
        return jobsComplete ? state().title() : "Unknown";
    }

    /** A job's state in words that need no knowledge of leases. */
    public static String plainState(JobRow job) {
        return job.leaseExpired() ? "Stuck" : job.stateText();
    }

    /** The keys of the jobs that make up its {@link #state} and that wait, run or are scheduled. */
    public Set<String> underWay() {
        Stream<JobRow> its =
                pagesAreJobs() ? pages.stream().map(DocumentPage::job).filter(Objects::nonNull) : Stream.of(job);
        return its.filter(one -> allPagesKnown() && UNDER_WAY.contains(one.state()))
                .map(JobRow::key)
                .collect(Collectors.toSet());
    }

    /** Without the pages that are other jobs. */
    public Document jobAlone() {
        return pagesAreJobs() ? new Document(job, jobs, jobsComplete, List.of(), cut) : this;
    }

    public Map<JobState, Integer> pagesByState() {
        Map<JobState, Integer> counts = new EnumMap<>(JobState.class);
        pages.forEach(page -> counts.merge(page.state(), 1, Integer::sum));
        return counts;
    }

    public Optional<DocumentPage> firstFailedPage() {
        return pages.stream().filter(DocumentPage::stopped).findFirst();
    }

    /** Such as "Page 34 of 212". */
    public String name(DocumentPage page) {
        return "Page " + page.number()
                + (cut || !allPagesKnown() ? "" : " of " + pages.getLast().number());
    }

    /** A few plain lines for a ticket. */
    public String summary(ZoneId zone) {
        return summary(zone, null);
    }

    /** With the sentence on its place in line, if it has one. */
    public String summary(ZoneId zone, @Nullable String outlook) {
        List<String> lines = new ArrayList<>();
        List<String> names =
                job.filterValues().stream().map(Dimension.Value::name).toList();
        lines.add(job.title() + (names.isEmpty() ? "" : " (" + String.join(", ", names) + ")"));
        lines.add("State: " + stateText()
                + (job.attempt() == null || job.attempt() == 0 || pagesAreJobs() ? "" : ", attempt " + job.attempt()));
        if (outlook != null && !outlook.isEmpty()) {
            lines.add(outlook);
        }
        if (!pages.isEmpty() && allPagesKnown()) {
            lines.add("Pages: "
                    + pagesByState().entrySet().stream()
                            .map(count -> Format.count(count.getValue()) + " "
                                    + count.getKey().word())
                            .collect(Collectors.joining(", "))
                    + (cut ? " among the first " : " of ") + Format.count(pages.size()));
        }
        List<DocumentPage> failed = pages.stream().filter(DocumentPage::stopped).toList();
        failed.stream()
                .limit(PAGES_NAMED)
                .forEach(page -> lines.add(
                        "Page " + page.number() + " failed" + (page.error() == null ? "" : ": " + page.errorLine())));
        if (failed.size() > PAGES_NAMED) {
            lines.add("and " + Format.counted(failed.size() - PAGES_NAMED, "more failed page"));
        }
        if (!job.errorLine().isEmpty() && !pagesAreJobs()) {
            lines.add((job.stopped() ? "Error: " : "Last error: ") + job.errorLine());
        }
        if (job.enqueuedAt() != null) {
            lines.add("Enqueued: " + TIME.format(job.enqueuedAt().atZone(zone)));
        }
        if (job.finishedAt() != null && job.state().isFinished() && !pagesAreJobs()) {
            lines.add("Finished: " + TIME.format(job.finishedAt().atZone(zone)));
        }
        if (job.document() != null) {
            lines.add("Document: " + job.document());
        }
        lines.add("Job: " + job.key());
        lines.add("As of " + TIME.format(job.readAt().atZone(zone)));
        return String.join("\n", lines);
    }
}
