package weir.testing;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.BorderPane;
import weir.jobs.JobFilter;
import weir.model.Answers;
import weir.model.Dimension;
import weir.model.Snapshot;
import weir.scale.TimeRange;
import weir.ui.kit.Navigation;
import weir.ui.kit.QueueContext;
import weir.ui.kit.Screen;
import weir.ui.kit.ScreenName;
import weir.ui.overview.OverviewScreen;

/** Fills a window with the Overview alone, on snapshots of the caller's choice, and notes which jobs it asks for. */
public final class LoneOverview implements Navigation {
    private final List<JobFilter> asked = new CopyOnWriteArrayList<>();

    public LoneOverview(TestWindow window, ObservableValue<Snapshot> snapshots) {
        this(window, snapshots, OverviewScreen::new);
    }

    /** For another form of the Overview, such as the wall's. */
    public LoneOverview(TestWindow window, ObservableValue<Snapshot> snapshots, Function<QueueContext, Screen> form) {
        QueueContext real = window.context();
        QueueContext context = new QueueContext(
                real.service(),
                snapshots,
                real.profile(),
                real.preferences(),
                real.zone(),
                real.background(),
                real.notices(),
                this,
                real.actions(),
                real.mappingChanges(),
                real.closed());
        window.interact(() -> {
            real.navigation().open(ScreenName.CAPACITY);
            Screen screen = form.apply(context);
            BorderPane frame = window.from(window.stage().getScene().getRoot())
                    .lookup((Node node) -> node instanceof BorderPane)
                    .query();
            frame.setTop(null);
            frame.setCenter(screen);
            screen.shown();
        });
    }

    public JobFilter lastAsked() {
        return asked.getLast();
    }

    @Override
    public void showJobs(JobFilter filter) {
        asked.add(filter);
    }

    @Override
    public void open(ScreenName screen) {
        throw new AssertionError("The Overview leads only to lists of jobs");
    }

    @Override
    public void showPlace(Map<Dimension, String> place) {
        throw new AssertionError("Opened the Breakdown");
    }

    @Override
    public void showBreakdown(TimeRange range) {}

    @Override
    public void chooseQueue(String name) {
        throw new AssertionError("Chose " + name);
    }

    @Override
    public void showJob(String key) {
        throw new AssertionError("The Overview leads only to lists of jobs");
    }

    @Override
    public void answer(Answers answer) {
        throw new AssertionError("Answered " + answer);
    }

    @Override
    public void editMapping() {
        throw new AssertionError("Opened the wizard");
    }

    @Override
    public ObservableValue<Map<Dimension, String>> narrowing() {
        return new SimpleObjectProperty<>(Map.of());
    }

    @Override
    public void narrow(Dimension dimension, String name) {}
}
