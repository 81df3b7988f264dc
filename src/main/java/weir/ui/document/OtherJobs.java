package weir.ui.document;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import weir.browse.Document;
import weir.browse.DocumentReader;
import weir.browse.JobFilter;
import weir.browse.JobRow;
import weir.queue.Format;
import weir.ui.kit.Card;
import weir.ui.kit.Context;
import weir.ui.kit.Parts;
import weir.ui.reading.ProgressStrip;
import weir.ui.reading.ReadTask;
import weir.ui.reading.Texts;

/** The document's other jobs, or the offer to look for them where that takes a scan. */
final class OtherJobs {
    private static final int MOST_LINKS = 5;

    final Card card;

    private final Context context;
    private final DocumentReader reader;
    private final Runnable found;
    private final ReadTask scanning;
    private final VBox links = new VBox(2);
    private final Label unknown = Parts.paragraph("", "muted");
    private final Button look = Parts.button("Look for them", this::look, Styles.SMALL);
    private final Hyperlink all = new Hyperlink();
    private List<String> linked = List.of();
    private @Nullable Document document;
    private boolean looked;

    OtherJobs(Context context, DocumentReader reader, Runnable found) {
        this.context = context;
        this.reader = reader;
        this.found = found;
        this.scanning = new ReadTask(context.background());
        look.disableProperty().bind(scanning.status().map(_ -> true).orElse(false));
        card = new Card(
                "Other jobs of this document",
                new VBox(6, links, all, unknown, look, new ProgressStrip(scanning, "Looking…", () -> {})));
    }

    void show(Document shown) {
        boolean first = document == null;
        document = shown;
        List<JobRow> others = shown.jobs().stream()
                .filter(job -> !job.key().equals(shown.job().key()))
                .toList();
        List<JobRow> listed = shown.pagesAreJobs()
                ? List.of()
                : others.stream().limit(MOST_LINKS).toList();
        List<String> titles = listed.stream()
                .map(job -> job.stateText() + ", enqueued "
                        + Texts.time(job.enqueuedAt(), context.zone().getValue()))
                .toList();
        if (!titles.equals(linked)) {
            linked = titles;
            links.getChildren().clear();
            for (JobRow job : listed) {
                Hyperlink link = new Hyperlink(titles.get(links.getChildren().size()));
                link.setOnAction(_ -> context.navigation().showJob(job.key()));
                links.getChildren().add(link);
            }
        }
        all.setText((shown.cut() ? "List these " : "List all ")
                + Format.counted(shown.jobs().size(), "job"));
        all.setOnAction(_ -> context.navigation()
                .showJobs(JobFilter.ALL.withKeys(
                        shown.jobs().stream().map(JobRow::key).toList())));
        if (first) {
            unknown.setText("Unknown: no index leads from a document to its jobs.");
        }
        Parts.show(all, !others.isEmpty());
        Parts.show(unknown, !shown.jobsComplete());
        Parts.show(look, !shown.jobsComplete());
        if (shown.jobsComplete() && others.isEmpty() && looked) {
            unknown.setText("It has none.");
            Parts.show(unknown, true);
        }
        Parts.show(card, looked || !others.isEmpty() || !shown.jobsComplete());
        // Where each page is a job, the page map is nothing without them.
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
