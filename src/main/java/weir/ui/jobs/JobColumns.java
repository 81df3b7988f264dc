package weir.ui.jobs;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.jobs.list.JobSort;
import weir.model.Capabilities;
import weir.model.Dimension;
import weir.model.Field;
import weir.model.JobState;
import weir.service.QueueDescription;
import weir.ui.reading.JobTexts;
import weir.ui.reading.LiveColumn;

/** The list's columns: those that the queue has, with what a person recognises first. */
final class JobColumns {
    /** The id of a column that can give way to the others. */
    static final String EXTRA = "extra";

    private final List<LiveColumn<JobRow>> all = new ArrayList<>();

    private JobColumns() {}

    /** A sortable column has its {@link JobSort} as user data. */
    static List<LiveColumn<JobRow>> of(QueueDescription description, ObservableValue<ZoneId> zone) {
        JobColumns columns = new JobColumns();
        Capabilities queue = description.capabilities();
        boolean named = queue.hasFileNames();
        boolean errors = queue.keepsErrors();
        columns.add(named, LiveColumn.text("File", 260, JobRow::title), JobSort.FILE_NAME);
        for (Dimension dimension : Dimension.filtersOf(queue)) {
            columns.add(true, names(dimension, 150), JobSort.by(dimension));
        }
        columns.add(
                queue.slicesBy(Dimension.QUEUE) && description.namedQueue() == null, names(Dimension.QUEUE, 170), null);
        // The kind shows even though it is no filter, unless the queue's name has it already.
        columns.add(
                !Dimension.KIND.isFilter() && description.hasKindApartFromQueue(), names(Dimension.KIND, 150), null);
        columns.add(true, LiveColumn.state(), JobSort.STATE);
        columns.add(!named && queue.hasDocuments(), LiveColumn.text("Document", 330, JobRow::document), null);
        columns.add(
                queue.hasPageNumbers(), LiveColumn.number("Page", 60, job -> Objects.toString(job.page(), "")), null);
        columns.add(errors, LiveColumn.text("Error", 240, JobRow::errorLine), null);
        LiveColumn<JobRow> payload = LiveColumn.text("Payload", 220, JobRow::payload);
        payload.setVisible(!named);
        columns.add(queue.hasPayloads(), payload, null);
        columns.add(
                queue.countsAttempts(),
                LiveColumn.number("Attempt", 84, JobTexts::attempt)
                        .explained("The queue's own count of the tries at this job."),
                JobSort.ATTEMPT);
        Field time = description.listedBy();
        String when = switch (time) {
            case READY_AT -> "Due";
            case FINISHED_AT -> "Updated";
            default -> "Enqueued";
        };
        columns.add(
                queue.records(time),
                LiveColumn.number(when, 108, job -> JobTexts.ago(job.time(time), job.readAt())),
                JobSort.ENQUEUED);
        boolean scheduled = queue.schedulesJobs() && queue.states().contains(JobState.SCHEDULED);
        columns.add(time != Field.READY_AT && scheduled, LiveColumn.number("Due", 100, JobColumns::due), null);
        LiveColumn<JobRow> at =
                LiveColumn.narrow(when + " at", 160, job -> JobTexts.time(job.time(time), zone.getValue()));
        at.setId(errors || named ? EXTRA : null);
        columns.add(queue.records(time), at, null);
        columns.add(
                queue.findsStuckJobs(),
                LiveColumn.narrow(queue.stuckBy().deadline(), 116, JobTexts::lease)
                        .explained("How long a running job has until it counts as stuck, or how long ago that was."),
                JobSort.LEASE);
        LiveColumn<JobRow> key = LiveColumn.text("Job", named ? 120 : 150, JobRow::keyInQueue);
        key.setVisible(!named || !errors);
        columns.add(true, key, JobSort.KEY);
        return columns.all;
    }

    private static String due(JobRow job) {
        return job.state() == JobState.SCHEDULED ? JobTexts.ago(job.time(Field.READY_AT), job.readAt()) : "";
    }

    private static LiveColumn<JobRow> names(Dimension dimension, double width) {
        return LiveColumn.text(dimension.title(), width, job -> job.name(dimension));
    }

    private void add(boolean present, LiveColumn<JobRow> column, @Nullable JobSort sort) {
        if (present) {
            column.setSortable(sort != null);
            column.setUserData(sort);
            all.add(column);
        }
    }
}
