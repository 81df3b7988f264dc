package weir.ui.jobs;

import javafx.scene.Node;
import org.kordamp.ikonli.feather.Feather;
import weir.browse.JobFilter;
import weir.ui.kit.Context;
import weir.ui.kit.Placeholder;
import weir.ui.kit.Screen;

/** The Jobs tab. */
public final class JobsScreen implements Screen {
    private final Node node = Placeholder.empty(Feather.LIST, "Jobs", "This screen is not built yet.");

    public JobsScreen(Context context) {}

    @Override
    public Node node() {
        return node;
    }

    /** Called after {@link #shown}. */
    public void showJobs(JobFilter filter) {}

    /** Called after {@link #shown}. */
    public void showJob(String key) {}
}
