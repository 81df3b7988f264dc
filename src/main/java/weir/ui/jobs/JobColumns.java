package weir.ui.jobs;

import static weir.model.JobState.CANCELLED;
import static weir.model.JobState.DONE;
import static weir.model.JobState.FAILED;
import static weir.model.JobState.OTHER;
import static weir.model.JobState.PARTIAL;
import static weir.model.JobState.QUEUED;
import static weir.model.JobState.RUNNING;
import static weir.model.JobState.SCHEDULED;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.list.JobSort;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.Format;
import weir.model.JobState;
import weir.service.QueueDescription;
import weir.ui.reading.JobTexts;
import weir.ui.reading.LiveColumn;

/** The list's columns: those that the queue has, with what a person recognises first. */
final class JobColumns {
    /** A column of text is still of use at this share of its usual width. */
    private static final double SQUEEZE = 0.75;

    /**
     * @param rank lower for a column that is needed more, where there is no room for all
     * @param tells whether it can say something new of a filter's jobs
     */
    private record Entry(LiveColumn<JobRow> column, int rank, Predicate<JobFilter> tells, double leastWidth) {}

    private final List<Entry> entries = new ArrayList<>();

    /** A sortable column has its {@link JobSort} as user data. */
    JobColumns(QueueDescription description, ObservableValue<ZoneId> zone) {
        Capabilities queue = description.capabilities();
        boolean named = queue.hasFileNames();
        boolean errors = queue.keepsErrors();
        add(named, LiveColumn.text("File", 260, JobRow::title), JobSort.FILE_NAME, 0, _ -> true);
        Dimension.ofDocuments(queue).forEach(dimension -> add(true, dimension, 1, _ -> true));
        add(
                queue.slicesBy(Dimension.QUEUE) && description.namedQueue() == null,
                Dimension.QUEUE,
                description.hasKindApartFromQueue() ? 6 : 1,
                _ -> true);
        add(description.hasKindApartFromQueue(), Dimension.KIND, 1, _ -> true);
        add(true, LiveColumn.state(), JobSort.STATE, 0, _ -> true);
        add(!named && queue.hasDocuments(), LiveColumn.text("Document", 330, JobRow::document), null, 0, _ -> true);
        add(
                queue.hasPageNumbers(),
                LiveColumn.number("Page", 60, job -> Objects.toString(job.page(), "")),
                null,
                0,
                _ -> true);
        add(
                errors,
                LiveColumn.text("Error", 240, JobRow::errorLine),
                null,
                2,
                mayBe(SCHEDULED, QUEUED, PARTIAL, FAILED, CANCELLED, OTHER));
        add(
                queue.hasPayloads(),
                LiveColumn.text("Payload", 220, JobRow::payload),
                null,
                3,
                filter -> !named || filter.texts().containsKey(Field.PAYLOAD));
        add(queue.slicesBy(Dimension.WORKER), Dimension.WORKER, 4, mayBe(RUNNING, PARTIAL, DONE, FAILED));
        add(
                queue.countsAttempts(),
                LiveColumn.number("Attempt", 84, JobTexts::attempt)
                        .explained("The queue's own count of the tries at this job."),
                JobSort.ATTEMPT,
                3,
                _ -> true);
        addTimes(description, zone);
        add(
                true,
                LiveColumn.text("Job", named ? 120 : 150, JobRow::keyInQueue),
                JobSort.KEY,
                named ? 9 : 0,
                _ -> !(named && errors));
    }

    private void addTimes(QueueDescription description, ObservableValue<ZoneId> zone) {
        Capabilities queue = description.capabilities();
        Field time = description.listedBy();
        String when = switch (time) {
            case READY_AT -> "Due";
            case FINISHED_AT -> "Updated";
            default -> "Enqueued";
        };
        add(
                queue.records(time),
                LiveColumn.number(when, 108, job -> JobTexts.ago(job.time(time), job.readAt())),
                JobSort.ENQUEUED,
                1,
                _ -> true);
        add(
                queue.records(time),
                LiveColumn.narrow(when + " at", 160, job -> JobTexts.time(job.time(time), zone.getValue())),
                null,
                10,
                _ -> true);
        boolean scheduled = queue.schedulesJobs() && queue.states().contains(SCHEDULED);
        add(
                time != Field.READY_AT && scheduled,
                LiveColumn.number("Due", 100, JobColumns::due),
                null,
                5,
                mayBe(SCHEDULED));
        Predicate<JobFilter> ran = mayBe(RUNNING, PARTIAL, DONE, FAILED);
        add(
                queue.knowsStartTimes(),
                LiveColumn.number("Started", 108, (JobRow job) -> JobTexts.ago(job.startedAt(), job.readAt()))
                        .explained("When its latest attempt began."),
                JobSort.STARTED,
                8,
                ran);
        add(
                queue.knowsFinishTimes() && time != Field.FINISHED_AT,
                LiveColumn.number("Finished", 108, job -> JobTexts.ago(job.finishedAt(), job.readAt())),
                JobSort.FINISHED,
                5,
                mayBe(PARTIAL, DONE, FAILED, CANCELLED, OTHER));
        add(
                queue.knowsStartTimes(),
                LiveColumn.number("Run time", 90, JobColumns::runTime)
                        .explained(
                                "How long its latest attempt took, or has taken so far. Sorting leaves running jobs to the end."),
                queue.knowsFinishTimes() ? JobSort.RUN_TIME : null,
                4,
                ran);
        add(
                queue.findsStuckJobs(),
                LiveColumn.narrow(queue.stuckBy().deadline(), 116, JobTexts::lease)
                        .explained("How long a running job has until it counts as stuck, or how long ago that was."),
                JobSort.LEASE,
                7,
                mayBe(RUNNING));
    }

    List<LiveColumn<JobRow>> all() {
        return entries.stream().map(Entry::column).toList();
    }

    /** Shows the columns that say most of that filter's jobs, as many as fit. A column that is sorted by stays. */
    void showThoseThatFit(JobFilter filter, JobSort sorted, double width) {
        Predicate<Entry> needed = entry -> sorted.equals(entry.column().getUserData())
                || (filter.byFinish() && JobSort.FINISHED.equals(entry.column().getUserData()));
        double room = width;
        for (Entry entry : entries.stream()
                .sorted(Comparator.comparingInt(each -> needed.test(each) ? 0 : each.rank()))
                .toList()) {
            boolean shown = needed.test(entry)
                    || (entry.tells().test(filter) && (entry.rank() <= 1 || entry.leastWidth() <= room));
            room -= shown ? entry.leastWidth() : 0;
            entry.column().setVisible(shown);
        }
    }

    private static Predicate<JobFilter> mayBe(JobState... states) {
        return filter -> Arrays.stream(states).anyMatch(filter::admits);
    }

    private static String due(JobRow job) {
        return job.state() == SCHEDULED ? JobTexts.ago(job.time(Field.READY_AT), job.readAt()) : "";
    }

    private static String runTime(JobRow job) {
        Double seconds = job.runSeconds();
        return seconds == null ? "" : Format.runTime(seconds);
    }

    private void add(boolean present, Dimension dimension, int rank, Predicate<JobFilter> tells) {
        add(
                present,
                LiveColumn.text(dimension.title(), 150, job -> job.name(dimension)),
                JobSort.by(dimension),
                rank,
                tells.and(filter -> filter.name(dimension) == null));
    }

    private void add(
            boolean present, LiveColumn<JobRow> column, @Nullable JobSort sort, int rank, Predicate<JobFilter> tells) {
        if (present) {
            column.setSortable(sort != null);
            column.setUserData(sort);
            entries.add(
                    new Entry(column, rank, tells, Math.max(column.getMinWidth(), SQUEEZE * column.getPrefWidth())));
        }
    }
}
