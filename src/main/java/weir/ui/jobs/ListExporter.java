package weir.ui.jobs;

import java.nio.file.Path;
import java.util.function.Consumer;
import weir.jobs.JobFilter;
import weir.model.Format;
import weir.ui.export.FileSaver;
import weir.ui.kit.QueueContext;
import weir.ui.reading.ProgressStrip;
import weir.ui.reading.ReadTask;

/** Writes a filter's jobs to a CSV file, with progress. It goes on while other screens are in view. */
final class ListExporter {
    final ProgressStrip strip;

    private final QueueContext context;
    private final ReadTask task;

    ListExporter(QueueContext context) {
        this.context = context;
        this.task = new ReadTask(context);
        this.strip = new ProgressStrip(task, "", () -> {}).withoutAdvice();
        context.onClose(task::cancel);
    }

    void ask(JobFilter filter) {
        if (task.isRunning()) {
            context.notices().refusal("An export is running", "Wait for it to end, or stop it.");
            return;
        }
        Path file = FileSaver.ask(
                strip.getScene(), "Export " + filter.describe(context.zone().getValue()), "jobs.csv");
        if (file != null) {
            write(filter, file);
        }
    }

    private void write(JobFilter filter, Path file) {
        strip.setActivity("Exporting…");
        task.start(
                run -> {
                    Consumer<Long> written =
                            run.latest(count -> strip.setActivity("Exporting: " + Format.counted(count, "job")));
                    return context.service()
                            .export()
                            .write(file, batch -> context.service().jobs().walk(filter, run, batch), written::accept);
                },
                count -> context.notices().success("Exported " + Format.counted(count, "job"), file.toString()),
                context.notices().errorTitled("Nothing was exported"));
    }
}
