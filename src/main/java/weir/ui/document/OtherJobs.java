package weir.ui.document;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.jobs.JobRow;
import weir.jobs.document.Document;
import weir.jobs.document.DocumentReader;
import weir.model.Format;
import weir.ui.kit.Card;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.reading.JobTexts;
import weir.ui.reading.ProgressStrip;
import weir.ui.reading.ReadTask;

/** The card that links to a document's other jobs, or offers to look for them where that takes a table scan. */
final class OtherJobs extends Card {
    private static final int MAX_LINKS = 5;

    private final QueueContext context;
    private final DocumentReader reader;
    private final Runnable found;
    private final ReadTask scanning;
    private final VBox links = new VBox(2);
    private final Label unknown = Nodes.paragraph("Unknown: no index leads from a document to its jobs.", "muted");
    private final Button look = Nodes.button("Look for them", this::look, Styles.SMALL);
    private final Hyperlink all = new Hyperlink();
    private List<String> linked = List.of();
    private @Nullable Document document;
    private boolean looked;

    OtherJobs(QueueContext context, DocumentReader reader, Runnable found) {
        super("Other jobs of this document");
        this.context = context;
        this.reader = reader;
        this.found = found;
        this.scanning = new ReadTask(context);
        look.disableProperty().bind(scanning.status().map(_ -> true).orElse(false));
        setBody(new VBox(6, links, all, unknown, look, new ProgressStrip(scanning, "Looking…", () -> {})));
    }

    void show(Document shown) {
        boolean first = document == null;
        document = shown;
        List<JobRow> others = shown.jobs().stream()
                .filter(job -> !job.key().equals(shown.job().key()))
                .toList();
        List<JobRow> listed = shown.pagesAreJobs()
                ? List.of()
                : others.stream().limit(MAX_LINKS).toList();
        List<String> titles = listed.stream()
                .map(job -> Document.plainState(job) + ", enqueued "
                        + JobTexts.time(job.enqueuedAt(), context.zone().getValue()))
                .toList();
        if (!titles.equals(linked)) {
            linked = titles;
            links.getChildren().clear();
            for (JobRow job : listed) {
                String title = titles.get(links.getChildren().size());
                links.getChildren()
                        .add(Nodes.link(title, () -> context.navigation().showJob(job.key())));
            }
        }
        all.setText((shown.cut() ? "List these " : "List all ")
                + Format.counted(shown.jobs().size(), "job"));
        List<String> keys = shown.jobs().stream().map(JobRow::key).toList();
        all.setOnAction(_ -> context.navigation().showJobs(JobFilter.ALL.withKeys(keys)));
        Nodes.setShown(all, !others.isEmpty());
        Nodes.setShown(unknown, !shown.jobsComplete());
        Nodes.setShown(look, !shown.jobsComplete());
        if (shown.jobsComplete() && others.isEmpty() && looked) {
            unknown.setText("It has none.");
            Nodes.setShown(unknown, true);
        }
        Nodes.setShown(this, looked || !others.isEmpty() || !shown.jobsComplete());
        // Where each page is a job, the page map needs those jobs, so the scan starts by itself.
        if (first && !shown.allPagesKnown()) {
            look();
        }
    }

    private void look() {
        if (document != null) {
            JobRow job = document.job();
            looked = true;
            scanning.start(
                    run -> {
                        reader.findOtherJobs(job, run);
                        return true;
                    },
                    _ -> found.run(),
                    failure -> unknown.setText(failure.sentence()));
        }
    }

    void stop() {
        scanning.cancel();
    }
}
