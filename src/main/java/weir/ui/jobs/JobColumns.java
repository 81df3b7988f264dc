package weir.ui.jobs;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.TableColumn;
import org.jspecify.annotations.Nullable;
import weir.browse.Errors;
import weir.browse.JobRow;
import weir.browse.Sort;
import weir.mapping.Field;
import weir.mapping.MappedQueue;
import weir.queue.JobState;
import weir.ui.reading.Line;
import weir.ui.reading.Tables;
import weir.ui.reading.Texts;

/** The list's columns: those that the queue has, with what a person recognises first. */
final class JobColumns {
    /** The id of a column that can give way to the others. */
    static final String EXTRA = "extra";

    private final List<TableColumn<Line<JobRow>, JobRow>> all = new ArrayList<>();

    private JobColumns() {}

    /** A sortable column has its {@link Sort} as user data. */
    static List<TableColumn<Line<JobRow>, JobRow>> of(MappedQueue queue, ObservableValue<ZoneId> zone) {
        JobColumns columns = new JobColumns();
        boolean named = queue.has(Field.FILE_NAME);
        boolean errors = Errors.recorded(queue);
        columns.add(named, Tables.text("File", 260, JobRow::title), Sort.FILE_NAME);
        columns.add(queue.has(Field.TENANT), Tables.text("Tenant", 150, JobRow::tenant), Sort.TENANT);
        boolean queues = queue.has(Field.QUEUE) && queue.jobs().scope() == null;
        columns.add(queues, Tables.text("Queue", 170, JobRow::queue), null);
        // A message's kind is part of its queue's name.
        boolean kinds = queue.has(Field.KIND) && (queue.jobs().isStored(Field.QUEUE) || !queue.has(Field.QUEUE));
        columns.add(kinds, Tables.text("Kind", 150, JobRow::kind), null);
        columns.add(true, Tables.state(), Sort.STATE);
        columns.add(!named && queue.has(Field.DOCUMENT), Tables.text("Document", 330, JobRow::document), null);
        columns.add(queue.has(Field.PAGE), Tables.number("Page", 60, job -> Objects.toString(job.page(), "")), null);
        columns.add(errors, Tables.text("Error", 240, JobRow::errorLine), null);
        columns.add(queue.has(Field.PAYLOAD) && !named, Tables.text("Payload", 220, JobRow::payload), null);
        columns.add(
                queue.has(Field.ATTEMPT),
                Tables.explained(
                        Tables.number("Attempt", 84, Texts::attempt),
                        "The queue's own count of the tries at this job."),
                Sort.ATTEMPT);
        Field time = queue.listedBy();
        String when = time == Field.READY_AT ? "Due" : time == Field.FINISHED_AT ? "Updated" : "Enqueued";
        columns.add(
                queue.has(time),
                Tables.number(when, 108, job -> Texts.ago(job.time(time), job.readAt())),
                Sort.ENQUEUED);
        columns.add(
                time != Field.READY_AT
                        && queue.has(Field.READY_AT)
                        && queue.states().contains(JobState.SCHEDULED),
                Tables.number(
                        "Due",
                        100,
                        job -> job.state() == JobState.SCHEDULED
                                ? Texts.ago(job.time(Field.READY_AT), job.readAt())
                                : ""),
                null);
        TableColumn<Line<JobRow>, JobRow> at =
                Tables.narrow(Tables.text("At", 160, job -> Texts.time(job.time(time), zone.getValue())));
        at.setId(errors || named ? EXTRA : null);
        columns.add(queue.has(time), at, null);
        columns.add(
                queue.has(Field.LEASE_EXPIRES),
                Tables.explained(
                        Tables.narrow(Tables.text(queue.stuckBy().deadline(), 116, Texts::lease)),
                        "How long a running job has until it counts as stuck, or how long ago that was."),
                Sort.LEASE);
        columns.add(!named || !errors, Tables.text("Job", named ? 120 : 150, JobRow::keyInQueue), Sort.KEY);
        return columns.all;
    }

    private void add(boolean present, TableColumn<Line<JobRow>, JobRow> column, @Nullable Sort sort) {
        if (present) {
            column.setSortable(sort != null);
            column.setUserData(sort);
            all.add(column);
        }
    }
}
