package weir.ui.kit;

import java.util.Map;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import weir.jobs.JobFilter;
import weir.model.Answers;
import weir.model.Dimension;
import weir.scale.TimeRange;

/** How one screen leads to another without knowing it. */
public interface Navigation {
    void open(ScreenName screen);

    void showJobs(JobFilter filter);

    /** Opens the Breakdown on a finding's place. */
    void showPlace(Map<Dimension, String> place);

    /** Opens the Breakdown on a recorded range. */
    void showBreakdown(TimeRange range);

    /** Narrows every screen to one named queue, or to none for null. */
    void chooseQueue(@Nullable String name);

    /** The one kind or tenant that the screens keep to; empty for none. */
    ObservableValue<Map<Dimension, String>> narrowing();

    /** Narrows the screens to one name, in place of any other kind or tenant, or lifts that for null. The watch goes on. */
    void narrow(Dimension dimension, @Nullable String name);

    /** Lifts the narrowing. A named queue stays chosen. */
    default void widen() {
        narrowing().getValue().keySet().forEach(dimension -> narrow(dimension, null));
    }

    /** Opens one job, by its key as text. */
    void showJob(String key);

    /** Opens the queue again with that answer about its table, which a saved connection keeps. */
    void answer(Answers answer);

    void editMapping();
}
