package weir.ui.jobs;

import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.ui.document.DocumentView;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;
import weir.ui.reading.LinkCopier;

/** The Jobs tab: the list, or one document in front of it. The list keeps its place meanwhile. */
public final class JobsScreen extends Screen {
    private final ListPane list;
    private final StackPane layers;
    private @Nullable DocumentView document;
    private String documentKey = "";
    /** What the list or the document, whichever is in front, has started. */
    private Subscription inFront = Subscription.EMPTY;

    public JobsScreen(QueueContext context) {
        super(context, "jobs.css");
        list = new ListPane(context, job -> showJob(job.key()));
        layers = new StackPane(list);
        getChildren().add(Nodes.growing(layers));
    }

    @Override
    public Subscription shown() {
        inFront = document == null ? list.shown() : document.shown();
        return () -> inFront.unsubscribe();
    }

    /** Called after {@link #shown}. */
    public void showJobs(JobFilter filter) {
        putInFront(null);
        list.show(filter);
        inFront = list.shown();
    }

    /** Called after {@link #shown}. */
    public void showJob(String key) {
        DocumentView opened = new DocumentView(context, key, () -> {
            putInFront(null);
            inFront = list.shown();
        });
        putInFront(opened);
        documentKey = key;
        layers.getChildren().add(opened);
        inFront = opened.shown();
    }

    @Override
    public void copyLink() {
        if (document == null) {
            list.copyLink();
        } else {
            new LinkCopier(context).job(documentKey);
        }
    }

    private void putInFront(@Nullable DocumentView next) {
        inFront.unsubscribe();
        layers.getChildren().remove(document);
        document = next;
        list.setVisible(next == null);
    }
}
