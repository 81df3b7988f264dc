package weir.jobs.export;

import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobRow;
import weir.mapping.resolve.MappedQueue;
import weir.model.Dimension;
import weir.model.Field;
import weir.store.AtomicFile;

/** Jobs as named values, for CSV, the clipboard and JSON: one column for each field that the queue has. */
public final class JobExport {
    private final Map<String, Function<JobRow, @Nullable Object>> columns = new LinkedHashMap<>();
    private final MappedQueue queue;

    public JobExport(MappedQueue queue) {
        this.queue = queue;
        columns.put("id", JobRow::key);
        add(Dimension.QUEUE);
        add(Dimension.KIND);
        add(Field.DOCUMENT, JobRow::document);
        add(Field.FILE_NAME, JobRow::fileName);
        Dimension.ofDocuments().forEach(this::add);
        add(Field.PAGE, JobRow::page);
        columns.put("state", job -> job.state().word());
        columns.put("raw_state", JobRow::rawState);
        add(Field.ATTEMPT, JobRow::attempt);
        add(Field.ENQUEUED_AT, JobRow::enqueuedAt);
        add(Field.READY_AT, JobRow::readyAt);
        add(Field.STARTED_AT, JobRow::startedAt);
        add(Field.FINISHED_AT, JobRow::finishedAt);
        add(Field.LEASE_EXPIRES, JobRow::leaseExpires);
        add(Dimension.WORKER);
        if (queue.capabilities().keepsErrors()) {
            columns.put("error", JobRow::error);
        }
    }

    private void add(Dimension dimension) {
        add(dimension.field(), job -> job.name(dimension));
    }

    private void add(Field field, Function<JobRow, @Nullable Object> value) {
        if (queue.capabilities().records(field)) {
            columns.put(field.word(), value);
        }
    }

    public Map<String, @Nullable Object> values(JobRow job) {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        columns.forEach((name, value) -> values.put(name, value.apply(job)));
        return values;
    }

    /** A header and a line for each job, split by tabs, as spreadsheets paste them. */
    public String table(List<JobRow> jobs) {
        List<String> lines = new ArrayList<>(List.of(String.join("\t", columns.keySet())));
        for (JobRow job : jobs) {
            lines.add(values(job).values().stream()
                    .map(value ->
                            Objects.toString(value, "").replaceAll("\\s+", " ").replace('"', '\''))
                    .map(Csv::cell)
                    .collect(Collectors.joining("\t")));
        }
        return String.join("\n", lines);
    }

    /**
     * Writes the batches that the source hands over, and returns how many jobs that was. The file appears only when it
     * is whole, so a failed or cancelled export leaves what was there.
     */
    public long write(Path file, Consumer<Consumer<List<JobRow>>> source, LongConsumer written) {
        AtomicLong count = new AtomicLong();
        AtomicFile.export(file, bytes -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            // Excel reads UTF-8 only after a byte order mark.
            out.write('\ufeff');
            Csv.row(out, List.copyOf(columns.keySet()));
            source.accept(batch -> {
                batch.forEach(job -> Uncheck.run(
                        () -> Csv.row(out, new ArrayList<>(values(job).values()))));
                written.accept(count.addAndGet(batch.size()));
            });
            out.flush();
        });
        return count.get();
    }
}
