package weir.ui.jobs;

import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.ui.document.DocumentView;
import weir.ui.kit.Nodes;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;

/** The Jobs tab: the list, or one document in front of it. The list keeps its place meanwhile. */
public final class JobsScreen extends Screen {
    private final ListPane list;
    private final StackPane layers;
    private @Nullable DocumentView document;

    public JobsScreen(QueueContext context) {
        super(context, "jobs.css");
        list = new ListPane(context, job -> showJob(job.key()));
        layers = new StackPane(list);
        getChildren().add(Nodes.growing(layers));
        context.onClose(list::close);
        context.onMappingChanged(list::mappingChanged);
        context.zone().subscribe((_, _) -> list.zoneChanged());
    }

    @Override
    public Subscription shown() {
        Subscription ticks = context.snapshot().subscribe((_, _) -> {
            if (document == null) {
                list.tick();
            } else {
                document.tick();
            }
        });
        if (document == null) {
            list.shown();
        } else {
            document.takeFocus();
        }
        return ticks.and(this::hidden);
    }

    private void hidden() {
        list.hidden();
        if (document != null) {
            document.hidden();
        }
    }

    /** Called after {@link #shown}. */
    public void showJobs(JobFilter filter) {
        list.show(filter);
        showList();
    }

    /** Called after {@link #shown}. */
    public void showJob(String key) {
        closeDocument();
        list.hidden();
        list.setVisible(false);
        document = new DocumentView(context, key, this::showList);
        layers.getChildren().add(document);
        document.takeFocus();
    }

    private void showList() {
        closeDocument();
        list.setVisible(true);
        list.shown();
    }

    private void closeDocument() {
        if (document != null) {
            document.hidden();
            layers.getChildren().remove(document);
            document = null;
        }
    }
}
